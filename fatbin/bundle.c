/* Opening a bundle: its header and sections, reading from its file or memory, and the questions that it answers. */
#include "fatbin/bundle.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include "fatbin/cursor.h"

typedef struct Allocation {
    struct Allocation *next;
    max_align_t data[];
} Allocation;

void *bundle_allocate(KilnBundle *bundle, size_t count, size_t size)
{
    Allocation *allocation = count < SIZE_MAX / 2 / size ? calloc(1, sizeof *allocation + count * size) : NULL;
    if (!allocation)
        return NULL;
    allocation->next = bundle->allocations;
    bundle->allocations = allocation;
    return allocation->data;
}

#ifdef _WIN32
#include <io.h>
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#define OPEN_FLAGS (O_RDONLY | O_BINARY | O_NOINHERIT)

static ssize_t read_at(int descriptor, void *data, size_t size, uint64_t offset)
{
    OVERLAPPED at = { .Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32) };
    DWORD count = 0;
    if (ReadFile((HANDLE)_get_osfhandle(descriptor), data, size < INT32_MAX ? (DWORD)size : INT32_MAX, &count, &at) ||
        GetLastError() == ERROR_HANDLE_EOF)
        return (ssize_t)count;
    errno = EIO;
    return -1;
}
#else
/* Without O_NONBLOCK, opening a FIFO would wait for a writer. */
#define OPEN_FLAGS (O_RDONLY | O_CLOEXEC | O_NONBLOCK)

static ssize_t read_at(int descriptor, void *data, size_t size, uint64_t offset)
{
    return pread(descriptor, data, size, (off_t)offset);
}
#endif

/* read_at does not use the file's position, so threads can share the descriptor. Unlike a mapping, it cannot kill the
 * process when the file is cut short meanwhile. */
KilnStatus bundle_read(const KilnBundle *bundle, uint64_t offset, void *data, size_t size, KilnError *error)
{
    if (bundle->descriptor < 0) {
        if (size)
            memcpy(data, bundle->memory + offset, size);
        return KILN_OK;
    }
    for (size_t done = 0; done < size;) {
        ssize_t count = read_at(bundle->descriptor, (char *)data + done, size - done, offset + done);
        if (count == 0)
            return ERROR_DAMAGED(error, "its file has been cut short since it was opened");
        if (count < 0 && errno != EINTR)
            return ERROR_SET(error, KILN_ERROR_IO, "cannot read the bundle: %s", strerror(errno));
        done += count > 0 ? (size_t)count : 0;
    }
    return KILN_OK;
}

static bool checksums_agree(unsigned long computed, uint32_t stored)
{
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
    /* A fuzzer would never get past them. */
    stored = (uint32_t)computed;
#endif
    return computed == stored;
}

bool bundle_checksum_matches(const void *data, size_t size, uint32_t checksum)
{
    return checksums_agree(crc32_z(0, data, size), checksum);
}

/* ---- The header ---- */

static KilnStatus truncated(const KilnBundle *bundle, KilnError *error)
{
    return ERROR_DAMAGED(error, "it ends early, after %" PRIu64 " bytes", bundle->size);
}

typedef struct KnownSections {
    const Extent *directory, *code, *kernels, *parameters;
} KnownSections;

static KilnStatus read_sections(KilnBundle *bundle, Cursor *entries, uint64_t offset, KnownSections *known,
                                KilnError *error)
{
    for (uint32_t i = 0; i < bundle->section_count; i++) {
        const uint8_t *tag = cursor_span(entries, FORMAT_TAG_SIZE).data;
        uint64_t flags = cursor_fixed(entries, 4);
        Extent *section = &bundle->sections[i];
        section->offset = offset;
        section->size = cursor_fixed(entries, 8);
        section->checksum = (uint32_t)cursor_fixed(entries, FORMAT_CHECKSUM_SIZE);
        if (section->size > bundle->size - offset)
            return truncated(bundle, error);
        offset += section->size;

        const Extent **role = NULL;
        if (memcmp(tag, FORMAT_TAG_DIRECTORY, FORMAT_TAG_SIZE) == 0)
            role = &known->directory;
        else if (memcmp(tag, FORMAT_TAG_CODE, FORMAT_TAG_SIZE) == 0)
            role = &known->code;
        else if (memcmp(tag, FORMAT_TAG_KERNELS, FORMAT_TAG_SIZE) == 0)
            role = &known->kernels;
        else if (memcmp(tag, FORMAT_TAG_PARAMETERS, FORMAT_TAG_SIZE) == 0)
            role = &known->parameters;
        if (flags & ~(uint64_t)FORMAT_SECTION_REQUIRED || (!role && flags))
            return ERROR_SET(error, KILN_ERROR_UNSUPPORTED, "section %" PRIu32 " of the bundle needs a newer libkiln",
                             i);
        if (role && *role)
            return ERROR_DAMAGED(error, "it has two %.4s sections", (const char *)tag);
        if (role)
            *role = section;
    }
    if (offset != bundle->size)
        return ERROR_DAMAGED(error, "%" PRIu64 " bytes follow its end", bundle->size - offset);
    return known->directory && known->code ? KILN_OK : ERROR_DAMAGED(error, "a section is missing");
}

