/* When one run of clang serves several targets.
 *
 * A feature changes what clang does in two ways: it defines its macro, and it declares types, constants and functions.
 * A source that cannot spell any of those names is compiled alike with and without it. The table lists the names. A
 * feature that has no row, such as the generic address space, is taken to change everything. */
#include "driver/compile/sharing.h"

#include <string.h>

#include "driver/compile/frontend.h"

/* How the feature may differ from what clang accepted the source with. */
typedef enum Freedom {
    MAY_ADD = 1,
    MAY_REMOVE = 2,
    MAY_DIFFER = MAY_ADD | MAY_REMOVE,
    IS_IGNORED = 4,
    KNOWN = 8
} Freedom;

typedef enum Literal { NO_LITERAL, DOUBLE_LITERAL, HALF_LITERAL } Literal;

typedef struct Footprint {
    const char *features; /* like the names: separated by spaces, and a final "*" stands for any ending */
    const char *names;
    Freedom freedom;
    Literal literal;
} Footprint;

#define DOUBLE_CONSTANTS \
    "M_E M_LOG2E M_LOG10E M_LN2 M_LN10 M_PI M_PI_2 M_PI_4 M_1_PI M_2_PI M_2_SQRTPI M_SQRT2 M_SQRT1_2"
#define HALF_CONSTANTS                                                                                               \
    "M_E_H M_LOG2E_H M_LOG10E_H M_LN2_H M_LN10_H M_PI_H M_PI_2_H M_PI_4_H M_1_PI_H M_2_PI_H M_2_SQRTPI_H M_SQRT2_H " \
    "M_SQRT1_2_H"
/* What __attribute__((mode(...))) takes for a floating-point type. */
#define MACHINE_MODES "HF DF XF TF KF IF __HF__ __DF__ __XF__ __TF__ __KF__ __IF__ V1* V2* V3* V4* V8* __V*"
/* Ways to a value of a floating-point type without naming it. */
#define UNNAMED_TYPES "nan __builtin* _Float* __float* __fp16 __bf16 __FLT16*"

static const Footprint footprints[] = {
    /* A further floating-point type makes sqrt(1) ambiguous, so these may only go. printf promotes to double. */
    { "cl_khr_fp64 __opencl_c_fp64",
      "double double2 double3 double4 double8 double16 as_double* convert_double* atomic_double DBL_* __DBL_* __LDBL_* "
      "HUGE_VAL printf "
      "__cl_clang_* " UNNAMED_TYPES " " DOUBLE_CONSTANTS,
      MAY_REMOVE, DOUBLE_LITERAL },
    { "cl_khr_fp16",
      "half half2 half3 half4 half8 half16 as_half* convert_half* atomic_half HALF_* read_imageh "
      "write_imageh " UNNAMED_TYPES " " HALF_CONSTANTS,
      MAY_REMOVE, HALF_LITERAL },
    /* These may only come, since what they add is spelled like other code: a longer read_imagef, and ^ for blocks. */
    { "cl_khr_mipmap_image cl_khr_mipmap_image_writes", "get_image_num_mip_levels", MAY_ADD },
    { "__opencl_c_device_enqueue",
      "enqueue_* get_kernel_* get_default_queue queue_t clk_event_t ndrange_* retain_event release_event "
      "create_user_event is_valid_event set_user_event_status capture_event_profiling_info __block __BLOCKS__ "
      "_Block* _NSConcrete* __has_*",
      MAY_ADD },

    { "__opencl_c_images __opencl_c_read_write_images",
      "image* read_image* write_image* get_image_* sampler_t __IMAGE_SUPPORT__", MAY_DIFFER },
    { "cl_khr_3d_image_writes __opencl_c_3d_image_writes", "image3d_t", MAY_DIFFER },
    { "cl_khr_depth_images", "image2d_depth_t image2d_array_depth_t image2d_msaa* image2d_array_msaa*", MAY_DIFFER },
    { "cl_khr_gl_msaa_sharing",
      "image2d_msaa* image2d_array_msaa* get_image_num_samples CLK_DEPTH_STENCIL CLK_UNORM_INT24", MAY_DIFFER },
    { "cl_ext_image_raw10_raw12 __opencl_c_ext_image_raw10_raw12", "CLK_UNSIGNED_INT_RAW*", MAY_DIFFER },
    { "__opencl_c_pipes",
      "pipe read_pipe write_pipe reserve_* commit_* get_pipe_* is_valid_reserve_id work_group_reserve_* "
      "work_group_commit_* sub_group_* CLK_NULL_RESERVE_ID __spirv_ConstantNull*",
      MAY_DIFFER },
    { "cl_khr_int64_*",
      "atom_* atomic_long atomic_ulong atomic_double atomic_intptr_t atomic_uintptr_t atomic_size_t atomic_ptrdiff_t "
      "atomic_init atomic_load* atomic_store* atomic_exchange* atomic_compare_* atomic_fetch_*",
      MAY_DIFFER },
    { "cl_ext_float_atomics __opencl_c_ext_fp* __opencl_c_atomic_*",
      "atomic_half atomic_load* atomic_store* atomic_exchange* atomic_compare_* atomic_fetch_* atomic_flag* "
      "memory_order_* memory_scope_*",
      MAY_DIFFER },
    { "__opencl_c_work_group_collective_functions cl_khr_work_group_uniform_arithmetic", "work_group_*", MAY_DIFFER },
    { "__opencl_c_subgroups cl_khr_subgroup* cl_intel_*",
      "sub_group_* get_sub_group_* get_max_sub_group_size get_num_sub_groups get_enqueued_num_sub_groups get_kernel_* "
      "memory_scope_sub_group __opencl_subgroup_builtins intel_sub_group_* intel_work_group_* intel_convert_* "
      "intel_reqd_sub_group_size __intel_reqd_sub_group_size__",
      MAY_DIFFER },
    { "cl_khr_extended_bit_ops", "bitfield_* bit_reverse", MAY_DIFFER },
    { "cl_khr_integer_dot_product __opencl_c_integer_dot_product_*", "dot dot_*", MAY_DIFFER },
    { "cl_khr_kernel_clock __opencl_c_kernel_clock_*", "clock_read_*", MAY_DIFFER },
    { "cl_khr_srgb_image_writes cl_khr_expect_assume cl_khr_spirv_*", "", MAY_DIFFER },
};

