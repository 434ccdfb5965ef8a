/* Reads the directory: the strings, metadata, blobs, kernels and variants of a bundle. Every count is checked against
 * its limit, or the bytes that are left, before anything is allocated for it. */
#include <string.h>

#include "fatbin/bundle.h"
#include "fatbin/cursor.h"
#include "target/trait.h"

/* The fewest bytes in which each record can be written. */
enum { BLOB_BYTES = 13, KERNEL_BYTES = 11, ARGUMENT_BYTES = 7 };

typedef struct Reader {
    KilnBundle *bundle;
    Cursor cursor;
    bool out_of_memory;
    const char **strings;
    uint32_t string_count, strings_used;
    KilnKernel *kernels;
    uint32_t kernel_count;
} Reader;

/* If memory runs out, *count becomes 0. */
static void *allocate(Reader *reader, uint32_t *count, size_t size)
{
    void *items = bundle_allocate(reader->bundle, *count, size);
    if (!items) {
        reader->out_of_memory = true;
        *count = cursor_fail(&reader->cursor);
    }
    return items;
}

static void read_strings(Reader *reader)
{
    Span table = cursor_span(&reader->cursor, cursor_varint(&reader->cursor));
    uint32_t size = table.size && table.data[table.size - 1] ? cursor_fail(&reader->cursor) : (uint32_t)table.size;
    char *copy = allocate(reader, &size, 1);
    if (size)
        memcpy(copy, table.data, size);
    reader->bundle->strings = (Span){ (const uint8_t *)copy, size };

    for (uint32_t i = 0; i < size; i++)
        reader->string_count += copy[i] == '\0';
    reader->strings = allocate(reader, &reader->string_count, sizeof *reader->strings);
    for (uint32_t i = 0; i < reader->string_count; i++) {
        reader->strings[i] = copy;
        copy += strlen(copy) + 1;
    }
}

/* 0 is the first string not yet used, and any other number counts the strings from 1. */
static const char *read_string(Reader *reader)
{
    uint32_t number = cursor_varint(&reader->cursor);
    if (number == 0 && reader->strings_used < reader->string_count)
        number = ++reader->strings_used;
    if (number > 0 && number <= reader->strings_used)
        return reader->strings[number - 1];
    cursor_fail(&reader->cursor);
    return "";
}

static void read_metadata(Reader *reader)
{
    KilnBundle *bundle = reader->bundle;
    bundle->metadata_count = cursor_bounded(&reader->cursor, FORMAT_MAX_METADATA);
    bundle->metadata = allocate(reader, &bundle->metadata_count, sizeof *bundle->metadata);
    for (uint32_t i = 0; i < bundle->metadata_count; i++) {
        bundle->metadata[i].key = read_string(reader);
        bundle->metadata[i].value = read_string(reader);
    }
}

static void read_blobs(Reader *reader, const Extent *code)
{
    KilnBundle *bundle = reader->bundle;
    Cursor *cursor = &reader->cursor;
    bundle->blob_count = cursor_count(cursor, BLOB_BYTES);
    bundle->blobs = allocate(reader, &bundle->blob_count, sizeof *bundle->blobs);
    uint64_t used = 0;
    for (uint32_t i = 0; i < bundle->blob_count; i++) {
        Blob *blob = &bundle->blobs[i];
        blob->encoding = cursor_varint(cursor);
        uint32_t distance = cursor_bounded(cursor, i);
        blob->base = distance ? blob - distance : NULL;
        blob->depth = distance ? blob->base->depth + 1 : 0;
        blob->stored.offset = code->offset + used;
        blob->stored.size = cursor_bounded(cursor, FORMAT_MAX_BLOB_SIZE);
        blob->inflated_size = cursor_bounded(cursor, FORMAT_MAX_BLOB_SIZE);
        blob->code_size = cursor_bounded(cursor, FORMAT_MAX_CODE_SIZE);
        blob->stored.checksum = (uint32_t)cursor_fixed(cursor, FORMAT_CHECKSUM_SIZE);
        blob->code_checksum = (uint32_t)cursor_fixed(cursor, FORMAT_CHECKSUM_SIZE);
        used += blob->stored.size;
        if (blob->depth > FORMAT_MAX_DEPTH)
            cursor_fail(cursor);
    }
    if (used != code->size)
        cursor_fail(cursor);
}

static void read_arguments(Reader *reader, KilnKernel *kernel)
{
    uint32_t count = cursor_count(&reader->cursor, ARGUMENT_BYTES);
    KilnArgument *arguments = allocate(reader, &count, sizeof *arguments);
    const KilnArgument **pointers = allocate(reader, &count, sizeof *pointers);
    for (uint32_t i = 0; i < count; i++) {
        KilnArgument *argument = &arguments[i];
        argument->name = read_string(reader);
        argument->type_name = read_string(reader);
        argument->base_type_name = read_string(reader);
        argument->access = read_string(reader);
        argument->qualifiers = read_string(reader);
        argument->kind = (KilnArgumentKind)cursor_bounded(&reader->cursor, UINT8_MAX);
        argument->size = cursor_varint(&reader->cursor);
        pointers[i] = argument;
    }
    kernel->arguments = pointers;
    kernel->argument_count = count;
}

