/* usage: rewrite ids|zeros IN.spv OUT.spv
 * Rewrites a module as libkiln-opencl does for PoCL, or for other drivers. */
#include <stdio.h>
#include <stdlib.h>

#include "runtime/opencl/global_ids.h"
#include "runtime/opencl/opaque_zeros.h"

enum { MOST_WORDS = 1 << 20 };

int main(int argc, char **argv)
{
    FILE *in = argc == 4 ? fopen(argv[2], "rb") : NULL;
    if (!in)
        return EXIT_FAILURE;
    uint32_t *words = calloc(MOST_WORDS, sizeof *words);
    size_t count = words ? fread(words, sizeof *words, MOST_WORDS, in) : 0;
    bool is_done =
        fclose(in) == 0 && count < MOST_WORDS && instructions_are_whole(words, count) &&
        (strcmp(argv[1], "ids") == 0 ? global_ids_compute(&words, &count) : opaque_zeros_reveal(words, &count));
    FILE *out = is_done ? fopen(argv[3], "wb") : NULL;
    is_done = out && fwrite(words, sizeof *words, count, out) == count;
    free(words);
    return out && fclose(out) == 0 && is_done ? EXIT_SUCCESS : EXIT_FAILURE;
}
