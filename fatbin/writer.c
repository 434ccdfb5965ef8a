/* Writes a bundle: the directory, the blobs, and the header before them. */
#include "fatbin/writer.h"

#include <string.h>
#include <zlib.h>

#include "fatbin/pack.h"
#include "target/trait.h"
#include "util/error.h"

typedef struct Writer {
    Arena *arena;
    Buffer strings;
    Map string_numbers; /* counting from 1 */
    Map kernel_numbers; /* the same, by all that a kernel's record says */
    uint32_t string_count;
    Vec(const KilnKernel *) kernels;
    PackedBlobs blobs;
} Writer;

/* With no writer, the text itself is written: that makes a record into a key. */
static void write_string(Writer *writer, Buffer *buffer, const char *text)
{
    text = or_empty(text);
    size_t size = strlen(text) + 1;
    if (!writer) {
        buffer_append(buffer, text, size);
        return;
    }
    void **number = map_slot_bytes(writer->arena, &writer->string_numbers, text, size);
    buffer_varint(buffer, (uintptr_t)*number);
    if (!*number) {
        *number = (void *)(uintptr_t)++writer->string_count;
        buffer_append(&writer->strings, text, size);
    }
}

static KilnStatus write_metadata(Writer *writer, Buffer *buffer, const WriterInput *input, KilnError *error)
{
    Map last = { 0 };
    size_t count = 0;
    for (size_t i = 0; i < input->metadata_count; i++) {
        const char *key = input->metadata[i].key;
        void **entry = map_slot_bytes(writer->arena, &last, key, strlen(key));
        count += !*entry;
        *entry = (void *)&input->metadata[i];
    }
    if (count > FORMAT_MAX_METADATA)
        return ERROR_SET(error, KILN_ERROR_UNSUPPORTED, "a bundle may have at most %d metadata keys",
                         FORMAT_MAX_METADATA);
    buffer_varint(buffer, count);
    for (size_t i = 0; i < input->metadata_count; i++) {
        const WriterMetadata *entry = &input->metadata[i];
        if (map_get_bytes(&last, entry->key, strlen(entry->key)) == entry) {
            write_string(writer, buffer, entry->key);
            write_string(writer, buffer, entry->value);
        }
    }
    return KILN_OK;
}

static void write_kernel(Writer *writer, Buffer *buffer, const KilnKernel *kernel)
{
    write_string(writer, buffer, kernel->name);
    write_string(writer, buffer, kernel->attributes);
    buffer_varint(buffer, (kernel->uniform_work_groups ? FORMAT_KERNEL_UNIFORM : 0) |
                              kernel->layout_digest << FORMAT_KERNEL_LAYOUT_SHIFT);
    for (unsigned axis = 0; axis < 3; axis++)
        buffer_varint(buffer, kernel->required_size[axis]);
    for (unsigned axis = 0; axis < 3; axis++)
        buffer_varint(buffer, kernel->size_hint[axis]);
    buffer_varint(buffer, kernel->required_subgroup_size);
    buffer_varint(buffer, kernel->argument_count);
    for (size_t i = 0; i < kernel->argument_count; i++) {
        const KilnArgument *argument = kernel->arguments[i];
        write_string(writer, buffer, argument->name);
        write_string(writer, buffer, argument->type_name);
        write_string(writer, buffer, argument->base_type_name);
        write_string(writer, buffer, argument->access);
        write_string(writer, buffer, argument->qualifiers);
        buffer_varint(buffer, argument->kind);
        buffer_varint(buffer, argument->size);
    }
}

/* The kernel's place in the table, to which it is added unless an equal one is there. */
static uint32_t kernel_index(Writer *writer, const KilnKernel *kernel, Buffer *key)
{
    key->size = 0;
    write_kernel(NULL, key, kernel);
    void **number = map_slot_bytes(writer->arena, &writer->kernel_numbers, key->data, key->size);
    if (!*number) {
        VEC_PUSH(writer->arena, &writer->kernels, kernel);
        *number = (void *)(uintptr_t)writer->kernels.count;
    }
    return (uint32_t)(uintptr_t)*number - 1;
}

