/* The tables that libkiln spells out for itself agree with each other, and with the installed SPIR-V grammar. */
#include <string.h>

#include "fatbin/streams.h"
#include "spirv/grammar.h"
#include "target/tables.h"
#include "tests/bundle/support.h"

static bool is_known_extension(const char *name)
{
    for (size_t i = 0; target_known_extension(i); i++)
        if (strcmp(target_known_extension(i), name) == 0)
            return true;
    return false;
}

static void check_feature(const Feature *feature)
{
    REQUIRE(feature_find(feature->name) == feature);
    REQUIRE(!feature->use.opcode || feature_for_use(feature->api, feature->use) == feature);
    for (const Feature *const *implied = feature->implies; *implied; implied++)
        REQUIRE((*implied)->api == feature->api);
    for (const Feature *const *counterpart = feature->counterparts; *counterpart; counterpart++)
        REQUIRE((*counterpart)->api != feature->api);
    bool is_newer_than_grammar = false;
    for (size_t i = 0; i < feature->capability_count; i++) {
        const GrammarEntry *entry = grammar_find_name(GRAMMAR_KIND_Capability, feature->capabilities[i].name);
        REQUIRE(!entry || entry->value == feature->capabilities[i].number);
        is_newer_than_grammar |= !entry;
    }
    for (const char *const *extension = feature->extensions; *extension; extension++)
        REQUIRE(is_newer_than_grammar || is_known_extension(*extension));
}

/* A wrong shape would lose nothing but bytes, so no round trip would show it. */
static void check_shape(uint32_t opcode)
{
    const Shape *shape = streams_shape(opcode);
    const GrammarEntry *entry = grammar_find(GRAMMAR_CORE, opcode);
    const char *string = strchr(shape->letters, OPERAND_STRING), *result = strchr(shape->letters, OPERAND_RESULT);
    /* The decoder finds a form's operands by their index. */
    REQUIRE(!string || !strpbrk(string, "tl"));
    if (entry && shape->letters[0])
        REQUIRE(entry->has_result ? result == shape->letters + entry->has_type : !result);
}

int main(void)
{
    for (size_t i = 0; i < FEATURE_COUNT; i++)
        check_feature(&feature_table[i]);
    for (uint32_t opcode = 0; opcode <= UINT16_MAX; opcode++)
        check_shape(opcode);
    return 0;
}