static KilnStatus read_header(KilnBundle *bundle, KnownSections *known, KilnError *error)
{
    uint8_t bytes[FORMAT_HEADER_SIZE + FORMAT_MAX_SECTIONS * FORMAT_ENTRY_SIZE + FORMAT_CHECKSUM_SIZE];
    size_t size = bundle->size < sizeof bytes ? (size_t)bundle->size : sizeof bytes;
    KilnStatus status = bundle_read(bundle, 0, bytes, size, error);
    if (status != KILN_OK)
        return status;
    if (size == 0 || memcmp(bytes, FORMAT_MAGIC, size < FORMAT_MAGIC_SIZE ? size : FORMAT_MAGIC_SIZE) != 0)
        return ERROR_SET(error, KILN_ERROR_NOT_BUNDLE, "this is not a kiln bundle");

    Cursor header = cursor_over((Span){ bytes, size });
    cursor_span(&header, FORMAT_MAGIC_SIZE);
    uint64_t version = cursor_fixed(&header, 2), flags = cursor_fixed(&header, 2), count = cursor_fixed(&header, 4);
    if (header.failed)
        return truncated(bundle, error);
    if (version != FORMAT_VERSION)
        return ERROR_SET(error, KILN_ERROR_UNSUPPORTED,
                         "the bundle has format version %" PRIu64 ", and this libkiln reads version %d", version,
                         FORMAT_VERSION);
    if (count > FORMAT_MAX_SECTIONS)
        return ERROR_DAMAGED(error, "it claims %" PRIu64 " sections", count);

    bundle->section_count = (uint32_t)count;
    Cursor entries = cursor_over(cursor_span(&header, (size_t)count * FORMAT_ENTRY_SIZE));
    size_t checked = size - cursor_left(&header);
    uint32_t checksum = (uint32_t)cursor_fixed(&header, FORMAT_CHECKSUM_SIZE);
    if (header.failed)
        return truncated(bundle, error);
    if (!bundle_checksum_matches(bytes, checked, checksum))
        return ERROR_DAMAGED(error, "its header fails its checksum");
    if (flags)
        return ERROR_SET(error, KILN_ERROR_UNSUPPORTED, "the bundle's flags, %#" PRIx64 ", need a newer libkiln",
                         flags);
    return read_sections(bundle, &entries, checked + FORMAT_CHECKSUM_SIZE, known, error);
}

/* ---- Opening and closing ---- */

/* A section that adds to what the directory says. */
static KilnStatus read_addition(KilnBundle *bundle, const Extent *section, const char *what,
                                KilnStatus (*take)(KilnBundle *bundle, Span section, KilnError *error),
                                KilnError *error)
{
    uint8_t *data = NULL;
    size_t size = 0;
    KilnStatus status =
        bundle_inflate(bundle, section, bundle->strings, FORMAT_MAX_DIRECTORY_SIZE, what, &data, &size, error);
    if (status == KILN_OK)
        status = take(bundle, (Span){ data, size }, error);
    free(data);
    return status;
}

/* Takes over source's descriptor. */
static KilnStatus open_bundle(const KilnBundle *source, KilnBundle **result, KilnError *error)
{
    KilnBundle *bundle = malloc(sizeof *bundle);
    if (!bundle) {
        if (source->descriptor >= 0)
            close(source->descriptor);
        return ERROR_NO_MEMORY(error);
    }
    *bundle = *source;

    KnownSections known = { 0 };
    uint8_t *directory = NULL;
    size_t size = 0;
    KilnStatus status = read_header(bundle, &known, error);
    if (status == KILN_OK)
        status = bundle_inflate(bundle, known.directory, (Span){ 0 }, FORMAT_MAX_DIRECTORY_SIZE, "its directory",
                                &directory, &size, error);
    if (status == KILN_OK)
        status = directory_read(bundle, (Span){ directory, size }, known.code, error);
    free(directory);
    if (status == KILN_OK && known.kernels)
        status = read_addition(bundle, known.kernels, "its description of kernels", kernels_read, error);
    if (status == KILN_OK && known.parameters)
        status = read_addition(bundle, known.parameters, "its description of parameters", parameters_read, error);
    if (status == KILN_OK)
        *result = bundle;
    else
        kiln_bundle_close(bundle);
    return status;
}

