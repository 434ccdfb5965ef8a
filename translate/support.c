/* The translator's memory, text and refusals. Everything is freed at once, so a refusal can simply unwind. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "translate/translator.h"

enum { CHUNK_SIZE = 32768, MAX_DEPTH = 100, USUAL_LINE = 128 };

typedef struct Chunk {
    struct Chunk *next;
    uint64_t data[];
} Chunk;

typedef struct Name {
    const char *text;
    struct Name *next;
} Name;

void clc_refuse(Translator *t, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(t->problem, sizeof t->problem, format, arguments);
    va_end(arguments);
    for (char *at = t->problem; *at; at++)
        if ((unsigned char)*at < ' ' || *at == '\x7f')
            *at = '?';
    longjmp(*t->handler, 1);
}

void clc_invalid(Translator *t, const char *what)
{
    clc_refuse(t, "is not valid SPIR-V: %s", what);
}

void clc_out_of_memory(Translator *t)
{
    t->fatal = KILN_ERROR_MEMORY;
    clc_refuse(t, "needs more memory than there is");
}

bool clc_attempt(Translator *t, void (*job)(Translator *, void *), void *subject)
{
    jmp_buf handler, *outer = t->handler;
    t->handler = &handler;
    if (setjmp(handler) == 0) {
        job(t, subject);
        t->handler = outer;
        return true;
    }
    t->handler = outer;
    t->depth = 0;
    t->in_constant = t->in_initialiser = false;
    if (t->fatal && outer)
        longjmp(*outer, 1);
    return false;
}

void clc_spend(Translator *t, uint64_t steps)
{
    if (steps > t->budget) {
        t->fatal = KILN_ERROR_UNSUPPORTED;
        clc_refuse(t, "would give a text that is out of all proportion to its size");
    }
    t->budget -= steps;
}

void clc_descend(Translator *t)
{
    clc_spend(t, 1);
    if (++t->depth > MAX_DEPTH)
        clc_refuse(t, "nests types or constants more than %d deep", MAX_DEPTH);
}

void *clc_allocate(Translator *t, uint64_t size)
{
    size = (size + sizeof(uint64_t)) & ~(uint64_t)(sizeof(uint64_t) - 1);
    clc_spend(t, size);
    if (t->free && size <= (uint64_t)(t->free_end - t->free)) {
        t->free += size;
        return t->free - size;
    }
    bool is_shared = size < CHUNK_SIZE / 4;
    Chunk *chunk = size < SIZE_MAX / 2 ? calloc(1, sizeof *chunk + (is_shared ? CHUNK_SIZE : (size_t)size)) : NULL;
    if (!chunk)
        clc_out_of_memory(t);
    chunk->next = t->chunks;
    t->chunks = chunk;
    if (is_shared) {
        t->free = (char *)chunk->data + size;
        t->free_end = (char *)chunk->data + CHUNK_SIZE;
    }
    return chunk->data;
}

void clc_release(Translator *t)
{
    for (Chunk *next; t->chunks; t->chunks = next) {
        next = t->chunks->next;
        free(t->chunks);
    }
    free((void *)t->values);
}

void clc_push(Translator *t, ValueList **list, Value *value)
{
    ValueList *item = CLC_NEW(t, ValueList, 1);
    *item = (ValueList){ value, *list };
    *list = item;
}

static void reserve(Translator *t, Lines *lines, size_t size)
{
    if (size < lines->capacity - lines->size)
        return;
    size_t capacity = lines->capacity * 2 + size + 1;
    char *data = clc_allocate(t, capacity);
    if (lines->size)
        memcpy(data, lines->data, lines->size);
    lines->data = data;
    lines->capacity = capacity;
}

__attribute__((format(PRINTF_STYLE, 3, 0))) static void append(Translator *t, Lines *lines, const char *format,
                                                               va_list arguments)
{
    char usual[USUAL_LINE];
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(usual, sizeof usual, format, again);
    va_end(again);
    clc_spend(t, length < 0 ? UINT64_MAX : (uint64_t)length);
    reserve(t, lines, (size_t)length);
    if ((size_t)length < sizeof usual)
        memcpy(lines->data + lines->size, usual, (size_t)length + 1);
    else
        vsnprintf(lines->data + lines->size, (size_t)length + 1, format, arguments);
    lines->size += (size_t)length;
}

const char *clc_format(Translator *t, const char *format, ...)
{
    Lines text = { 0 };
    va_list arguments;
    va_start(arguments, format);
    append(t, &text, format, arguments);
    va_end(arguments);
    return text.data;
}

void clc_print(Translator *t, Lines *lines, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    append(t, lines, format, arguments);
    va_end(arguments);
}

const char *clc_text(const Lines *lines)
{
    return lines->size ? lines->data : "";
}

static void repeat(Translator *t, Lines *lines, char character, size_t count)
{
    reserve(t, lines, count);
    memset(lines->data + lines->size, character, count);
    lines->size += count;
    lines->data[lines->size] = '\0';
}

void clc_line(Translator *t, const char *format, ...)
{
    if (t->in_constant)
        clc_refuse(t, "has a constant expression that OpenCL C can only write as a statement");
    repeat(t, &t->body, '\t', t->indent);
    va_list arguments;
    va_start(arguments, format);
    append(t, &t->body, format, arguments);
    va_end(arguments);
    repeat(t, &t->body, '\n', 1);
}

bool clc_is_new(Translator *t, const char *name)
{
    uint32_t hash = 0;
    for (const char *at = name; *at; at++)
        hash = hash * 31 + (unsigned char)*at;
    Name **bucket = &t->names[hash % NAME_BUCKETS];
    for (const Name *known = *bucket; known; known = known->next) {
        clc_spend(t, 1);
        if (strcmp(known->text, name) == 0)
            return false;
    }
    Name *added = CLC_NEW(t, Name, 1);
    *added = (Name){ name, *bucket };
    *bucket = added;
    return true;
}
