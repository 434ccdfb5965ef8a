/* Makes the table of device features from the rows of features.def. */
#include <spirv/unified1/spirv.h>

#include "spirv/interface.h"
#include "spirv/numbers.h"
#include "target/features.h"

#define CAN(name) { #name, SpvCapability##name }
/* For a capability that the oldest supported SPIRV-Headers lack. */
#define CAN_AS(name, number) { #name, number }
#define GRANTS(...)                                             \
    .capabilities = (const FeatureCapability[]){ __VA_ARGS__ }, \
    .capability_count = sizeof(const FeatureCapability[]){ __VA_ARGS__ } / sizeof(FeatureCapability)

/* Lists for `declares`. The first has the ways to a value of a floating-point type without naming it. */
#define NAMES_ANY_FLOAT "nan __builtin* _Float* __float* __fp16 __bf16 __FLT16*"
/* printf promotes to double. */
#define NAMES_DOUBLE                                                                                                   \
    "double double2 double3 double4 double8 double16 as_double* convert_double* atomic_double DBL_* __DBL_* __LDBL_* " \
    "HUGE_VAL printf __cl_clang_* M_E M_LOG2E M_LOG10E M_LN2 M_LN10 M_PI M_PI_2 M_PI_4 M_1_PI M_2_PI M_2_SQRTPI "      \
    "M_SQRT2 M_SQRT1_2 " NAMES_ANY_FLOAT
#define NAMES_HALF                                                                                                  \
    "half half2 half3 half4 half8 half16 as_half* convert_half* atomic_half HALF_* read_imageh write_imageh M_E_H " \
    "M_LOG2E_H M_LOG10E_H M_LN2_H M_LN10_H M_PI_H M_PI_2_H M_PI_4_H M_1_PI_H M_2_PI_H M_2_SQRTPI_H M_SQRT2_H "      \
    "M_SQRT1_2_H " NAMES_ANY_FLOAT
#define NAMES_ENQUEUE                                                                                                 \
    "enqueue_* get_kernel_* get_default_queue queue_t clk_event_t ndrange_* retain_event release_event "              \
    "create_user_event is_valid_event set_user_event_status capture_event_profiling_info __block __BLOCKS__ _Block* " \
    "_NSConcrete* __has_*"
#define NAMES_IMAGES "image* read_image* write_image* get_image_* sampler_t __IMAGE_SUPPORT__"
#define NAMES_PIPES                                                                                     \
    "pipe read_pipe write_pipe reserve_* commit_* get_pipe_* is_valid_reserve_id work_group_reserve_* " \
    "work_group_commit_* sub_group_* CLK_NULL_RESERVE_ID __spirv_ConstantNull*"
#define NAMES_INT64_ATOMICS                                                                                          \
    "atom_* atomic_long atomic_ulong atomic_double atomic_intptr_t atomic_uintptr_t atomic_size_t atomic_ptrdiff_t " \
    "atomic_init atomic_load* atomic_store* atomic_exchange* atomic_compare_* atomic_fetch_*"
#define NAMES_ATOMICS                                                                                       \
    "atomic_half atomic_load* atomic_store* atomic_exchange* atomic_compare_* atomic_fetch_* atomic_flag* " \
    "memory_order_* memory_scope_*"
#define NAMES_SUBGROUPS                                                                                               \
    "sub_group_* get_sub_group_* get_max_sub_group_size get_num_sub_groups get_enqueued_num_sub_groups get_kernel_* " \
    "memory_scope_sub_group __opencl_subgroup_builtins intel_sub_group_* intel_work_group_* intel_convert_* "         \
    "intel_reqd_sub_group_size __intel_reqd_sub_group_size__"

const Feature feature_table[FEATURE_COUNT] = {
#define ANY_FEATURE(row, ...) { __VA_ARGS__ },
#include "target/features.def"
};
