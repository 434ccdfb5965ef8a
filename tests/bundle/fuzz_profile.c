/* A libFuzzer target for saved profiles. */
#include "driver/profile_json.h"
#include "tests/bundle/support.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = { 0 };
    ProfileList profiles = { 0 };
    const char *problem = profile_json_parse(&arena, (const char *)data, size, &profiles);
    REQUIRE(problem ? *problem && !profiles.count : profiles.count > 0);
    VEC_EACH(i, &profiles) {
        size_t count;
        const KilnTrait *traits = kiln_profile_traits(profiles.items[i], &count);
        for (size_t j = 0; j < count; j++)
            REQUIRE(kiln_profile_has(profiles.items[i], traits[j].kind, traits[j].name, traits[j].value));
        profile_json_write_traits(&(Text){ .arena = &arena }, traits, count, "");
    }
    profile_list_release(&profiles);
    arena_release(&arena);
    return 0;
}