/* Writes the table of kernels, and returns each variant's list of them. */
static Buffer *write_kernels(Writer *writer, Buffer *buffer, const WriterInput *input)
{
    Buffer *lists = ARENA_ARRAY(writer->arena, Buffer, input->variant_count);
    Buffer key = { .arena = writer->arena };
    for (size_t i = 0; i < input->variant_count; i++) {
        const KilnVariant *variant = &input->variants[i].description;
        lists[i].arena = writer->arena;
        buffer_varint(&lists[i], variant->kernel_count);
        for (uint32_t j = 0, expected = 0; j < variant->kernel_count; j++) {
            uint32_t index = kernel_index(writer, variant->kernels[j], &key);
            buffer_varint(&lists[i], format_zigzag(index - expected));
            expected = index + 1;
        }
    }
    buffer_varint(buffer, writer->kernels.count);
    VEC_EACH(i, &writer->kernels)
        write_kernel(writer, buffer, writer->kernels.items[i]);
    return lists;
}

static KilnStatus write_requirements(Writer *writer, Buffer *buffer, const KilnVariant *variant, KilnError *error)
{
    KilnTrait *traits = ARENA_ARRAY(writer->arena, KilnTrait, variant->requirement_count);
    for (size_t i = 0; i < variant->requirement_count; i++) {
        traits[i] = variant->requirements[i];
        traits[i].name = or_empty(traits[i].name);
    }
    size_t count = trait_normalise(traits, variant->requirement_count);
    if (count > TRAIT_MAX_REQUIREMENTS)
        return ERROR_SET(error, KILN_ERROR_UNSUPPORTED, "a variant may have at most %d requirements",
                         TRAIT_MAX_REQUIREMENTS);
    buffer_varint(buffer, count);
    for (size_t i = 0; i < count; i++) {
        buffer_varint(buffer, traits[i].kind);
        write_string(writer, buffer, traits[i].name);
        buffer_varint(buffer, traits[i].value);
    }
    return KILN_OK;
}

/* All but its list of kernels. */
static KilnStatus write_variant(Writer *writer, Buffer *buffer, const WriterVariant *input, KilnError *error)
{
    const KilnVariant *variant = &input->description;
    if (variant->code_size > FORMAT_MAX_CODE_SIZE)
        return ERROR_SET(error, KILN_ERROR_UNSUPPORTED, "a variant may have at most %d MiB of code",
                         FORMAT_MAX_CODE_SIZE >> 20);
    if (variant->format == KILN_FORMAT_SPIRV && variant->code_size % sizeof(uint32_t))
        return ERROR_SET(error, KILN_ERROR_ARGUMENT, "SPIR-V must be whole words");
    buffer_varint(buffer, variant->api);
    buffer_varint(buffer, variant->format);
    buffer_varint(buffer, (variant->library ? FORMAT_VARIANT_LIBRARY : 0) |
                              (variant->unvalidated ? FORMAT_VARIANT_UNVALIDATED : 0) |
                              (variant->big_endian ? FORMAT_VARIANT_BIG_ENDIAN : 0));
    buffer_varint(buffer,
                  pack_add(writer->arena, &writer->blobs, variant->format, (Span){ input->code, variant->code_size }));
    write_string(writer, buffer, variant->target);
    write_string(writer, buffer, variant->producer);
    write_string(writer, buffer, variant->build_options);
    write_string(writer, buffer, variant->driver_options);
    return write_requirements(writer, buffer, variant, error);
}

static uint32_t checksum_from(const Buffer *buffer, size_t start)
{
    return start < buffer->size ? (uint32_t)crc32_z(0, buffer->data + start, buffer->size - start) : 0;
}