static void read_kernels(Reader *reader)
{
    Cursor *cursor = &reader->cursor;
    reader->kernel_count = cursor_count(cursor, KERNEL_BYTES);
    reader->kernels = allocate(reader, &reader->kernel_count, sizeof *reader->kernels);
    for (uint32_t i = 0; i < reader->kernel_count && !cursor->failed; i++) {
        KilnKernel *kernel = &reader->kernels[i];
        kernel->name = read_string(reader);
        kernel->attributes = read_string(reader);
        uint32_t flags = cursor_varint(cursor);
        kernel->uniform_work_groups = flags & FORMAT_KERNEL_UNIFORM;
        kernel->layout_digest = flags >> FORMAT_KERNEL_LAYOUT_SHIFT;
        for (unsigned axis = 0; axis < 3; axis++)
            kernel->required_size[axis] = cursor_varint(cursor);
        for (unsigned axis = 0; axis < 3; axis++)
            kernel->size_hint[axis] = cursor_varint(cursor);
        kernel->required_subgroup_size = cursor_varint(cursor);
        read_arguments(reader, kernel);
    }
}

/* They must be in order, which selection relies on. */
static void read_requirements(Reader *reader, KilnVariant *variant)
{
    uint32_t count = cursor_bounded(&reader->cursor, TRAIT_MAX_REQUIREMENTS);
    KilnTrait *traits = allocate(reader, &count, sizeof *traits);
    for (uint32_t i = 0; i < count; i++) {
        traits[i].kind = cursor_varint(&reader->cursor);
        traits[i].name = read_string(reader);
        traits[i].value = cursor_varint64(&reader->cursor);
        if (i > 0 && trait_compare(&traits[i - 1], &traits[i]) >= 0)
            cursor_fail(&reader->cursor);
    }
    variant->requirements = traits;
    variant->requirement_count = count;
}

static void read_kernel_list(Reader *reader, KilnVariant *variant)
{
    uint32_t count = cursor_count(&reader->cursor, 1);
    const KilnKernel **kernels = allocate(reader, &count, sizeof *kernels);
    for (uint32_t i = 0, index = 0; i < count; i++, index++) {
        index += format_unzigzag(cursor_varint(&reader->cursor));
        if (index < reader->kernel_count)
            kernels[i] = &reader->kernels[index];
        else
            cursor_fail(&reader->cursor);
    }
    variant->kernels = kernels;
    variant->kernel_count = count;
}

static void read_variant(Reader *reader, Variant *whole)
{
    Cursor *cursor = &reader->cursor;
    KilnVariant *variant = &whole->public;
    variant->api = (KilnApi)cursor_bounded(cursor, UINT8_MAX);
    variant->format = (KilnFormat)cursor_bounded(cursor, UINT8_MAX);
    uint32_t flags = cursor_varint(cursor);
    variant->library = flags & FORMAT_VARIANT_LIBRARY;
    variant->unvalidated = flags & FORMAT_VARIANT_UNVALIDATED;
    variant->big_endian = flags & FORMAT_VARIANT_BIG_ENDIAN;
    uint32_t blob = cursor_varint(cursor);
    if (blob >= reader->bundle->blob_count) {
        cursor_fail(cursor);
        return;
    }
    whole->blob = &reader->bundle->blobs[blob];
    variant->code_size = whole->blob->code_size;
    if (variant->format == KILN_FORMAT_SPIRV && variant->code_size % sizeof(uint32_t))
        cursor_fail(cursor);
    variant->target = read_string(reader);
    variant->producer = read_string(reader);
    variant->build_options = read_string(reader);
    variant->driver_options = read_string(reader);
    read_requirements(reader, variant);
    read_kernel_list(reader, variant);
}

static void read_variants(Reader *reader)
{
    KilnBundle *bundle = reader->bundle;
    bundle->variant_count = cursor_bounded(&reader->cursor, FORMAT_MAX_VARIANTS);
    bundle->variants = allocate(reader, &bundle->variant_count, sizeof *bundle->variants);
    for (uint32_t i = 0; i < bundle->variant_count && !reader->cursor.failed; i++) {
        bundle->variants[i] = (Variant){ .public.index = i, .bundle = bundle };
        read_variant(reader, &bundle->variants[i]);
    }
}

KilnStatus directory_read(KilnBundle *bundle, Span directory, const Extent *code, KilnError *error)
{
    Reader reader = { .bundle = bundle, .cursor = cursor_over(directory) };
    read_strings(&reader);
    read_blobs(&reader, code);
    read_metadata(&reader);
    read_kernels(&reader);
    read_variants(&reader);
    if (reader.out_of_memory)
        return ERROR_NO_MEMORY(error);
    return cursor_finished(&reader.cursor) ? KILN_OK : ERROR_DAMAGED(error, "its directory contradicts itself");
}
