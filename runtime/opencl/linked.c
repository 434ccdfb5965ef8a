/* The functions of the OpenCL library that libkiln-opencl is linked with. */
#include "runtime/opencl/calls.h"

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

const OpenclCalls *opencl_calls(void)
{
#define ADDRESS(name) name,
    static const OpenclCalls calls = { OPENCL_CALLS(ADDRESS) };
    return &calls;
}

OpenclFunction opencl_entry_point(const char *name)
{
#ifdef _WIN32
    return (OpenclFunction)GetProcAddress(GetModuleHandleA("OpenCL.dll"), name);
#else
    return (OpenclFunction)dlsym(RTLD_DEFAULT, name);
#endif
}
