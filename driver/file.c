/* Whole files in and out. Output goes to a temporary file beside its destination, and is renamed over it. */
#include "driver/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "driver/report.h"

enum { FIRST_READ = 1 << 16, NEW_FILE_MODE = 0666, PERMISSION_BITS = 0777 };

int file_read_descriptor(Arena *arena, int descriptor, Bytes *content)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return errno;
    if (S_ISREG(status.st_mode) && (size_t)status.st_size > FILE_SIZE_LIMIT)
        return EFBIG;
    /* Room for the NUL, and for the read that finds the end. */
    size_t size = 0, capacity = S_ISREG(status.st_mode) ? (size_t)status.st_size + 2 : FIRST_READ;
    char *data = arena_alloc(arena, capacity);
    for (ssize_t count; (count = read(descriptor, data + size, capacity - size - 1)) != 0;) {
        if (count < 0 && errno != EINTR)
            return errno;
        size += count < 0 ? 0 : (size_t)count;
        if (size > FILE_SIZE_LIMIT)
            return EFBIG;
        if (size + 1 == capacity) {
            capacity = 2 * capacity > FILE_SIZE_LIMIT ? FILE_SIZE_LIMIT + 2 : 2 * capacity;
            data = memcpy(arena_alloc(arena, capacity), data, size);
        }
    }
    *content = (Bytes){ data, size };
    return 0;
}

int file_try_read(Arena *arena, const char *path, Bytes *content)
{
    if (strcmp(path, "-") == 0)
        return file_read_descriptor(arena, STDIN_FILENO, content);
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return errno;
    int error = file_read_descriptor(arena, descriptor, content);
    (void)close(descriptor);
    return error;
}

bool file_read(Arena *arena, const char *path, Bytes *content)
{
    int error = file_try_read(arena, path, content);
    if (error == EFBIG)
        report_error(STATUS_BAD_INPUT, "'%s' is past the limit of %zu MiB for an input", path, FILE_SIZE_LIMIT >> 20);
    else if (error)
        report_error(STATUS_BAD_INPUT, "cannot read '%s': %s", path, strerror(error));
    return !error;
}

int file_write_descriptor(int descriptor, Bytes content)
{
    for (size_t done = 0; done < content.size;) {
        ssize_t count = write(descriptor, content.data + done, content.size - done);
        if (count < 0 && errno != EINTR)
            return errno;
        done += count < 0 ? 0 : (size_t)count;
    }
    return 0;
}

static int write_and_close(int descriptor, Bytes content)
{
    if (descriptor < 0)
        return errno;
    int error = file_write_descriptor(descriptor, content);
    return close(descriptor) != 0 && !error ? errno : error;
}

/* Standard output, devices and pipes cannot be replaced, only written to. Nor can a file behind a descriptor. */
static bool is_stream(const char *path)
{
    static const char *const descriptors[] = { "/dev/stdout", "/dev/stderr", "/dev/fd/", "/proc/self/fd/" };
    for (size_t i = 0; i < COUNT_OF(descriptors); i++)
        if (strncmp(path, descriptors[i], strlen(descriptors[i])) == 0)
            return true;
    struct stat status;
    return strcmp(path, "-") == 0 || (stat(path, &status) == 0 && !S_ISREG(status.st_mode));
}

static int write_stream(const FileOutput *output)
{
    if (strcmp(output->path, "-") != 0)
        return write_and_close(open(output->path, O_WRONLY | O_APPEND | O_CLOEXEC), output->content);
    return fflush(stdout) != 0 ? errno : file_write_descriptor(STDOUT_FILENO, output->content);
}

typedef struct Replacement {
    const FileOutput *output;
    const char *destination; /* with symbolic links resolved, so that they survive */
    char *temporary;         /* NULL when no such file exists */
} Replacement;

static mode_t mode_for(const char *path)
{
    struct stat status;
    if (stat(path, &status) == 0)
        return status.st_mode & PERMISSION_BITS;
    mode_t mask = umask(0);
    umask(mask);
    return NEW_FILE_MODE & ~mask;
}

static int write_temporary(Arena *arena, Replacement *replacement)
{
    char resolved[PATH_MAX];
    const char *path = replacement->output->path;
    const char *destination = realpath(path, resolved) ? arena_strdup(arena, resolved) : path;
    const char *slash = strrchr(destination, '/');
    char *temporary = arena_printf(arena, "%.*s.kiln-XXXXXX", slash ? (int)(slash - destination) + 1 : 0, destination);
    int descriptor = mkostemp(temporary, O_CLOEXEC);
    if (descriptor < 0)
        return errno;
    replacement->destination = destination;
    replacement->temporary = temporary;
    (void)fchmod(descriptor, mode_for(destination)); /* some file systems have no modes */
    return write_and_close(descriptor, replacement->output->content);
}

