/* What the test programs of the bundle library share. */
#include "tests/bundle/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void support_fail(const char *file, int line, const char *condition)
{
    fprintf(stderr, "%s:%d: failed: %s\n", file, line, condition);
    abort();
}

uint8_t *support_read(const char *path, size_t *size)
{
    FILE *file = fopen(path, "rb");
    REQUIRE(file && fseek(file, 0, SEEK_END) == 0);
    *size = (size_t)ftell(file);
    uint8_t *data = malloc(*size);
    REQUIRE(data && fseek(file, 0, SEEK_SET) == 0 && fread(data, 1, *size, file) == *size && fclose(file) == 0);
    return data;
}

static void mix(uint64_t *hash, uint64_t value)
{
    *hash = (*hash ^ value) * UINT64_C(0x100000001B3);
}

static void mix_text(uint64_t *hash, const char *text)
{
    do
        mix(hash, (unsigned char)*text);
    while (*text++);
}

static void mix_kernel(uint64_t *hash, const KilnKernel *kernel)
{
    mix_text(hash, kernel->name);
    mix_text(hash, kernel->attributes);
    for (unsigned axis = 0; axis < 3; axis++)
        mix(hash, (uint64_t)kernel->required_size[axis] << 32 | kernel->size_hint[axis]);
    mix(hash, (uint64_t)kernel->required_subgroup_size << 1 | kernel->uniform_work_groups);
    for (size_t i = 0; i < kernel->argument_count; i++) {
        const KilnArgument *argument = kernel->arguments[i];
        const char *texts[] = { argument->name, argument->type_name, argument->base_type_name, argument->access,
                                argument->qualifiers };
        for (size_t j = 0; j < sizeof texts / sizeof texts[0]; j++)
            mix_text(hash, texts[j]);
        mix(hash, (uint64_t)argument->size << 8 | argument->kind);
    }
}

static void mix_variant(uint64_t *hash, const KilnVariant *variant)
{
    const uint64_t numbers[] = { variant->api,     variant->format,      variant->code_size,
                                 variant->library, variant->unvalidated, variant->big_endian };
    for (size_t i = 0; i < sizeof numbers / sizeof numbers[0]; i++)
        mix(hash, numbers[i]);
    const char *texts[] = { variant->target, variant->producer, variant->build_options, variant->driver_options };
    for (size_t i = 0; i < sizeof texts / sizeof texts[0]; i++)
        mix_text(hash, texts[i]);
    for (size_t i = 0; i < variant->requirement_count; i++) {
        mix(hash, variant->requirements[i].kind);
        mix_text(hash, variant->requirements[i].name);
        mix(hash, variant->requirements[i].value);
    }
    for (size_t i = 0; i < variant->kernel_count; i++)
        mix_kernel(hash, variant->kernels[i]);
}

uint64_t support_hash_descriptions(const KilnBundle *bundle)
{
    uint64_t hash = 1;
    const char *key;
    for (size_t i = 0; (key = kiln_bundle_metadata_key(bundle, i)); i++) {
        mix_text(&hash, key);
        mix_text(&hash, kiln_bundle_metadata(bundle, key));
    }
    for (size_t i = 0; i < kiln_bundle_variant_count(bundle); i++)
        mix_variant(&hash, kiln_bundle_variant(bundle, i));
    return hash;
}

KilnStatus support_hash_code(const KilnVariant *variant, uint64_t *hash, KilnError *error)
{
    void *code;
    KilnStatus status = kiln_variant_inflate(variant, &code, error);
    REQUIRE((status == KILN_OK) == (code != NULL));
    const uint8_t *bytes = code;
    *hash = 1;
    for (size_t i = 0; code && i < variant->code_size; i++)
        mix(hash, bytes[i]);
    REQUIRE(!code || bytes[variant->code_size] == '\0');
    kiln_code_free(code);
    return status;
}

KilnProfile *support_profile(KilnApi api, const char *feature)
{
    const KilnTrait traits[] = {
        { KILN_TRAIT_API_VERSION, NULL, api == KILN_OPENCL ? KILN_MAKE_VERSION(3, 0) : KILN_MAKE_VERSION(1, 3) },
        { KILN_TRAIT_SPIRV_VERSION, NULL, KILN_MAKE_VERSION(1, 0) },
        { KILN_TRAIT_ADDRESS_BITS, NULL, 64 },
        { KILN_TRAIT_FEATURE, "__opencl_c_int64" },
        { KILN_TRAIT_LIMIT, "CL_DEVICE_MAX_WORK_GROUP_SIZE", 256 },
        { KILN_TRAIT_FEATURE, feature },
    };
    KilnProfile *profile;
    REQUIRE(kiln_profile_create(api, "test", traits, sizeof traits / sizeof traits[0] - !feature, &profile, NULL) ==
            KILN_OK);
    return profile;
}
