/* Reading the words of a finished module. */
#ifndef KILN_SPIRV_INSTRUCTION_H
#define KILN_SPIRV_INSTRUCTION_H

#include <spirv/unified1/spirv.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "util/names.h"

enum { HEADER_WORDS = 5, HEADER_VERSION = 1, HEADER_BOUND = 3, MAX_BOUND = 0x3FFFFF };

/* The instruction sets of debug information. */
#define OPENCL_DEBUG_SET "OpenCL.DebugInfo.100"
#define VULKAN_DEBUG_SET "NonSemantic.Shader.DebugInfo.100"

/* The lengths must have been checked. */
#define EACH_INSTRUCTION(at, words, count) \
    for (const uint32_t *at = (words) + HEADER_WORDS; at < (words) + (count); at += length_of(at))

static inline uint32_t length_of(const uint32_t *instruction)
{
    return *instruction >> SpvWordCountShift;
}

static inline uint32_t opcode_of(const uint32_t *instruction)
{
    return *instruction & SpvOpCodeMask;
}

/* Counting the opcode's word as 0; 0 past the instruction's end. */
static inline uint32_t word_at(const uint32_t *instruction, uint32_t index)
{
    return index < length_of(instruction) ? instruction[index] : 0;
}

/* The string that starts at word `first` and ends within the instruction, or "". */
static inline const char *string_at(const uint32_t *instruction, uint32_t first)
{
    uint32_t length = length_of(instruction);
    const char *text = (const char *)(instruction + first);
    return first < length && memchr(text, 0, (length - first) * sizeof *instruction) ? text : "";
}

static inline bool declares_built_in(const uint32_t *instruction, SpvBuiltIn built_in)
{
    return opcode_of(instruction) == SpvOpDecorate && length_of(instruction) > 3 &&
           instruction[2] == SpvDecorationBuiltIn && instruction[3] == built_in;
}

/* Whether the words have SPIR-V's header, and instructions whose lengths fill the rest. */
bool instructions_are_whole(const uint32_t *words, size_t count);

/* Steps through the ids of an instruction: its type, its result and its operands, but for the labels of a switch's
 * cases. Every operand of an instruction that the installed grammar lacks is taken for an id. */
typedef struct IdReader {
    const uint32_t *next, *end;
    const char *shape;
    uint32_t ids_pending; /* parameters of a memory operand */
} IdReader;

/* The ids under which a module imports the sets whose instructions have literals, or 0. */
typedef struct LiteralSets {
    uint32_t opencl_std, opencl_debug;
} LiteralSets;

IdReader instruction_ids(const uint32_t *instruction, LiteralSets sets);
bool instruction_next_id(IdReader *reader, uint32_t *id);

#endif
