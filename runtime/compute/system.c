#include "runtime/compute/system.h"

#ifdef _WIN32

#include <windows.h>

static SRWLOCK lock = SRWLOCK_INIT; /* NOLINT(*-non-const-global-variables) */

void *system_load_library(const char *name)
{
    /* Not from the current folder. */
    return LoadLibraryExA(name, NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
}

SystemFunction system_find_function(void *library, const char *name)
{
    return (SystemFunction)GetProcAddress(library, name);
}

void system_lock(void)
{
    AcquireSRWLockExclusive(&lock);
}

void system_unlock(void)
{
    ReleaseSRWLockExclusive(&lock);
}

void system_make_folder(const char *path)
{
    CreateDirectoryA(path, NULL);
}

bool system_rename(const char *from, const char *to)
{
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING);
}

unsigned long system_process_id(void)
{
    return GetCurrentProcessId();
}

#else

#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* NOLINT(*-non-const-global-variables) */

void *system_load_library(const char *name)
{
    return dlopen(name, RTLD_NOW | RTLD_LOCAL);
}

SystemFunction system_find_function(void *library, const char *name)
{
    return (SystemFunction)dlsym(library, name);
}

void system_lock(void)
{
    pthread_mutex_lock(&lock);
}

void system_unlock(void)
{
    pthread_mutex_unlock(&lock);
}

void system_make_folder(const char *path)
{
    mkdir(path, S_IRWXU);
}

bool system_rename(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

unsigned long system_process_id(void)
{
    return (unsigned long)getpid();
}

#endif