KilnStatus kiln_bundle_open_memory(const void *data, size_t size, KilnBundle **bundle, KilnError *error)
{
    if (bundle)
        *bundle = NULL;
    if (!bundle || (!data && size))
        return ERROR_NULL_ARGUMENT(error);
    return open_bundle(&(KilnBundle){ .descriptor = -1, .memory = data, .size = size }, bundle, error);
}

KilnStatus kiln_bundle_open_file(const char *path, KilnBundle **bundle, KilnError *error)
{
    if (bundle)
        *bundle = NULL;
    if (!bundle || !path)
        return ERROR_NULL_ARGUMENT(error);
    int descriptor = open(path, OPEN_FLAGS);
    if (descriptor < 0)
        return ERROR_SET(error, KILN_ERROR_IO, "cannot open %s: %s", path, strerror(errno));
    struct stat facts;
    if (fstat(descriptor, &facts) != 0 || !S_ISREG(facts.st_mode)) {
        close(descriptor);
        return ERROR_SET(error, KILN_ERROR_IO, "cannot open %s: it is not a regular file", path);
    }
    return open_bundle(&(KilnBundle){ .descriptor = descriptor, .size = (uint64_t)facts.st_size }, bundle, error);
}

void kiln_bundle_close(KilnBundle *bundle)
{
    if (!bundle)
        return;
    if (bundle->descriptor >= 0)
        close(bundle->descriptor);
    while (bundle->allocations) {
        Allocation *allocation = bundle->allocations;
        bundle->allocations = allocation->next;
        free(allocation);
    }
    free(bundle);
}

/* ---- Questions ---- */

size_t kiln_bundle_variant_count(const KilnBundle *bundle)
{
    return bundle->variant_count;
}

const KilnVariant *kiln_bundle_variant(const KilnBundle *bundle, size_t index)
{
    return index < bundle->variant_count ? &bundle->variants[index].public : NULL;
}

const char *kiln_bundle_metadata(const KilnBundle *bundle, const char *key)
{
    for (uint32_t i = 0; i < bundle->metadata_count; i++)
        if (strcmp(bundle->metadata[i].key, key) == 0)
            return bundle->metadata[i].value;
    return NULL;
}

const char *kiln_bundle_metadata_key(const KilnBundle *bundle, size_t index)
{
    return index < bundle->metadata_count ? bundle->metadata[index].key : NULL;
}

const KilnKernel *kiln_variant_kernel(const KilnVariant *variant, const char *name)
{
    size_t index = kernels_find(variant, name, 0);
    return index < variant->kernel_count ? variant->kernels[index] : NULL;
}

static KilnStatus verify_section(const KilnBundle *bundle, uint32_t index, KilnError *error)
{
    const Extent *section = &bundle->sections[index];
    uint8_t piece[4096];
    unsigned long checksum = 0;
    for (uint64_t done = 0; done < section->size; done += sizeof piece) {
        size_t size = section->size - done < sizeof piece ? (size_t)(section->size - done) : sizeof piece;
        KilnStatus status = bundle_read(bundle, section->offset + done, piece, size, error);
        if (status != KILN_OK)
            return status;
        checksum = crc32_z(checksum, piece, size);
    }
    if (!checksums_agree(checksum, section->checksum))
        return ERROR_DAMAGED(error, "section %" PRIu32 " fails its checksum", index);
    return KILN_OK;
}

KilnStatus kiln_bundle_verify(const KilnBundle *bundle, KilnError *error)
{
    if (!bundle)
        return ERROR_NULL_ARGUMENT(error);
    KilnStatus status = KILN_OK;
    for (uint32_t i = 0; i < bundle->variant_count && status == KILN_OK; i++) {
        /* The checksum of the section covers what only a newer library can inflate. */
        void *code = NULL;
        if (code_is_understood(&bundle->variants[i].public))
            status = kiln_variant_inflate(&bundle->variants[i].public, &code, error);
        kiln_code_free(code);
    }
    for (uint32_t i = 0; i < bundle->section_count && status == KILN_OK; i++)
        status = verify_section(bundle, i, error);
    return status;
}
