/* An open bundle, as the reader's own files see it. */
#ifndef KILN_FATBIN_BUNDLE_H
#define KILN_FATBIN_BUNDLE_H

#include <kiln/kiln.h>

#include "fatbin/format.h"
#include "util/error.h"
#include "util/names.h"

#define ERROR_DAMAGED(error, ...) ERROR_SET(error, KILN_ERROR_DAMAGED, "the bundle is damaged: " __VA_ARGS__)

/* A checksummed stretch of the file. */
typedef struct Extent {
    uint64_t offset, size;
    uint32_t checksum;
} Extent;

/* One piece of code, which several variants may share. */
typedef struct Blob {
    Extent stored;
    const struct Blob *base; /* what it is a patch against, or NULL */
    uint32_t depth;          /* how many bases lie under it */
    uint32_t encoding;
    uint32_t inflated_size, code_size, code_checksum;
} Blob;

typedef struct Variant {
    KilnVariant public; /* first, so that a pointer to it leads back here */
    const KilnBundle *bundle;
    const Blob *blob;
} Variant;

typedef struct Metadata {
    const char *key, *value;
} Metadata;

struct KilnBundle {
    int descriptor; /* or -1, and then the bytes are in memory */
    const uint8_t *memory;
    uint64_t size;
    struct Allocation *allocations;

    Extent sections[FORMAT_MAX_SECTIONS];
    uint32_t section_count;
    Span strings; /* also deflate's preset dictionary for every blob */
    Metadata *metadata;
    Blob *blobs;
    Variant *variants;
    uint32_t metadata_count, blob_count, variant_count;
};

static inline const Variant *bundle_variant(const KilnVariant *variant)
{
    return (const Variant *)variant;
}

/* Zeroed memory that lasts until the bundle is closed, or NULL. */
void *bundle_allocate(KilnBundle *bundle, size_t count, size_t size);

bool bundle_checksum_matches(const void *data, size_t size, uint32_t checksum);
/* Reads the extent, checks it, and inflates it to at most limit bytes from malloc, with a NUL after them. `what` names
 * the extent in messages. */
KilnStatus bundle_inflate(const KilnBundle *bundle, const Extent *extent, Span dictionary, size_t limit,
                          const char *what, uint8_t **data, size_t *size, KilnError *error);
KilnStatus bundle_read(const KilnBundle *bundle, uint64_t offset, void *data, size_t size, KilnError *error);

/* Fills in the bundle's descriptions from the inflated directory. */
KilnStatus directory_read(KilnBundle *bundle, Span directory, const Extent *code, KilnError *error);

/* Adds to the variants what the inflated KRNL section says. */
KilnStatus kernels_read(KilnBundle *bundle, Span section, KilnError *error);
/* The same for the PARM section. */
KilnStatus parameters_read(KilnBundle *bundle, Span section, KilnError *error);
/* The index of a kernel, searching from the one where it is likely to be; kernel_count if there is none. */
size_t kernels_find(const KilnVariant *variant, const char *name, size_t likely);

/* Whether this release can inflate the variant and knows what its code is. */
bool code_is_understood(const KilnVariant *variant);

/* Whether the device has every feature that rival's target names, and those go beyond variant's: building the source
 * there would then take rival's branch sooner than variant's. */
bool branch_is_nearer(const KilnVariant *rival, const KilnVariant *variant, const KilnProfile *profile);
/* Whether the variant's target has an unless= that names something which the device has. */
bool branch_bars(const KilnVariant *variant, const KilnProfile *profile);
/* Whether a host can pass the same arguments, in the same layout, to both. */
bool branch_has_same_arguments(const KilnKernel *first, const KilnKernel *second);

#endif
