/* The zeros of workaround_pocl_zero() are get_work_dim() & mask, where the mask lacks the two lowest bits. They cost
 * other drivers time, and Intel's CPU runtime miscompiles some code that has them. Each becomes mask ^ mask, which has
 * the same length. There are at most three dimensions, so this keeps the meaning of any module, whoever wrote it. */
#include "runtime/opencl/opaque_zeros.h"

#include "runtime/opencl/roles.h"

enum { WORK_DIM_VARIABLE = 1, WORK_DIM, MASK };

bool opaque_zeros_reveal(uint32_t *words, size_t count)
{
    Roles roles = roles_create(words);
    if (!roles.of_ids)
        return false;
    for (uint32_t *at = words + HEADER_WORDS; at < words + count; at += length_of(at)) {
        if (declares_built_in(at, SpvBuiltInWorkDim)) {
            roles_set(roles, at, 1, WORK_DIM_VARIABLE);
        } else if (opcode_of(at) == SpvOpConstant && !(word_at(at, 3) & 3)) {
            roles_set(roles, at, 2, MASK);
        } else if (opcode_of(at) == SpvOpLoad && roles_get(roles, at, 3) == WORK_DIM_VARIABLE) {
            roles_set(roles, at, 2, WORK_DIM);
        } else if (opcode_of(at) == SpvOpBitwiseAnd && length_of(at) == 5 && roles_get(roles, at, 3) == WORK_DIM &&
                   roles_get(roles, at, 4) == MASK) {
            at[0] = 5 << SpvWordCountShift | SpvOpBitwiseXor;
            at[3] = at[4];
        }
    }
    free(roles.of_ids);
    return true;
}
