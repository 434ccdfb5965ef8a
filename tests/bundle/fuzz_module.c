/* A libFuzzer target for what `kiln bundle --no-validate` does with SPIR-V. Any words at all must come back the same,
 * alone and when coded against others. */
#include <string.h>

#include "fatbin/writer.h"
#include "module/requirements.h"
#include "module/signatures.h"
#include "tests/bundle/support.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require_round_trip(Arena *arena, const WriterVariant *variants, size_t count)
{
    const void *data;
    size_t size;
    KilnBundle *bundle;
    REQUIRE(writer_write(arena, &(WriterInput){ variants, count }, &data, &size, NULL) == KILN_OK);
    REQUIRE(kiln_bundle_open_memory(data, size, &bundle, NULL) == KILN_OK);
    for (size_t i = 0; i < count; i++) {
        void *code;
        REQUIRE(kiln_variant_inflate(kiln_bundle_variant(bundle, i), &code, NULL) == KILN_OK);
        REQUIRE(memcmp(code, variants[i].code, variants[i].description.code_size) == 0);
        kiln_code_free(code);
    }
    kiln_bundle_close(bundle);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* A large bound only costs time, for the tables that it sizes. */
    enum { BOUND_WORD = 3, LARGE_BOUND = 1 << 12, SPIRV_LIMIT = 1 << 22 };
    size_t count = size / sizeof(uint32_t);
    if (count <= BOUND_WORD)
        return 0;
    Arena arena = { 0 };
    uint32_t *words = arena_copy(&arena, data, size);
    if (words[BOUND_WORD] < SPIRV_LIMIT)
        words[BOUND_WORD] %= LARGE_BOUND;

    WriterVariant variants[2] = { { { .format = KILN_FORMAT_SPIRV, .code_size = count * sizeof *words }, words } };
    Requirements requirements;
    if (!requirements_read(&arena, words, count, &requirements)) {
        signatures_read(&arena, words, count, &variants[0].description);
        requirements_describe(&arena, &requirements, &variants[0].description);
    }
    uint32_t *similar = arena_copy(&arena, words, size);
    similar[words[BOUND_WORD - 1] % count] ^= 1;
    variants[1] = (WriterVariant){ variants[0].description, similar };
    require_round_trip(&arena, variants, 2);
    arena_release(&arena);
    return 0;
}
