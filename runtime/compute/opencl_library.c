/* Finds OpenCL's functions in the system's library, when they are first needed. */
#include <stdatomic.h>

#include "runtime/compute/system.h"
#include "runtime/opencl/calls.h"

#ifdef _WIN32
#define LIBRARY "OpenCL.dll"
#else
#define LIBRARY "libOpenCL.so.1"
#endif

static bool find_calls(OpenclCalls *calls)
{
    void *library = system_load_library(LIBRARY);
    if (!library)
        return false;
    int missing = 0;
#define FIND(name) calls->name = (__typeof__(calls->name))system_find_function(library, #name);
#define COUNT(name) missing += !calls->name;
    OPENCL_CALLS(FIND)
    OPENCL_CALLS(COUNT)
    return !missing;
}

const OpenclCalls *opencl_calls(void)
{
    static OpenclCalls calls;
    static atomic_bool are_found;
    if (!are_found) {
        system_lock();
        if (!are_found)
            are_found = find_calls(&calls);
        system_unlock();
    }
    return are_found ? &calls : NULL;
}

OpenclFunction opencl_entry_point(const char *name)
{
    return system_find_function(system_load_library(LIBRARY), name);
}
