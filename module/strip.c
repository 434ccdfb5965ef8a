#include "module/strip.h"

#include <stdlib.h>

#include "target/features.h"

enum { EXT_INST_OPERANDS = 5 };

static bool starts_with_any(const char *name, const char *const *prefixes)
{
    while (*prefixes && strncmp(name, *prefixes, strlen(*prefixes)) != 0)
        prefixes++;
    return *prefixes;
}

/* The id that an instruction defines or names, if dropping that id must drop the instruction; otherwise 0. */
static uint32_t dependent_id(const uint32_t *at, uint32_t bound)
{
    uint32_t id = opcode_of(at) == SpvOpExtInstImport || opcode_of(at) == SpvOpName ? word_at(at, 1) : 0;
    if (opcode_of(at) == SpvOpExtInst && length_of(at) >= EXT_INST_OPERANDS)
        id = at[2];
    return id < bound ? id : 0;
}

bool strip_instruction_sets(uint32_t *words, size_t *count, const char *const *prefixes)
{
    uint32_t bound = words[HEADER_BOUND];
    bool *dropped = calloc(bound + 1, sizeof *dropped);
    if (!dropped)
        return false;
    EACH_INSTRUCTION(at, words, *count) {
        uint32_t id = dependent_id(at, bound);
        if (id && opcode_of(at) == SpvOpExtInstImport)
            dropped[id] = starts_with_any(string_at(at, 2), prefixes);
        else if (id && opcode_of(at) == SpvOpExtInst)
            dropped[id] = at[3] < bound && dropped[at[3]];
    }
    bool drops_extension = starts_with_any("NonSemantic.", prefixes);
    size_t kept = HEADER_WORDS;
    for (size_t next = HEADER_WORDS; next < *count;) {
        const uint32_t *at = words + next;
        uint32_t length = length_of(at);
        next += length;
        if (dropped[dependent_id(at, bound)] || (drops_extension && opcode_of(at) == SpvOpExtension &&
                                                 !strcmp(string_at(at, 1), EXTENSION_NAME(SPV_KHR_non_semantic_info))))
            continue;
        memmove(words + kept, at, length * sizeof *words);
        kept += length;
    }
    free(dropped);
    *count = kept;
    return true;
}
