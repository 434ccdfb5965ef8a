/* What libkiln-compute needs of the operating system, on POSIX and on Windows. */
#ifndef KILN_RUNTIME_COMPUTE_SYSTEM_H
#define KILN_RUNTIME_COMPUTE_SYSTEM_H

#include <stdbool.h>

#include "util/names.h"

typedef void (*SystemFunction)(void);

/* NULL if there is none. It stays loaded, since drivers leave threads and exit handlers behind. */
void *system_load_library(const char *name);
SystemFunction system_find_function(void *library, const char *name);

/* One lock for the process. */
void system_lock(void);
void system_unlock(void);

void system_make_folder(const char *path);
/* Replaces `to` in one step. */
bool system_rename(const char *from, const char *to);
unsigned long system_process_id(void);

#endif
