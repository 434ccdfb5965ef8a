/* When one run of clang serves several targets.
 *
 * A feature changes what clang does in two ways: it defines its macro, and it declares types, constants and functions.
 * A source that cannot spell any of those names is compiled alike with and without it. Its row lists the names. A
 * feature without a list, such as the generic address space, is taken to change everything. */
#include "driver/compile/sharing.h"

#include <string.h>

#include "driver/compile/frontend.h"

/* How the feature may differ from what clang accepted the source with. */
typedef enum Tolerance {
    MAY_ADD = 1,
    MAY_REMOVE = 2,
    MAY_DIFFER = MAY_ADD | MAY_REMOVE,
    IS_IGNORED = 4,
    KNOWN = 8
} Tolerance;

/* What __attribute__((mode(...))) takes for a floating-point type. */
#define MACHINE_MODES "HF DF XF TF KF IF __HF__ __DF__ __XF__ __TF__ __KF__ __IF__ V1* V2* V3* V4* V8* __V*"

static bool might_use(const void *vocabulary, const char *pattern)
{
    return vocabulary_might_use(vocabulary, pattern);
}

static bool might_have_unnamed_value(const Vocabulary *vocabulary, unsigned float_bits)
{
    if (!float_bits)
        return false;
    if (vocabulary_any_pattern("mode __mode__", might_use, vocabulary) &&
        vocabulary_any_pattern(MACHINE_MODES, might_use, vocabulary))
        return true;
    return vocabulary->pastes || (float_bits == 16 ? vocabulary->has_half_literal : vocabulary->has_double_literal);
}

static Tolerance find_tolerance(const Sharing *sharing, const Feature *feature)
{
    const Vocabulary *vocabulary = sharing->vocabulary;
    if (!frontend_depends_on(sharing->request, feature))
        return IS_IGNORED | MAY_DIFFER;
    if (!feature->declares || vocabulary_might_use(vocabulary, feature->name) ||
        might_have_unnamed_value(vocabulary, feature->float_bits) ||
        vocabulary_any_pattern(feature->declares, might_use, vocabulary))
        return 0;
    /* A further floating-point type makes sqrt(1) ambiguous, so one may only go. */
    if (feature->float_bits)
        return MAY_REMOVE;
    return feature->declares_more ? MAY_ADD : MAY_DIFFER;
}

static Tolerance tolerance_of(Sharing *sharing, size_t row)
{
    if (!sharing->tolerances[row])
        sharing->tolerances[row] = KNOWN | find_tolerance(sharing, &feature_table[row]);
    return sharing->tolerances[row];
}

Sharing sharing_open(Arena *arena, const Request *request, const Vocabulary *vocabulary)
{
    return (Sharing){ request, vocabulary, ARENA_ARRAY(arena, uint8_t, FEATURE_COUNT) };
}

bool sharing_have_same_settings(const Target *first, const Target *second)
{
    if (first->pointer_bits != second->pointer_bits || first->defines.count != second->defines.count)
        return false;
    VEC_EACH(i, &first->defines)
        if (strcmp(first->defines.items[i], second->defines.items[i]) != 0)
            return false;
    return true;
}

static bool features_agree(Sharing *sharing, const Target *built, const Target *other, Tolerance to_add,
                           Tolerance to_remove)
{
    for (size_t row = 0; row < FEATURE_COUNT; row++)
        if (!built->grants[row] != !other->grants[row] &&
            !(tolerance_of(sharing, row) & (other->grants[row] ? to_add : to_remove)))
            return false;
    return true;
}

bool sharing_is_identical(Sharing *sharing, const Target *first, const Target *second)
{
    if (!request_has_source(sharing->request))
        return true;
    return sharing_have_same_settings(first, second) &&
           frontend_opencl_version(first) == frontend_opencl_version(second) &&
           features_agree(sharing, first, second, IS_IGNORED, IS_IGNORED);
}

bool sharing_serves(Sharing *sharing, const Target *built, const Target *other)
{
    if (!request_has_source(sharing->request))
        return true;
    if (sharing->request->no_sharing)
        return sharing_is_identical(sharing, built, other);
    if (frontend_opencl_version(built) != frontend_opencl_version(other) &&
        vocabulary_might_use(sharing->vocabulary, "__OPENCL_VERSION__"))
        return false;
    return sharing_have_same_settings(built, other) && features_agree(sharing, built, other, MAY_ADD, MAY_REMOVE);
}
