/* Adds the DenormPreserve execution mode to a module. */
#include "runtime/vulkan/denormals.h"

#include <stdlib.h>

#include "spirv/instruction.h"

enum { MODE_WORDS = 4, WIDTH_COUNT = 3 };

#define EXTENSION "SPV_KHR_float_controls"
enum { CAPABILITY_WORDS = 2, EXTENSION_WORDS = 1 + (sizeof EXTENSION + 3) / 4 };

uint32_t denormals_widths(const VkPhysicalDeviceFloatControlsProperties *controls)
{
    uint32_t able = (controls->shaderDenormPreserveFloat16 ? 16 : 0) |
                    (controls->shaderDenormPreserveFloat32 ? 32 : 0) | (controls->shaderDenormPreserveFloat64 ? 64 : 0);
    uint32_t tied = 64;
    if (controls->denormBehaviorIndependence != VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_ALL)
        tied |= 16;
    if (controls->denormBehaviorIndependence == VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_NONE)
        tied |= 32;
    return (able & tied) == tied ? tied : 0;
}

bool denormals_are_open(const uint32_t *words, size_t count)
{
    bool has_doubles = false;
    EACH_INSTRUCTION(at, words, count) {
        has_doubles |= opcode_of(at) == SpvOpCapability && word_at(at, 1) == SpvCapabilityFloat64;
        if (opcode_of(at) == SpvOpExecutionMode &&
            (word_at(at, 2) == SpvExecutionModeDenormPreserve || word_at(at, 2) == SpvExecutionModeDenormFlushToZero))
            return false;
    }
    return has_doubles;
}

static uint32_t *append(uint32_t *end, const uint32_t *first, const uint32_t *limit)
{
    memcpy(end, first, (size_t)(limit - first) * sizeof *first);
    return end + (limit - first);
}

uint32_t *denormals_preserve(const uint32_t *words, size_t *count, uint32_t widths)
{
    const uint32_t *capabilities_end = words + HEADER_WORDS, *entry_points_end = capabilities_end;
    size_t room = *count + CAPABILITY_WORDS + EXTENSION_WORDS;
    bool has_extension = false;
    EACH_INSTRUCTION(at, words, *count) {
        has_extension |= opcode_of(at) == SpvOpExtension && strcmp(string_at(at, 1), EXTENSION) == 0;
        if (opcode_of(at) == SpvOpCapability)
            capabilities_end = entry_points_end = at + length_of(at);
        if (opcode_of(at) == SpvOpEntryPoint) {
            entry_points_end = at + length_of(at);
            room += (size_t)WIDTH_COUNT * MODE_WORDS;
        }
    }
    uint32_t *copy = calloc(room, sizeof *copy);
    if (!copy)
        return NULL;

    uint32_t *end = append(copy, words, capabilities_end);
    *end++ = CAPABILITY_WORDS << 16 | SpvOpCapability;
    *end++ = SpvCapabilityDenormPreserve;
    if (!has_extension) {
        *end = EXTENSION_WORDS << 16 | SpvOpExtension;
        memcpy(end + 1, EXTENSION, sizeof EXTENSION);
        end += EXTENSION_WORDS;
    }
    end = append(end, capabilities_end, entry_points_end);
    EACH_INSTRUCTION(at, words, entry_points_end - words) {
        for (uint32_t bits = 16; opcode_of(at) == SpvOpEntryPoint && bits <= 64; bits *= 2) {
            const uint32_t mode[] = { MODE_WORDS << 16 | SpvOpExecutionMode, word_at(at, 2),
                                      SpvExecutionModeDenormPreserve, bits };
            if (widths & bits)
                end = append(end, mode, mode + MODE_WORDS);
        }
    }
    *count = (size_t)(append(end, entry_points_end, words + *count) - copy);
    return copy;
}
