/* From a blob's stored bytes to its code: inflate, patch the base, decode, and check. No size that the bundle claims is
 * allocated until the data has borne it out. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

#include "fatbin/bundle.h"
#include "fatbin/cursor.h"
#include "fatbin/streams.h"

/* Bytes from malloc, with a NUL after them. */
typedef struct Owned {
    uint8_t *data;
    size_t size;
} Owned;

static KilnStatus run_inflate(z_stream *stream, size_t limit, Owned *output)
{
    enum { TYPICAL_RATIO = 4, LEAST_CAPACITY = 4096 };
    size_t capacity = stream->avail_in < limit / TYPICAL_RATIO ? (size_t)stream->avail_in * TYPICAL_RATIO : limit;
    for (capacity += LEAST_CAPACITY;; capacity *= 2) {
        if (capacity > limit)
            capacity = limit + 1;
        uint8_t *data = realloc(output->data, capacity + 1);
        if (!data)
            return KILN_ERROR_MEMORY;
        output->data = data;
        stream->next_out = data + output->size;
        stream->avail_out = (uInt)(capacity - output->size);
        int result = inflate(stream, Z_FINISH);
        output->size = capacity - stream->avail_out;
        data[output->size] = '\0';
        if (result == Z_MEM_ERROR)
            return KILN_ERROR_MEMORY;
        if (output->size > limit)
            return KILN_ERROR_DAMAGED;
        if (result == Z_STREAM_END)
            return stream->avail_in ? KILN_ERROR_DAMAGED : KILN_OK;
        if (result != Z_BUF_ERROR || stream->avail_out)
            return KILN_ERROR_DAMAGED;
    }
}

static KilnStatus inflate_span(Span stored, Span dictionary, size_t limit, Owned *output)
{
    z_stream stream = { .next_in = stored.data, .avail_in = (uInt)stored.size };
    if (inflateInit2(&stream, -MAX_WBITS) != Z_OK)
        return KILN_ERROR_MEMORY;
    KilnStatus status = KILN_ERROR_MEMORY;
    if (!dictionary.size || inflateSetDictionary(&stream, dictionary.data, (uInt)dictionary.size) == Z_OK)
        status = run_inflate(&stream, limit, output);
    inflateEnd(&stream);
    return status;
}

/* Gives a bare status its message. */
static KilnStatus explain(KilnStatus status, const char *what, KilnError *error)
{
    if (status == KILN_ERROR_MEMORY)
        return ERROR_NO_MEMORY(error);
    return status == KILN_OK ? KILN_OK : ERROR_DAMAGED(error, "%s does not unpack to the size that it claims", what);
}

KilnStatus bundle_inflate(const KilnBundle *bundle, const Extent *extent, Span dictionary, size_t limit,
                          const char *what, uint8_t **data, size_t *size, KilnError *error)
{
    if (extent->size > FORMAT_MAX_BLOB_SIZE)
        return ERROR_DAMAGED(error, "%s is too large", what);
    uint8_t *stored = malloc((size_t)extent->size + 1);
    if (!stored)
        return ERROR_NO_MEMORY(error);
    Owned output = { 0 };
    KilnStatus status = bundle_read(bundle, extent->offset, stored, (size_t)extent->size, error);
    if (status == KILN_OK && !bundle_checksum_matches(stored, (size_t)extent->size, extent->checksum))
        status = ERROR_DAMAGED(error, "%s fails its checksum", what);
    if (status == KILN_OK)
        status = explain(inflate_span((Span){ stored, (size_t)extent->size }, dictionary, limit, &output), what, error);
    free(stored);
    *data = output.data;
    *size = output.size;
    return status;
}

/* Returns the size that the patch makes, or SIZE_MAX if it is unsound. With no output, it only measures. */
static size_t run_patch(Span patch, Span base, uint8_t *output)
{
    Cursor steps = cursor_over(patch);
    Cursor literals = cursor_over(cursor_span(&steps, cursor_varint(&steps)));
    size_t size = 0;
    for (uint32_t from = 0; cursor_left(&steps) && size <= FORMAT_MAX_BLOB_SIZE;) {
        Span literal = cursor_span(&literals, cursor_varint(&steps));
        from += (uint32_t)literal.size + format_unzigzag(cursor_varint(&steps));
        if (from > base.size)
            return SIZE_MAX;
        uint32_t length = cursor_bounded(&steps, base.size - from);
        if (output) {
            memcpy(output + size, literal.data, literal.size);
            memcpy(output + size + literal.size, base.data + from, length);
        }
        size += literal.size + length;
        from += length;
    }
    return cursor_finished(&steps) && cursor_finished(&literals) && size <= FORMAT_MAX_BLOB_SIZE ? size : SIZE_MAX;
}

