/* Damages a bundle in every small way. Each part must then be refused with a reason, or be just what it was.
 *
 * usage: damage BUNDLE          every truncation, and each byte with each bit flipped
 *        damage --all BUNDLE    every truncation, and each byte with every other value
 *        damage --open BUNDLE   only opens and verifies it, and prints the outcome */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/bundle/support.h"

enum { MAX_VARIANTS = 16 };

typedef struct Original {
    uint64_t descriptions, code[MAX_VARIANTS];
} Original;

static void require_reason(KilnStatus status, const KilnError *error)
{
    REQUIRE(status == KILN_ERROR_NOT_BUNDLE || status == KILN_ERROR_DAMAGED || status == KILN_ERROR_UNSUPPORTED);
    REQUIRE(error->status == status && error->message[0]);
}

static void require_refusal(const Original *original, const uint8_t *data, size_t size)
{
    KilnError error;
    KilnBundle *bundle;
    KilnStatus status = kiln_bundle_open_memory(data, size, &bundle, &error);
    if (status != KILN_OK) {
        require_reason(status, &error);
        REQUIRE(!bundle);
        return;
    }
    REQUIRE(support_hash_descriptions(bundle) == original->descriptions);
    size_t refusals = 0;
    for (size_t i = 0; i < kiln_bundle_variant_count(bundle); i++) {
        uint64_t hash;
        status = support_hash_code(kiln_bundle_variant(bundle, i), &hash, &error);
        if (status == KILN_OK)
            REQUIRE(hash == original->code[i]);
        else
            require_reason(status, &error);
        refusals += status != KILN_OK;
    }
    REQUIRE(refusals > 0);
    kiln_bundle_close(bundle);
}

static Original study(const uint8_t *data, size_t size)
{
    KilnBundle *bundle;
    REQUIRE(kiln_bundle_open_memory(data, size, &bundle, NULL) == KILN_OK);
    REQUIRE(kiln_bundle_variant_count(bundle) <= MAX_VARIANTS);
    Original original = { support_hash_descriptions(bundle) };
    for (size_t i = 0; i < kiln_bundle_variant_count(bundle); i++)
        REQUIRE(support_hash_code(kiln_bundle_variant(bundle, i), &original.code[i], NULL) == KILN_OK);
    kiln_bundle_close(bundle);
    return original;
}

static void damage(const char *path, bool every_value)
{
    size_t size, changes = 0;
    uint8_t *data = support_read(path, &size);
    Original original = study(data, size);
    for (size_t length = 0; length < size; length++) {
        uint8_t *start = malloc(length + !length);
        REQUIRE(start);
        require_refusal(&original, memcpy(start, data, length), length);
        free(start);
    }
    for (size_t i = 0; i < size; i++) {
        for (unsigned mask = 1; mask <= UINT8_MAX; mask = every_value ? mask + 1 : 2 * mask, changes++) {
            data[i] ^= mask;
            require_refusal(&original, data, size);
            data[i] ^= mask;
        }
    }
    printf("%zu truncations and %zu changes were refused\n", size, changes);
    free(data);
}

static void open_and_verify(const char *path)
{
    KilnError error = { KILN_OK };
    KilnBundle *bundle;
    if (kiln_bundle_open_file(path, &bundle, &error) == KILN_OK)
        kiln_bundle_verify(bundle, &error);
    kiln_bundle_close(bundle);
    printf("%s: %s\n", kiln_status_name(error.status), error.message);
}

int main(int argc, char **argv)
{
    REQUIRE(argc == 2 || argc == 3);
    if (strcmp(argv[1], "--open") == 0)
        open_and_verify(argv[argc - 1]);
    else
        damage(argv[argc - 1], strcmp(argv[1], "--all") == 0);
    return 0;
}
