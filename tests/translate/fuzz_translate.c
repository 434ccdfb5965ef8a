/* A libFuzzer target: any words at all give a text or a refusal, with no fault and no leak. They first pass through
 * one of the OpenCL loader's rewrites, which must leave the instructions whole. */
#include <stdlib.h>
#include <string.h>

#include "runtime/opencl/global_ids.h"
#include "runtime/opencl/opaque_zeros.h"
#include "translate/translate.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* A large bound only costs time, for the table that it sizes. */
    enum { GENERATOR_WORD = 2, BOUND_WORD, LARGE_BOUND = 1 << 10, SPIRV_LIMIT = 1 << 22 };
    size_t count = size / sizeof(uint32_t);
    if (count <= BOUND_WORD)
        return 0;
    uint32_t *words = malloc(count * sizeof *words);
    memcpy(words, data, count * sizeof *words);
    if (words[BOUND_WORD] <= SPIRV_LIMIT)
        words[BOUND_WORD] %= LARGE_BOUND;
    if (instructions_are_whole(words, count)) {
        bool is_done =
            words[GENERATOR_WORD] & 2 ? opaque_zeros_reveal(words, &count) : global_ids_compute(&words, &count);
        if (!is_done || !instructions_are_whole(words, count))
            abort();
    }

    SourceText source;
    KilnError error;
    KilnVariant variant = { .library = words[GENERATOR_WORD] & 1 };
    KilnStatus status = translate_module(words, count, &variant, &source, &error);
    if (status ? source.text || status != KILN_ERROR_UNSUPPORTED : strlen(source.text) != source.size)
        abort();
    translate_release(&source);
    free(words);
    return 0;
}