/* Replaces *packed. */
static KilnStatus apply_patch(Span patch, Owned *packed)
{
    Span base = { packed->data, packed->size };
    size_t size = run_patch(patch, base, NULL);
    if (size == SIZE_MAX)
        return KILN_ERROR_DAMAGED;
    uint8_t *data = malloc(size + 1);
    if (!data)
        return KILN_ERROR_MEMORY;
    run_patch(patch, base, data);
    data[size] = '\0';
    free(packed->data);
    *packed = (Owned){ data, size };
    return KILN_OK;
}

/* The blob in its encoding. The recursion is no deeper than FORMAT_MAX_DEPTH. The caller frees *packed in any case. */
static KilnStatus unpack(const KilnBundle *bundle, const Blob *blob, const char *what, Owned *packed, KilnError *error)
{
    Owned own = { 0 };
    KilnStatus status =
        bundle_inflate(bundle, &blob->stored, bundle->strings, blob->inflated_size, what, &own.data, &own.size, error);
    if (status == KILN_OK && own.size != blob->inflated_size)
        status = explain(KILN_ERROR_DAMAGED, what, error);
    if (!blob->base) {
        *packed = own;
        return status;
    }
    if (status == KILN_OK)
        status = unpack(bundle, blob->base, what, packed, error);
    if (status == KILN_OK)
        status = explain(apply_patch((Span){ own.data, own.size }, packed), what, error);
    free(own.data);
    return status;
}

/* Replaces *bytes with the code, as the format orders it. */
static KilnStatus decode(const Blob *blob, Owned *bytes)
{
    if (blob->encoding == FORMAT_ENCODING_STREAMS) {
        uint32_t *words;
        size_t count = blob->code_size / sizeof *words;
        KilnStatus status = streams_decode((Span){ bytes->data, bytes->size }, count, &words);
        if (status != KILN_OK)
            return status;
        format_order_words(words, count);
        free(bytes->data);
        *bytes = (Owned){ (uint8_t *)words, count * sizeof *words };
    }
    return bytes->size == blob->code_size ? KILN_OK : KILN_ERROR_DAMAGED;
}

bool code_is_understood(const KilnVariant *variant)
{
    return (variant->format == KILN_FORMAT_SPIRV || variant->format == KILN_FORMAT_SOURCE) &&
           bundle_variant(variant)->blob->encoding <= FORMAT_ENCODING_STREAMS;
}

KilnStatus kiln_variant_inflate(const KilnVariant *variant, void **code, KilnError *error)
{
    if (code)
        *code = NULL;
    if (!variant || !code)
        return ERROR_NULL_ARGUMENT(error);
    char what[48];
    snprintf(what, sizeof what, "the code of variant %zu", variant->index);
    if (!code_is_understood(variant))
        return ERROR_SET(error, KILN_ERROR_UNSUPPORTED, "%s needs a newer libkiln", what);

    const Blob *blob = bundle_variant(variant)->blob;
    Owned bytes = { 0 };
    KilnStatus status = unpack(bundle_variant(variant)->bundle, blob, what, &bytes, error);
    if (status == KILN_OK)
        status = explain(decode(blob, &bytes), what, error);
    if (status == KILN_OK && !bundle_checksum_matches(bytes.data, bytes.size, blob->code_checksum))
        status = ERROR_DAMAGED(error, "%s fails its checksum once unpacked", what);
    if (status != KILN_OK) {
        free(bytes.data);
        return status;
    }
    *code = bytes.data;
    if (variant->format == KILN_FORMAT_SPIRV)
        format_order_words(*code, bytes.size / sizeof(uint32_t));
    return KILN_OK;
}

void kiln_code_free(void *code)
{
    free(code);
}
