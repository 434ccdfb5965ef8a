/* Whole files in and out. The path "-" is standard input or output. Failures are reported before returning false. */
#ifndef KILN_DRIVER_FILE_H
#define KILN_DRIVER_FILE_H

#include <stdbool.h>

#include "util/arena.h"

#define FILE_SIZE_LIMIT ((size_t)256 << 20)

/* When read from a file, data is aligned to 8 bytes and followed by a NUL that size does not count. */
typedef struct Bytes {
    const char *data;
    size_t size;
} Bytes;

typedef struct FileOutput {
    const char *path;
    Bytes content;
} FileOutput;

bool file_read(Arena *arena, const char *path, Bytes *content);
/* As file_read, but silent: returns 0 or an errno. */
int file_try_read(Arena *arena, const char *path, Bytes *content);
int file_read_descriptor(Arena *arena, int descriptor, Bytes *content);
int file_write_descriptor(int descriptor, Bytes content);

/* Replaces the file atomically: on failure or an interrupt, what was there stays and nothing else appears. */
bool file_write(const char *path, const void *data, size_t size);
/* The same for several files, none of which is replaced until all are on disk. */
bool file_write_all(const FileOutput *outputs, size_t count);

/* The text after a UTF-8 byte order mark, if it has one. */
Bytes file_skip_byte_order_mark(Bytes text);
/* Refuses UTF-16. */
bool file_check_encoding(const char *path, Bytes text);
/* file_read, and then both of those. */
bool file_read_text(Arena *arena, const char *path, Bytes *text);

bool file_is_regular(const char *path);
/* Creates the folder and those above it. */
bool file_make_folder(const char *path);
/* Whether the output is none of the inputs, under any name. */
bool file_spares_inputs(const char *output, const char *const *inputs, size_t count);
/* Whether no two outputs are one file, which need not exist yet. */
bool file_outputs_differ(Arena *arena, const FileOutput *outputs, size_t count);

#endif
