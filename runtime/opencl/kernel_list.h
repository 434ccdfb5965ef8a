/* Which of a variant's kernels go into a program. */
#ifndef KILN_RUNTIME_OPENCL_KERNEL_LIST_H
#define KILN_RUNTIME_OPENCL_KERNEL_LIST_H

#include <kiln/kiln.h>

#include "util/names.h"

/* A zeroed list stands for all kernels. */
typedef struct KernelList {
    const char **names; /* from malloc; the bundle owns the strings */
    size_t count;
} KernelList;

/* Whether the kernel with this index in a module uses program-scope variables. */
bool kernel_list_uses_variables(const KilnVariant *variant, size_t kernel);

/* Leaves the kernels that the device can run from the variant. If any are asked for, leaves only those, and with them
 * the kernels that may share their program-scope variables. */
KilnStatus kernel_list_narrow(KernelList *list, const KilnVariant *variant, const KilnProfile *profile,
                              const char *const *asked, size_t asked_count, KilnError *error);

/* Replaces the variant's inflated code with that of the listed kernels, unless those are all or it cannot be cut. */
KilnStatus kernel_list_cut(const KernelList *list, const KilnVariant *variant, void **code, size_t *size,
                           KilnError *error);

#endif
