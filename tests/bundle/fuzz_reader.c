/* A libFuzzer target for all of the reader, which is built to ignore checksums. Its seeds are not compressed, so that
 * mutations reach the directory, the patches and the streams. */
#include "tests/bundle/support.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static KilnProfile *profiles[2];
    if (!profiles[0]) {
        profiles[0] = support_profile(KILN_OPENCL, "cl_khr_fp16");
        profiles[1] = support_profile(KILN_VULKAN, NULL);
    }
    KilnError error;
    KilnBundle *bundle;
    if (kiln_bundle_open_memory(data, size, &bundle, &error) != KILN_OK) {
        REQUIRE(error.message[0]);
        return 0;
    }
    support_hash_descriptions(bundle);
    for (unsigned i = 0; i < 2; i++) {
        const KilnVariant *variant;
        if (kiln_bundle_select(bundle, profiles[i], &variant, &error) == KILN_OK)
            REQUIRE(kiln_variant_check(variant, profiles[i], NULL) == KILN_OK);
    }
    for (size_t i = 0; i < kiln_bundle_variant_count(bundle); i++) {
        void *code;
        kiln_variant_specialize(kiln_bundle_variant(bundle, i), "-DN=-2 -DT=1", &code, &(size_t){ 0 }, &error);
        kiln_code_free(code);
    }
    kiln_bundle_verify(bundle, &error);
    kiln_bundle_close(bundle);
    return 0;
}
