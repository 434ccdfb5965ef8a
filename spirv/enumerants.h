/* Families of enumerants. Like opcodes, they are named one by one and never compared with a range. */
#ifndef KILN_SPIRV_ENUMERANTS_H
#define KILN_SPIRV_ENUMERANTS_H

#include <spirv/unified1/spirv.h>
#include <stdbool.h>
#include <stdint.h>

/* GroupNonUniform, and those that declare it implicitly. */
static inline bool capability_is_non_uniform(uint64_t capability)
{
    switch (capability) {
    case SpvCapabilityGroupNonUniform:
    case SpvCapabilityGroupNonUniformVote:
    case SpvCapabilityGroupNonUniformArithmetic:
    case SpvCapabilityGroupNonUniformBallot:
    case SpvCapabilityGroupNonUniformShuffle:
    case SpvCapabilityGroupNonUniformShuffleRelative:
    case SpvCapabilityGroupNonUniformClustered:
    case SpvCapabilityGroupNonUniformQuad:
    case SpvCapabilityGroupNonUniformRotateKHR:
        return true;
    default:
        return false;
    }
}

/* Those that are the same throughout a work-group. */
static inline bool built_in_is_uniform(uint32_t built_in)
{
    return built_in == SpvBuiltInWorkgroupId || built_in == SpvBuiltInNumWorkgroups ||
           built_in == SpvBuiltInWorkgroupSize || built_in == SpvBuiltInGlobalSize ||
           built_in == SpvBuiltInGlobalOffset || built_in == SpvBuiltInWorkDim;
}

/* Those that tell how a work-group is divided into subgroups. */
static inline bool built_in_describes_subgroups(uint32_t built_in)
{
    return built_in == SpvBuiltInSubgroupSize || built_in == SpvBuiltInSubgroupMaxSize ||
           built_in == SpvBuiltInNumSubgroups || built_in == SpvBuiltInNumEnqueuedSubgroups ||
           built_in == SpvBuiltInSubgroupId;
}

static inline bool built_in_is_subgroup_mask(uint32_t built_in)
{
    return built_in == SpvBuiltInSubgroupEqMask || built_in == SpvBuiltInSubgroupGeMask ||
           built_in == SpvBuiltInSubgroupGtMask || built_in == SpvBuiltInSubgroupLeMask ||
           built_in == SpvBuiltInSubgroupLtMask;
}

#endif
