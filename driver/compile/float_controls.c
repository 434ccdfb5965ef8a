/* Gives the words that the backend would for a target with fewer float controls, in a fraction of the time. */
#include "driver/compile/float_controls.h"

#include "spirv/instruction.h"

static const struct {
    SpvExecutionMode mode;
    SpvCapability capability;
    bool is_optional;
} controls[] = {
    { SpvExecutionModeRoundingModeRTE, SpvCapabilityRoundingModeRTE, true },
    { SpvExecutionModeSignedZeroInfNanPreserve, SpvCapabilitySignedZeroInfNanPreserve, true },
    { SpvExecutionModeRoundingModeRTZ, SpvCapabilityRoundingModeRTZ },
    { SpvExecutionModeDenormPreserve, SpvCapabilityDenormPreserve },
    { SpvExecutionModeDenormFlushToZero, SpvCapabilityDenormFlushToZero },
};

/* The row of a capability or an execution mode, or the number of rows. */
static size_t control_of(const uint32_t *at)
{
    size_t row = 0;
    while (row < COUNT_OF(controls) &&
           !(opcode_of(at) == SpvOpCapability && word_at(at, 1) == controls[row].capability) &&
           !(opcode_of(at) == SpvOpExecutionMode && word_at(at, 2) == controls[row].mode))
        row++;
    return row;
}

static bool is_kept_mode(const uint32_t *at, const Target *target)
{
    size_t row = control_of(at);
    return row == COUNT_OF(controls) || !controls[row].is_optional ||
           target_allows_use(target, (FeatureUse){ SpvOpExecutionMode, controls[row].mode, word_at(at, 3) });
}

BackendModule float_controls_strip(Arena *arena, BackendModule module, const Target *target)
{
    uint32_t used = 0;
    EACH_INSTRUCTION(at, module.words, module.word_count)
        if (opcode_of(at) == SpvOpExecutionMode && control_of(at) < COUNT_OF(controls) && is_kept_mode(at, target))
            used |= 1U << control_of(at);

    uint32_t *words = ARENA_ARRAY(arena, uint32_t, module.word_count);
    uint32_t *end = mempcpy(words, module.words, HEADER_WORDS * sizeof *words);
    EACH_INSTRUCTION(at, module.words, module.word_count) {
        bool is_kept = true;
        if (opcode_of(at) == SpvOpExecutionMode)
            is_kept = is_kept_mode(at, target);
        else if (opcode_of(at) == SpvOpCapability)
            is_kept = control_of(at) == COUNT_OF(controls) || used >> control_of(at) & 1;
        else if (opcode_of(at) == SpvOpExtension)
            is_kept = used || strcmp(string_at(at, 1), "SPV_KHR_float_controls") != 0;
        if (is_kept)
            end = mempcpy(end, at, length_of(at) * sizeof *at);
    }
    module.words = words;
    module.word_count = (size_t)(end - words);
    return module;
}
