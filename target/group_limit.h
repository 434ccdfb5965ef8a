/* CUDA's and HIP's largest block. A kernel that relies on it says so among its attributes, and the libraries then
 * refuse a larger work-group, which some devices would run. */
#ifndef KILN_TARGET_GROUP_LIMIT_H
#define KILN_TARGET_GROUP_LIMIT_H

#include <string.h>

#include "util/error.h"

enum { GROUP_LIMIT = 1024 };
#define GROUP_LIMIT_ATTRIBUTE "max_threads_per_block(1024)"

static inline bool group_limit_applies(const char *attributes)
{
    return strstr(attributes, GROUP_LIMIT_ATTRIBUTE) != NULL;
}

static inline KilnStatus group_limit_check(const KilnKernel *kernel, uint64_t threads, KilnError *error)
{
    if (threads <= GROUP_LIMIT || !group_limit_applies(kernel->attributes))
        return KILN_OK;
    return ERROR_SET(error, KILN_ERROR_ARGUMENT, "%s uses warps, so a block has at most %d threads, not %llu",
                     kernel->name, GROUP_LIMIT, (unsigned long long)threads);
}

#endif
