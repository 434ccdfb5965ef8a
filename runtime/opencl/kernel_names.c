#include "runtime/opencl/calls.h"

#include "runtime/opencl/kernel_names.h"

#include <stdlib.h>

#include "spirv/instruction.h"
#include "translate/translate.h"

/* C++ has no name with a stand-in where another name has its original, so no two become equal. */
static const char originals[] = ",()/", stand_ins[] = "#{}\\";

static void respell(char *name)
{
    while ((name = strpbrk(name, originals)))
        *name = stand_ins[strchr(originals, *name) - originals];
}

void kernel_names_respell(uint32_t *words, size_t count)
{
    if (!instructions_are_whole(words, count))
        return;
    for (uint32_t *at = words + HEADER_WORDS; at < words + count; at += length_of(at)) {
        uint32_t first = opcode_of(at) == SpvOpEntryPoint ? 3 : 2;
        if ((opcode_of(at) == SpvOpEntryPoint || opcode_of(at) == SpvOpName) && *string_at(at, first))
            respell((char *)(at + first));
    }
}

/* NULL if that is the same, or without memory. */
static char *respelled_name(const char *name)
{
    size_t size = strlen(name) + 1;
    char *copy = strpbrk(name, originals) ? malloc(size) : NULL;
    if (copy)
        respell(memcpy(copy, name, size));
    return copy;
}

cl_kernel kernel_names_create_kernel(cl_program program, const char *name, cl_int *result)
{
    char *(*const spellings[])(const char *) = { respelled_name, translate_kernel_name };
    cl_kernel kernel = CL(clCreateKernel)(program, name, result);
    for (size_t i = 0; i < sizeof spellings / sizeof *spellings && *result == CL_INVALID_KERNEL_NAME; i++) {
        char *other = spellings[i](name);
        if (other)
            kernel = CL(clCreateKernel)(program, other, result);
        free(other);
    }
    return kernel;
}