/* The strings are the dictionary, so they must be complete by now. */
static bool write_blobs(const Writer *writer, Buffer *records, Buffer *code)
{
    buffer_varint(records, writer->blobs.count);
    VEC_EACH(i, &writer->blobs) {
        const PackedBlob *blob = writer->blobs.items[i];
        size_t start = code->size;
        if (!pack_deflate(&blob->payload, buffer_span(&writer->strings), code))
            return false;
        buffer_varint(records, blob->encoding);
        buffer_varint(records, blob->base_distance);
        buffer_varint(records, code->size - start);
        buffer_varint(records, blob->payload.size);
        buffer_varint(records, blob->code.size);
        buffer_fixed(records, checksum_from(code, start), FORMAT_CHECKSUM_SIZE);
        buffer_fixed(records, blob->code_checksum, FORMAT_CHECKSUM_SIZE);
    }
    return true;
}

static void write_entry(Buffer *file, const char *tag, const Buffer *section)
{
    buffer_append(file, tag, FORMAT_TAG_SIZE);
    buffer_fixed(file, FORMAT_SECTION_REQUIRED, 4);
    buffer_fixed(file, section->size, 8);
    buffer_fixed(file, checksum_from(section, 0), FORMAT_CHECKSUM_SIZE);
}

static void write_file(Buffer *file, const Buffer *directory, const Buffer *code)
{
    enum { SECTION_COUNT = 2 };
    buffer_append(file, FORMAT_MAGIC, FORMAT_MAGIC_SIZE);
    buffer_fixed(file, FORMAT_VERSION, 2);
    buffer_fixed(file, 0, 2);
    buffer_fixed(file, SECTION_COUNT, 4);
    write_entry(file, FORMAT_TAG_DIRECTORY, directory);
    write_entry(file, FORMAT_TAG_CODE, code);
    buffer_fixed(file, checksum_from(file, 0), FORMAT_CHECKSUM_SIZE);
    buffer_append(file, directory->data, directory->size);
    buffer_append(file, code->data, code->size);
}

KilnStatus writer_write(Arena *arena, const WriterInput *input, const void **data, size_t *size, KilnError *error)
{
    if (input->variant_count > FORMAT_MAX_VARIANTS)
        return ERROR_SET(error, KILN_ERROR_UNSUPPORTED, "a bundle may have at most %d variants", FORMAT_MAX_VARIANTS);
    const Buffer empty = { .arena = arena };
    Writer writer = { .arena = arena, .strings = empty };

    /* Strings are numbered as they are first used, so the records are made in the order that a reader meets them. */
    Buffer records = empty;
    KilnStatus status = write_metadata(&writer, &records, input, error);
    if (status != KILN_OK)
        return status;
    const Buffer *kernel_lists = write_kernels(&writer, &records, input);
    buffer_varint(&records, input->variant_count);
    for (size_t i = 0; i < input->variant_count; i++) {
        status = write_variant(&writer, &records, &input->variants[i], error);
        if (status != KILN_OK)
            return status;
        buffer_join(&records, &kernel_lists[i]);
    }

    Buffer directory = empty, deflated = empty, code = empty, file = empty;
    buffer_varint(&directory, writer.strings.size);
    buffer_join(&directory, &writer.strings);
    buffer_cut(&directory);
    if (!write_blobs(&writer, &directory, &code))
        return ERROR_NO_MEMORY(error);
    buffer_join(&directory, &records);
    if (directory.size > FORMAT_MAX_DIRECTORY_SIZE)
        return ERROR_SET(error, KILN_ERROR_UNSUPPORTED, "a bundle's descriptions and metadata may take at most %d MiB",
                         FORMAT_MAX_DIRECTORY_SIZE >> 20);
    if (!pack_deflate(&directory, (Span){ 0 }, &deflated))
        return ERROR_NO_MEMORY(error);
    write_file(&file, &deflated, &code);
    *data = file.data;
    *size = file.size;
    return KILN_OK;
}
