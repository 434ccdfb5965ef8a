/* The zeros of workaround_pocl_zero() are get_work_dim() & mask, where the mask lacks the two lowest bits. They cost
 * other drivers time, and Intel's CPU runtime miscompiles some code that has them. Each becomes mask ^ mask. There are
 * at most three dimensions, so this keeps the meaning of any module, whoever wrote it.
 *
 * The unsigned maximum of a value and such a zero becomes a copy of the value. To that runtime it is a call, which
 * stays for most of its passes and makes some of them crash or hang. */
#include "runtime/opencl/opaque_zeros.h"

#include <spirv/unified1/OpenCL.std.h>

#include "runtime/opencl/roles.h"

enum { WORK_DIM_VARIABLE = 1, WORK_DIM, MASK, ZERO, OPENCL_STD };

static bool is_opaque_zero(Roles roles, const uint32_t *at)
{
    return opcode_of(at) == SpvOpBitwiseAnd && length_of(at) == 5 && roles_get(roles, at, 3) == WORK_DIM &&
           roles_get(roles, at, 4) == MASK;
}

static bool is_made_of_zeros(Roles roles, const uint32_t *at)
{
    bool is_zero = opcode_of(at) == SpvOpUConvert || opcode_of(at) == SpvOpCompositeConstruct;
    for (uint32_t i = 3; is_zero && i < length_of(at); i++)
        is_zero = roles_get(roles, at, i) == ZERO;
    return is_zero;
}

static bool is_maximum_with_zero(Roles roles, const uint32_t *at)
{
    return opcode_of(at) == SpvOpExtInst && length_of(at) == 7 && roles_get(roles, at, 3) == OPENCL_STD &&
           at[4] == OpenCLstd_UMax && (roles_get(roles, at, 5) == ZERO || roles_get(roles, at, 6) == ZERO);
}

/* The instruction may become shorter. */
static void reveal(Roles roles, uint32_t *at)
{
    if (declares_built_in(at, SpvBuiltInWorkDim)) {
        roles_set(roles, at, 1, WORK_DIM_VARIABLE);
    } else if (opcode_of(at) == SpvOpExtInstImport && strcmp(string_at(at, 2), "OpenCL.std") == 0) {
        roles_set(roles, at, 1, OPENCL_STD);
    } else if (opcode_of(at) == SpvOpConstant && !(word_at(at, 3) & 3)) {
        roles_set(roles, at, 2, MASK);
    } else if (opcode_of(at) == SpvOpLoad && roles_get(roles, at, 3) == WORK_DIM_VARIABLE) {
        roles_set(roles, at, 2, WORK_DIM);
    } else if (is_opaque_zero(roles, at)) {
        roles_set(roles, at, 2, ZERO);
        at[0] = 5 << SpvWordCountShift | SpvOpBitwiseXor;
        at[3] = at[4];
    } else if (is_made_of_zeros(roles, at)) {
        roles_set(roles, at, 2, ZERO);
    } else if (is_maximum_with_zero(roles, at)) {
        at[3] = at[roles_get(roles, at, 6) == ZERO ? 5 : 6];
        at[0] = 4 << SpvWordCountShift | SpvOpCopyObject;
    }
}

bool opaque_zeros_reveal(uint32_t *words, size_t *count)
{
    Roles roles = roles_create(words);
    if (!roles.of_ids)
        return false;
    uint32_t *to = words + HEADER_WORDS;
    for (const uint32_t *from = to; from < words + *count; to += length_of(to)) {
        uint32_t length = length_of(from);
        memmove(to, from, length * sizeof *from);
        from += length;
        reveal(roles, to);
    }
    *count = (size_t)(to - words);
    free(roles.of_ids);
    return true;
}
