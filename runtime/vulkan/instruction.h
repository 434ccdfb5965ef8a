/* The little of SPIR-V that the loader needs, so that it builds without SPIRV-Headers. */
#ifndef KILN_RUNTIME_VULKAN_INSTRUCTION_H
#define KILN_RUNTIME_VULKAN_INSTRUCTION_H

#include <stdint.h>
#include <string.h>

enum { HEADER_WORDS = 5, HEADER_BOUND = 3 };

/* The lengths must have been checked, as reflection_read() does. */
#define EACH_INSTRUCTION(at, words, count) \
    for (const uint32_t *at = (words) + HEADER_WORDS; at < (words) + (count); at += length_of(at))

static inline uint32_t length_of(const uint32_t *instruction)
{
    return *instruction >> 16;
}

static inline uint32_t opcode_of(const uint32_t *instruction)
{
    return *instruction & 0xffff;
}

/* 0 past the instruction's end. */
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

#endif
