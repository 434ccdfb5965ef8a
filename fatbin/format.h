/* The numbers of the bundle format, which docs/format.md defines. None of them may ever change. */
#ifndef KILN_FATBIN_FORMAT_H
#define KILN_FATBIN_FORMAT_H

#include <stddef.h>
#include <stdint.h>

#define FORMAT_MAGIC "\x89KFB\r\n\x1a\n"
#define FORMAT_TAG_DIRECTORY "DIRS"
#define FORMAT_TAG_CODE "CODE"
#define FORMAT_TAG_KERNELS "KRNL"
#define FORMAT_TAG_PARAMETERS "PARM"

enum {
    FORMAT_VERSION = 1,

    /* The header is followed by an entry for each section, and then by the checksum of all that. */
    FORMAT_MAGIC_SIZE = 8,
    FORMAT_TAG_SIZE = 4,
    FORMAT_HEADER_SIZE = 16,
    FORMAT_ENTRY_SIZE = 20,
    FORMAT_CHECKSUM_SIZE = 4,

    FORMAT_SECTION_REQUIRED = 1, /* a reader that does not know the section must refuse the bundle */

    FORMAT_VARIANT_LIBRARY = 1,
    FORMAT_VARIANT_UNVALIDATED = 2,
    FORMAT_VARIANT_BIG_ENDIAN = 4,
    FORMAT_KERNEL_UNIFORM = 1,
    FORMAT_KERNEL_LAYOUT_SHIFT = 8,

    FORMAT_ENCODING_PLAIN = 0,
    FORMAT_ENCODING_STREAMS = 1,

    FORMAT_MAX_SECTIONS = 64,
    FORMAT_MAX_METADATA = 4096,
    FORMAT_MAX_VARIANTS = 1024,
    FORMAT_MAX_PARAMETERS = 1024,             /* of a variant */
    FORMAT_MAX_KERNEL_REQUIREMENTS = 1 << 20, /* in all the sets of KRNL */
    FORMAT_MAX_DEPTH = 3,                     /* of a blob's chain of bases */
    FORMAT_MAX_DIRECTORY_SIZE = 16 << 20,
    FORMAT_MAX_CODE_SIZE = 256 << 20,
    FORMAT_MAX_BLOB_SIZE = 512 << 20, /* at any stage before the last */
};

typedef struct Span {
    const uint8_t *data;
    size_t size;
} Span;

/* Callers may pass NULL for a string that a bundle or a profile holds as empty. */
static inline const char *or_empty(const char *text)
{
    return text ? text : "";
}

/* Signed numbers are stored as 0, -1, 1, -2, ... */
static inline uint32_t format_zigzag(uint32_t difference)
{
    return difference << 1 ^ (0U - (difference >> 31));
}

static inline uint32_t format_unzigzag(uint32_t stored)
{
    return stored >> 1 ^ (0U - (stored & 1));
}

static inline void format_swap_words(uint32_t *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        words[i] = __builtin_bswap32(words[i]);
}

/* Converts between the host's words and the format's, which are little-endian. */
static inline void format_order_words(uint32_t *words, size_t count)
{
    if (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)
        format_swap_words(words, count);
}

#endif
