/* The builtin functions that clang does not declare on demand: Intel's, which its opencl-c.h mostly has, and those of
 * cl_khr_work_group_uniform_arithmetic. */
#include "driver/compile/declarations.h"

#include <string.h>

#include "util/arena.h"

/* clang's own null queue, event and reservation still take those types for pointers: they crash it, or leave an
 * undefined value. Drivers know the null reservation by clang's all-ones value, and take OpConstantNull for valid. */
#define NULL_HANDLES                                                                          \
    "#pragma clang system_header\n"                                                           \
    "#ifdef __opencl_c_device_enqueue\n"                                                      \
    "queue_t __attribute__((overloadable)) __spirv_ConstantNull_Rqueue(void);\n"              \
    "clk_event_t __attribute__((overloadable)) __spirv_ConstantNull_Revent(void);\n"          \
    "#undef CLK_NULL_QUEUE\n#define CLK_NULL_QUEUE __spirv_ConstantNull_Rqueue()\n"           \
    "#undef CLK_NULL_EVENT\n#define CLK_NULL_EVENT __spirv_ConstantNull_Revent()\n"           \
    "#endif\n"                                                                                \
    "#ifdef __opencl_c_pipes\n"                                                               \
    "reserve_id_t __attribute__((overloadable)) __spirv_ConvertUToPtr_Rid(size_t);\n"         \
    "#undef CLK_NULL_RESERVE_ID\n#define CLK_NULL_RESERVE_ID __spirv_ConvertUToPtr_Rid(-1)\n" \
    "#endif\n"

const char declarations_null_handles[] = NULL_HANDLES;

const char declarations_text[] = NULL_HANDLES
    "#define __KILN_BUILTIN __attribute__((overloadable, convergent))\n"
    "#ifdef cl_intel_split_work_group_barrier\n"
    "void __KILN_BUILTIN intel_work_group_barrier_arrive(cl_mem_fence_flags);\n"
    "void __KILN_BUILTIN intel_work_group_barrier_wait(cl_mem_fence_flags);\n"
    "#if defined __OPENCL_CPP_VERSION__ || __OPENCL_C_VERSION__ >= 200\n"
    "void __KILN_BUILTIN intel_work_group_barrier_arrive(cl_mem_fence_flags, memory_scope);\n"
    "void __KILN_BUILTIN intel_work_group_barrier_wait(cl_mem_fence_flags, memory_scope);\n"
    "#endif\n"
    "#endif\n"
    /* opencl-c.h declares these only under a macro that OpenCL C 1.x lacks. */
    "#if defined cl_intel_subgroups && defined __IMAGE_SUPPORT__ && !defined __opencl_c_images\n"
    "#define __KILN_BLOCK(T, s) T __KILN_BUILTIN intel_sub_group_block_read##s(read_only image2d_t, int2);"
    " void __KILN_BUILTIN intel_sub_group_block_write##s(write_only image2d_t, int2, T);\n"
    "#define __KILN_BLOCKS(T, s) __KILN_BLOCK(T, s) __KILN_BLOCK(T##2, s##2) __KILN_BLOCK(T##4, s##4)"
    " __KILN_BLOCK(T##8, s##8)\n"
    "__KILN_BLOCKS(uint, )\n"
    "#if defined cl_intel_subgroups_char || defined cl_intel_subgroups_short || defined cl_intel_subgroups_long\n"
    "__KILN_BLOCKS(uint, _ui)\n"
    "#endif\n"
    "#ifdef cl_intel_subgroups_char\n"
    "__KILN_BLOCKS(uchar, _uc) __KILN_BLOCK(uchar16, _uc16)\n"
    "#endif\n"
    "#ifdef cl_intel_subgroups_short\n"
    "__KILN_BLOCKS(ushort, _us) __KILN_BLOCK(ushort16, _us16)\n"
    "#endif\n"
    "#ifdef cl_intel_subgroups_long\n"
    "__KILN_BLOCKS(ulong, _ul)\n"
    "#endif\n"
    "#endif\n"
    "#ifdef cl_khr_work_group_uniform_arithmetic\n"
    "#define __KILN_GROUP(T, op) T __KILN_BUILTIN work_group_reduce_##op(T);"
    " T __KILN_BUILTIN work_group_scan_inclusive_##op(T); T __KILN_BUILTIN work_group_scan_exclusive_##op(T);\n"
    "#define __KILN_INTEGER(T) __KILN_GROUP(T, mul) __KILN_GROUP(T, and) __KILN_GROUP(T, or) __KILN_GROUP(T, xor)\n"
    "__KILN_INTEGER(int) __KILN_INTEGER(uint) __KILN_INTEGER(long) __KILN_INTEGER(ulong) __KILN_GROUP(float, mul)\n"
    "__KILN_GROUP(int, logical_and) __KILN_GROUP(int, logical_or) __KILN_GROUP(int, logical_xor)\n"
    "#ifdef cl_khr_fp64\n"
    "__KILN_GROUP(double, mul)\n"
    "#endif\n"
    "#ifdef cl_khr_fp16\n"
    "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"
    "__KILN_GROUP(half, mul)\n"
    "#pragma OPENCL EXTENSION cl_khr_fp16 : disable\n"
    "#endif\n"
    "#endif\n";

bool declarations_might_help(const char *diagnostics)
{
    /* However clang words the error, it quotes the name. */
    static const char *const names[] = { "'intel_", "'work_group_reduce_", "'work_group_scan_", "'read_image",
                                         "'write_image" };
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strstr(diagnostics, names[i]))
            return true;
    return false;
}
