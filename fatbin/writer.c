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

typedef struct Section {
    const char *tag;
    uint32_t flags;
    Buffer bytes;
} Section;

/* In the order of the file. */
enum { DIRECTORY, KERNELS, PARAMETERS, CODE, SECTION_COUNT };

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

static KilnRequirements normalised(Arena *arena, const KilnTrait *given, size_t count)
{
    KilnTrait *traits = ARENA_ARRAY(arena, KilnTrait, count);
    for (size_t i = 0; i < count; i++) {
        traits[i] = given[i];
        traits[i].name = or_empty(traits[i].name);
    }
    return (KilnRequirements){ traits, trait_normalise(traits, count) };
}

static KilnStatus write_requirements(Writer *writer, Buffer *buffer, const KilnVariant *variant, KilnError *error)
{
    KilnRequirements all = normalised(writer->arena, variant->requirements, variant->requirement_count);
    const KilnTrait *traits = all.traits;
    size_t count = all.count;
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

/* ---- What each kernel requires ---- */

/* The value that a kernel has in place of one of its variant's requirements, or 0 if it has none. What every device has
 * is left as it is, so that most kernels share a set. */
static uint64_t own_value(KilnApi api, KilnRequirements own, const KilnTrait *trait, bool *differs)
{
    bool is_graded = trait_is_minimum(trait->kind) || trait->kind == KILN_TRAIT_SPIRV_VERSION;
    const KilnTrait *found = trait_find_at_least(
        own.traits, own.count, &(KilnTrait){ trait->kind, trait->name, is_graded ? 0 : trait->value });
    bool is_limit = trait->kind == KILN_TRAIT_LIMIT;
    *differs = !(found && found->value == trait->value) && !(is_limit && trait_is_universal(api, trait));
    return found && is_graded && !(is_limit && trait_is_universal(api, found)) ? found->value : 0;
}

static void write_set(Buffer *buffer, KilnApi api, KilnRequirements all, KilnRequirements own)
{
    Buffer changes = { .arena = buffer->arena };
    size_t count = 0;
    for (size_t i = 0, next = 0; i < all.count; i++) {
        bool differs;
        uint64_t value = own_value(api, own, &all.traits[i], &differs);
        if (!differs)
            continue;
        buffer_varint(&changes, i - next);
        buffer_varint(&changes, value);
        next = i + 1;
        count++;
    }
    buffer_varint(buffer, count);
    buffer_join(buffer, &changes);
}

static void write_text(Buffer *buffer, const char *text)
{
    buffer_varint(buffer, strlen(text));
    buffer_append(buffer, text, strlen(text));
}

/* Returns the number of requirements that a reader must make room for. */
static size_t write_kernel_requirements(Buffer *buffer, const KilnVariant *variant)
{
    Arena *arena = buffer->arena;
    KilnRequirements all = normalised(arena, variant->requirements, variant->requirement_count);
    Buffer sets = { .arena = arena }, numbers = sets, set = sets;
    Map set_numbers = { 0 };
    for (size_t i = 0; variant->kernel_requirements && i < variant->kernel_count; i++) {
        const KilnRequirements *own = &variant->kernel_requirements[i];
        set.size = 0;
        write_set(&set, variant->api, all, normalised(arena, own->traits, own->count));
        void **number = map_slot_bytes(arena, &set_numbers, set.data, set.size);
        if (!*number) {
            *number = (void *)(uintptr_t)set_numbers.count;
            buffer_join(&sets, &set);
        }
        buffer_varint(&numbers, (uintptr_t)*number - 1);
    }
    /* One set without a change says nothing. */
    uint32_t count = sets.size > 1 ? set_numbers.count : 0;
    buffer_varint(buffer, count);
    if (count) {
        buffer_join(buffer, &sets);
        buffer_join(buffer, &numbers);
    }
    buffer_varint(buffer, variant->omitted_count);
    for (size_t i = 0; i < variant->omitted_count; i++) {
        write_text(buffer, variant->omitted[i].name);
        write_text(buffer, variant->omitted[i].reason);
    }
    return count * (all.count + 1);
}

/* Leaves the section empty if no variant has anything to say in it. */
static KilnStatus write_kernel_section(const Writer *writer, const WriterInput *input, Buffer *section,
                                       KilnError *error)
{
    enum { SIZE_WITH_NOTHING = 2 };
    Buffer plain = { .arena = writer->arena };
    size_t trait_count = 0;
    for (size_t i = 0; i < input->variant_count; i++)
        trait_count += write_kernel_requirements(&plain, &input->variants[i].description);
    if (trait_count > FORMAT_MAX_KERNEL_REQUIREMENTS || plain.size > FORMAT_MAX_DIRECTORY_SIZE)
        return ERROR_SET(error, KILN_ERROR_UNSUPPORTED, "a bundle's kernels may have at most %d different requirements",
                         FORMAT_MAX_KERNEL_REQUIREMENTS);
    if (plain.size == SIZE_WITH_NOTHING * input->variant_count)
        return KILN_OK;
    return pack_deflate(&plain, buffer_span(&writer->strings), section) ? KILN_OK : ERROR_NO_MEMORY(error);
}

/* ---- Parameters ---- */

static void write_parameter(Buffer *buffer, const KilnParameter *parameter)
{
    write_text(buffer, parameter->name);
    write_text(buffer, parameter->type_name);
    write_text(buffer, parameter->value);
    buffer_varint(buffer, parameter->spec_id);
    buffer_varint(buffer, parameter->value_count);
    for (size_t i = 0; i < parameter->value_count; i++)
        write_text(buffer, parameter->values[i]);
}

/* Leaves the section empty if there are none. A reader that skipped listed values would select among them blindly. */
static KilnStatus write_parameter_section(const Writer *writer, const WriterInput *input, Section *section,
                                          KilnError *error)
{
    Buffer plain = { .arena = writer->arena };
    for (size_t i = 0; i < input->variant_count; i++) {
        const KilnVariant *variant = &input->variants[i].description;
        buffer_varint(&plain, variant->parameter_count);
        for (size_t j = 0; j < variant->parameter_count; j++) {
            write_parameter(&plain, variant->parameters[j]);
            section->flags |= variant->parameters[j]->value_count ? FORMAT_SECTION_REQUIRED : 0;
        }
        if (variant->parameter_count > FORMAT_MAX_PARAMETERS || plain.size > FORMAT_MAX_DIRECTORY_SIZE)
            return ERROR_SET(error, KILN_ERROR_UNSUPPORTED,
                             "a variant may have at most %d parameters, and a bundle %d MiB of them",
                             FORMAT_MAX_PARAMETERS, FORMAT_MAX_DIRECTORY_SIZE >> 20);
    }
    if (plain.size == input->variant_count)
        return KILN_OK;
    return pack_deflate(&plain, buffer_span(&writer->strings), &section->bytes) ? KILN_OK : ERROR_NO_MEMORY(error);
}

/* ---- The file ---- */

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

static bool is_written(const Section *section)
{
    return section->bytes.size || section->flags;
}

static void write_file(Buffer *file, const Section *sections)
{
    uint32_t count = 0;
    for (size_t i = 0; i < SECTION_COUNT; i++)
        count += is_written(&sections[i]);
    buffer_append(file, FORMAT_MAGIC, FORMAT_MAGIC_SIZE);
    buffer_fixed(file, FORMAT_VERSION, 2);
    buffer_fixed(file, 0, 2);
    buffer_fixed(file, count, 4);
    for (const Section *section = sections; section < sections + SECTION_COUNT; section++) {
        if (!is_written(section))
            continue;
        buffer_append(file, section->tag, FORMAT_TAG_SIZE);
        buffer_fixed(file, section->flags, 4);
        buffer_fixed(file, section->bytes.size, 8);
        buffer_fixed(file, checksum_from(&section->bytes, 0), FORMAT_CHECKSUM_SIZE);
    }
    buffer_fixed(file, checksum_from(file, 0), FORMAT_CHECKSUM_SIZE);
    for (size_t i = 0; i < SECTION_COUNT; i++)
        buffer_append(file, sections[i].bytes.data, sections[i].bytes.size);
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

    Section sections[SECTION_COUNT] = {
        [DIRECTORY] = { FORMAT_TAG_DIRECTORY, FORMAT_SECTION_REQUIRED, empty },
        [KERNELS] = { FORMAT_TAG_KERNELS, 0, empty },
        [PARAMETERS] = { FORMAT_TAG_PARAMETERS, 0, empty },
        [CODE] = { FORMAT_TAG_CODE, FORMAT_SECTION_REQUIRED, empty },
    };
    Buffer directory = empty, file = empty;
    buffer_varint(&directory, writer.strings.size);
    buffer_join(&directory, &writer.strings);
    buffer_cut(&directory);
    if (!write_blobs(&writer, &directory, &sections[CODE].bytes))
        return ERROR_NO_MEMORY(error);
    buffer_join(&directory, &records);
    if (directory.size > FORMAT_MAX_DIRECTORY_SIZE)
        return ERROR_SET(error, KILN_ERROR_UNSUPPORTED, "a bundle's descriptions and metadata may take at most %d MiB",
                         FORMAT_MAX_DIRECTORY_SIZE >> 20);
    if (!pack_deflate(&directory, (Span){ 0 }, &sections[DIRECTORY].bytes))
        return ERROR_NO_MEMORY(error);
    status = write_kernel_section(&writer, input, &sections[KERNELS].bytes, error);
    if (status == KILN_OK)
        status = write_parameter_section(&writer, input, &sections[PARAMETERS], error);
    if (status != KILN_OK)
        return status;
    write_file(&file, sections);
    *data = file.data;
    *size = file.size;
    return KILN_OK;
}
