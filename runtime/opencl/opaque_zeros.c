/* Such a zero is get_work_dim() & mask, where the mask's two low bits are clear; see workaround_pocl_zero(). It is zero
 * in any module, whoever wrote it. */
#include "runtime/opencl/calls.h"

#include "runtime/opencl/opaque_zeros.h"

#include <stdlib.h>

#include "runtime/opencl/vendor.h"
#include "spirv/instruction.h"
#include "util/error.h"

typedef enum Role { OTHER, WORK_DIM_VARIABLE, WORK_DIM, MASK } Role;

typedef struct Roles {
    unsigned char *of_id;
    uint32_t bound;
} Roles;

static Role role_of(const Roles *roles, const uint32_t *at, uint32_t index)
{
    return word_at(at, index) < roles->bound ? roles->of_id[word_at(at, index)] : OTHER;
}

static void set_role(Roles *roles, const uint32_t *at, uint32_t index, Role role)
{
    if (word_at(at, index) < roles->bound)
        roles->of_id[word_at(at, index)] = (unsigned char)role;
}

static bool reveal_zeros(uint32_t *words, size_t count)
{
    Roles roles = { calloc(words[HEADER_BOUND] + 1, 1), words[HEADER_BOUND] };
    if (!roles.of_id)
        return false;
    for (uint32_t *at = words + HEADER_WORDS; at < words + count; at += length_of(at)) {
        if (opcode_of(at) == SpvOpDecorate && word_at(at, 2) == SpvDecorationBuiltIn &&
            word_at(at, 3) == SpvBuiltInWorkDim) {
            set_role(&roles, at, 1, WORK_DIM_VARIABLE);
        } else if (opcode_of(at) == SpvOpConstant && !(word_at(at, 3) & 3)) {
            set_role(&roles, at, 2, MASK);
        } else if (opcode_of(at) == SpvOpLoad && role_of(&roles, at, 3) == WORK_DIM_VARIABLE) {
            set_role(&roles, at, 2, WORK_DIM);
        } else if (opcode_of(at) == SpvOpBitwiseAnd && length_of(at) == 5 && role_of(&roles, at, 3) == WORK_DIM &&
                   role_of(&roles, at, 4) == MASK) {
            at[0] = 5 << SpvWordCountShift | SpvOpBitwiseXor;
            at[3] = at[4];
        }
    }
    free(roles.of_id);
    return true;
}

KilnStatus opaque_zeros_fit_to_devices(const cl_device_id *devices, size_t count, void *code, size_t size,
                                       KilnError *error)
{
    for (size_t i = 0; i < count; i++)
        if (vendor_is(devices[i], VENDOR_POCL))
            return KILN_OK;
    size_t word_count = size / sizeof(uint32_t);
    return !instructions_are_whole(code, word_count) || reveal_zeros(code, word_count) ? KILN_OK
                                                                                       : ERROR_NO_MEMORY(error);
}
