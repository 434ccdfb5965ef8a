/* A libFuzzer target for the cutter. Whatever it makes of any words is whole instructions, and no longer. */
#include <stdlib.h>

#include "module/cut.h"
#include "tests/bundle/support.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void cut_each_kernel(Cutter *cutter)
{
    enum { MOST_KERNELS = 4 };
    const KilnTrait kept = { KILN_TRAIT_CAPABILITY, "", SpvCapabilityKernel };
    for (uint32_t i = 1, kernels = 0; i <= cutter->item_count && kernels < MOST_KERNELS; i++) {
        if (opcode_of(cutter->items[i].first) != SpvOpEntryPoint)
            continue;
        size_t count;
        cutter_choose(cutter, cutter->items[i].first);
        uint32_t *words = cutter_write(cutter, &kept, 1, &count);
        REQUIRE(words && count <= cutter->word_count && instructions_are_whole(words, count));
        free(words);
        if (++kernels % 2)
            cutter_forget(cutter);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* A large bound only costs time, for the table that it sizes. */
    enum { LARGE_BOUND = 1 << 10 };
    size_t count = size / sizeof(uint32_t);
    if (count < HEADER_WORDS)
        return 0;
    uint32_t *words = malloc(count * sizeof *words);
    REQUIRE(words);
    memcpy(words, data, count * sizeof *words);
    if (words[HEADER_BOUND] <= MAX_BOUND)
        words[HEADER_BOUND] %= LARGE_BOUND;
    Cutter cutter;
    if (cutter_open(&cutter, words, count) == KILN_OK)
        cut_each_kernel(&cutter);
    cutter_close(&cutter);
    free(words);
    return 0;
}
