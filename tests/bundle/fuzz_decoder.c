/* A libFuzzer target for the stream decoder alone. The input is the number of words, in two bytes, and the streams. */
#include <stdlib.h>

#include "fatbin/streams.h"
#include "tests/bundle/support.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < 2)
        return 0;
    size_t count = data[0] | data[1] << 8;
    uint32_t *words;
    if (streams_decode((Span){ data + 2, size - 2 }, count, &words) == KILN_OK)
        REQUIRE(words[0] == STREAMS_SPIRV_MAGIC && words[count] == 0);
    free(words);
    return 0;
}