static int commit(Replacement *replacement)
{
    if (rename(replacement->temporary, replacement->destination) != 0)
        return errno;
    replacement->temporary = NULL;
    return 0;
}

static bool check_written(const FileOutput *output, int error)
{
    if (error)
        report_error(STATUS_BAD_INPUT, "cannot write '%s': %s", output->path, strerror(error));
    return !error;
}

/* Signals wait until no temporary file is left. */
static bool replace_all(Arena *arena, Replacement *replacements, size_t count)
{
    sigset_t all, previous;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &previous);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = check_written(replacements[i].output, write_temporary(arena, &replacements[i]));
    for (size_t i = 0; ok && i < count; i++)
        ok = check_written(replacements[i].output, commit(&replacements[i]));
    for (size_t i = 0; i < count; i++)
        if (replacements[i].temporary)
            (void)unlink(replacements[i].temporary);
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
    return ok;
}

bool file_write_all(const FileOutput *outputs, size_t count)
{
    Arena arena = { 0 };
    Replacement *replacements = ARENA_ARRAY(&arena, Replacement, count);
    size_t replacement_count = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        if (is_stream(outputs[i].path))
            ok = check_written(&outputs[i], write_stream(&outputs[i]));
        else
            replacements[replacement_count++].output = &outputs[i];
    }
    ok = ok && replace_all(&arena, replacements, replacement_count);
    arena_release(&arena);
    return ok;
}

bool file_write(const char *path, const void *data, size_t size)
{
    return file_write_all(&(FileOutput){ path, { data, size } }, 1);
}

bool file_is_regular(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool file_make_folder(const char *path)
{
    Arena arena = { 0 };
    int error = 0;
    for (size_t end = 1, length = strlen(path); !error && end <= length; end++)
        if ((end == length || path[end] == '/') && mkdir(arena_strndup(&arena, path, end), PERMISSION_BITS) != 0)
            error = errno == EEXIST ? 0 : errno;
    arena_release(&arena);
    if (error)
        report_error(STATUS_BAD_INPUT, "cannot create the folder '%s': %s", path, strerror(error));
    return !error;
}

static bool is_same_file(const char *first, const char *second)
{
    struct stat a, b;
    return stat(first, &a) == 0 && stat(second, &b) == 0 && S_ISREG(a.st_mode) && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

bool file_spares_inputs(const char *output, const char *const *inputs, size_t count)
{
    for (size_t i = 0; i < count && strcmp(output, "-") != 0; i++) {
        if (is_same_file(output, strcmp(inputs[i], "-") == 0 ? "/dev/stdin" : inputs[i])) {
            report_error(STATUS_BAD_USAGE, "the output '%s' is also an input", output);
            return false;
        }
    }
    return true;
}

/* With its folder resolved, if that exists. */
static const char *place_of(Arena *arena, const char *path)
{
    char resolved[PATH_MAX];
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    return realpath(arena_printf(arena, "%.*s.", (int)(name - path), path), resolved)
               ? arena_printf(arena, "%s/%s", resolved, name)
               : path;
}

bool file_outputs_differ(Arena *arena, const FileOutput *outputs, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < i; j++) {
            const char *first = outputs[i].path, *second = outputs[j].path;
            if (is_same_file(first, second) || strcmp(place_of(arena, first), place_of(arena, second)) == 0) {
                report_error(STATUS_BAD_USAGE, "two outputs are both called '%s'", first);
                return false;
            }
        }
    }
    return true;
}

Bytes file_skip_byte_order_mark(Bytes text)
{
    static const char mark[] = "\xEF\xBB\xBF";
    size_t length = sizeof mark - 1;
    if (text.size < length || memcmp(text.data, mark, length) != 0)
        return text;
    return (Bytes){ text.data + length, text.size - length };
}

static bool is_utf16(Bytes text)
{
    if (text.size < 4)
        return false;
    /* Without a byte order mark, it shows by the zero halves of ASCII characters. */
    const char *at = text.data;
    return memcmp(at, "\xFF\xFE", 2) == 0 || memcmp(at, "\xFE\xFF", 2) == 0 || (at[0] && !at[1] && at[2] && !at[3]) ||
           (!at[0] && at[1] && !at[2] && at[3]);
}

bool file_check_encoding(const char *path, Bytes text)
{
    if (!is_utf16(text))
        return true;
    report_error(STATUS_BAD_INPUT, "'%s' is UTF-16; save it as UTF-8", path);
    return false;
}

bool file_read_text(Arena *arena, const char *path, Bytes *text)
{
    if (!file_read(arena, path, text) || !file_check_encoding(path, *text))
        return false;
    *text = file_skip_byte_order_mark(*text);
    return true;
}
