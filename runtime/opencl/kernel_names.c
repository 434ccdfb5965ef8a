#include "runtime/opencl/calls.h"

#include "runtime/opencl/kernel_names.h"

#include <stdlib.h>

#include "spirv/instruction.h"
#include "translate/translate.h"

/* No C++ name has this character, so no two names become equal. */
static void replace_commas(char *name, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (name[i] == ',')
            name[i] = '#';
}

void kernel_names_remove_commas(uint32_t *words, size_t count)
{
    if (!instructions_are_whole(words, count))
        return;
    for (uint32_t *at = words + HEADER_WORDS; at < words + count; at += length_of(at)) {
        uint32_t first = opcode_of(at) == SpvOpEntryPoint ? 3 : opcode_of(at) == SpvOpName ? 2 : 0;
        if (first && first < length_of(at))
            replace_commas((char *)(at + first), strlen(string_at(at, first)));
    }
}

/* NULL if it has none, or without memory. */
static char *name_without_commas(const char *name)
{
    size_t size = strlen(name) + 1;
    char *copy = strchr(name, ',') ? malloc(size) : NULL;
    if (copy)
        replace_commas(memcpy(copy, name, size), size);
    return copy;
}

cl_kernel kernel_names_create_kernel(cl_program program, const char *name, cl_int *result)
{
    char *(*const spellings[])(const char *) = { name_without_commas, translate_kernel_name };
    cl_kernel kernel = CL(clCreateKernel)(program, name, result);
    for (size_t i = 0; i < sizeof spellings / sizeof *spellings && *result == CL_INVALID_KERNEL_NAME; i++) {
        char *other = spellings[i](name);
        if (other)
            kernel = CL(clCreateKernel)(program, other, result);
        free(other);
    }
    return kernel;
}