/* Whether the test holds for any pattern of the list. */
static bool any_pattern(const char *list, bool (*test)(const void *context, const char *pattern), const void *context)
{
    char pattern[VOCABULARY_LONGEST_PATTERN + 1];
    for (size_t length; (length = strcspn(list, " ")); list += length + (list[length] == ' ')) {
        *(char *)mempcpy(pattern, list, length) = '\0';
        if (test(context, pattern))
            return true;
    }
    return false;
}

static bool names_feature(const void *feature, const char *pattern)
{
    size_t length = strcspn(pattern, "*");
    return strncmp(((const Feature *)feature)->name, pattern, pattern[length] ? length : length + 1) == 0;
}

static bool might_use(const void *vocabulary, const char *pattern)
{
    return vocabulary_might_use(vocabulary, pattern);
}

static bool might_have_unnamed_value(const Vocabulary *vocabulary, Literal literal)
{
    if (literal == NO_LITERAL)
        return false;
    if (any_pattern("mode __mode__", might_use, vocabulary) && any_pattern(MACHINE_MODES, might_use, vocabulary))
        return true;
    return vocabulary->pastes ||
           (literal == HALF_LITERAL ? vocabulary->has_half_literal : vocabulary->has_double_literal);
}

static Freedom find_freedom(const Sharing *sharing, const Feature *feature)
{
    const Vocabulary *vocabulary = sharing->vocabulary;
    if (!frontend_heeds(sharing->request, feature))
        return IS_IGNORED | MAY_DIFFER;
    for (size_t i = 0; i < COUNT_OF(footprints); i++) {
        const Footprint *footprint = &footprints[i];
        if (!any_pattern(footprint->features, names_feature, feature))
            continue;
        bool matters = vocabulary_might_use(vocabulary, feature->name) ||
                       might_have_unnamed_value(vocabulary, footprint->literal) ||
                       any_pattern(footprint->names, might_use, vocabulary);
        return matters ? 0 : footprint->freedom;
    }
    return 0;
}

static Freedom freedom_of(Sharing *sharing, size_t row)
{
    if (!sharing->freedoms[row])
        sharing->freedoms[row] = KNOWN | find_freedom(sharing, &feature_table[row]);
    return sharing->freedoms[row];
}

Sharing sharing_open(Arena *arena, const Request *request, const Vocabulary *vocabulary)
{
    return (Sharing){ request, vocabulary, ARENA_ARRAY(arena, uint8_t, feature_count) };
}

static bool have_same_settings(const Target *first, const Target *second)
{
    if (first->pointer_bits != second->pointer_bits || first->defines.count != second->defines.count)
        return false;
    VEC_EACH(i, &first->defines)
        if (strcmp(first->defines.items[i], second->defines.items[i]) != 0)
            return false;
    return true;
}

static bool features_agree(Sharing *sharing, const Target *built, const Target *other, Freedom to_add,
                           Freedom to_remove)
{
    for (size_t row = 0; row < feature_count; row++)
        if (!built->grants[row] != !other->grants[row] &&
            !(freedom_of(sharing, row) & (other->grants[row] ? to_add : to_remove)))
            return false;
    return true;
}

bool sharing_is_identical(Sharing *sharing, const Target *first, const Target *second)
{
    if (!request_has_source(sharing->request))
        return true;
    return have_same_settings(first, second) && frontend_opencl_version(first) == frontend_opencl_version(second) &&
           features_agree(sharing, first, second, IS_IGNORED, IS_IGNORED);
}

bool sharing_serves(Sharing *sharing, const Target *built, const Target *other)
{
    if (!request_has_source(sharing->request))
        return true;
    if (frontend_opencl_version(built) != frontend_opencl_version(other) &&
        vocabulary_might_use(sharing->vocabulary, "__OPENCL_VERSION__"))
        return false;
    return have_same_settings(built, other) && features_agree(sharing, built, other, MAY_ADD, MAY_REMOVE);
}
