/* What the files of vulkan_memory() share.
 *
 * Vulkan has no pointers to speak of, so memory is divided into regions, each of which becomes an array, and a pointer
 * is a region's tag and a byte offset. As a value and in memory it is two words, offset first; null is two zeros. Where
 * the kernel observes an address, the offset carries into the tag, so the two words are one number. With
 * addressing=physical they may instead be a device address, which no tag can be mistaken for. With 32-bit pointers,
 * what is in memory or in an integer is one word: see short_addresses.c. */
#ifndef KILN_VULKAN_MEMORY_H
#define KILN_VULKAN_MEMORY_H

#include "backend/ir/builder.h"

typedef enum RegionKind {
    REGION_PRIVATE,
    REGION_LOCAL,
    REGION_CONSTANT,
    REGION_PROGRAM, /* all the program's global variables */
    /* The kinds above are merged when a pointer may lead to several objects; these are not. */
    REGION_LOCAL_ARGUMENT,
    REGION_BUFFER,
    REGION_PUSH_CONSTANTS,
    REGION_PHYSICAL,
} RegionKind;

enum {
    MERGEABLE_KINDS = REGION_PROGRAM + 1,
    /* A tag is TAG_BASE + (kind << TAG_KIND_SHIFT) + (a number << TAG_NUMBER_SHIFT) + TAG_MIDDLE. No 48- or 57-bit
     * address has such a high word. The bits below the number take the carries of a pointer that strays. */
    TAG_BASE = 0x40000000,
    TAG_KIND_SHIFT = 27,
    TAG_NUMBER_SHIFT = 7,
    TAG_MIDDLE = 1 << (TAG_NUMBER_SHIFT - 1),
    /* An initialiser is one instruction, of at most 65,535 words, so a longer array is cut into rows. */
    LONGEST_ARRAY = 65532,
    ROW_SHIFT = 12,
};

typedef struct Region Region;
typedef Vec(Region *) Regions;

/* Each object starts as a region of its own. Merging makes one the `parent` of another; the fields after `base` then
 * count only in the root. */
struct Region {
    RegionKind kind;
    IrValue *object; /* NULL for the physical region */
    struct Region *parent;
    uint32_t base; /* of the object within the root */
    uint32_t tag;
    uint64_t size;
    bool seen;      /* its address is stored or converted */
    bool may_alias; /* a buffer that the host may give the tag of another such buffer, bound to the same range */
    bool used, written, has_volatile, has_long_atomic, mixed;
    const IrType *unit;   /* the element of its array; in a buffer each access has a view of its own instead */
    IrFunction *function; /* the only one that holds or uses it, or NULL */
    uint8_t *bytes;       /* its initial contents, or NULL */
    IrValues variables;
    const IrAnnotation *decorations;
    const void *listed_in;
    Regions *arguments;   /* if it is not mergeable: all such regions of its kernel */
    uint32_t short_start; /* if it is mergeable: the 32-bit address of its first byte */
};

/* offset = scaled * 2^shift + constant, where `scaled` may be NULL. Keeping the parts lets an index be had without
 * shifting up and down again. `packed`, if not NULL, is the pair of words that they are added to;
 * `chosen_tag` is a tag that is known only at run time. `whole` is the same address with its carries, if it has any. */
typedef struct Address {
    IrValue *packed, *scaled, *chosen_tag, *whole;
    uint32_t tag, shift;
    uint64_t constant; /* wider than an offset, which tells a negative one from one past 2 GiB */
} Address;

/* The note of each pointer. */
typedef struct Pointer {
    Region *only; /* the one object that it leads to, if there is one */
    bool many;
    Vec(struct Pointer *) flows_to;
    /* Pointers that lead to many objects, and flow into each other, form a class. These are kept in its root. */
    struct Pointer *parent;
    Regions objects;
    bool from_memory, merged;
    SpvStorageClass space;
    Address address;
} Pointer;

typedef struct Access {
    IrValue *inst; /* a load, a store or an atomic */
    Pointer *pointer;
    Regions regions; /* roots; the physical one comes last */
} Access;

typedef struct Memory {
    IrModule *module;
    const IrType *word, *pair;
    bool int8, int16, buffer8, buffer16;
    bool orders_global_memory; /* the kernel whose access is being lowered does */
    Regions objects;
    Region *physical;
    uint64_t short_end; /* of the 32-bit addresses that are fixed */
    Vec(Access) accesses;
} Memory;

/* points_to.c: makes the regions and notes, lists the accesses, and merges what must be. */
void memory_analyse(Memory *memory);
Region *region_root(Region *region);
/* What a pointer may lead to, as roots. */
Regions memory_regions_of(Memory *memory, Pointer *pointer);
/* The same, with each region whose tag it may have. */
Regions memory_tags_of(Memory *memory, Pointer *pointer);
/* Whether it comes from memory or an integer, and may lead to global memory. */
bool memory_may_be_foreign(Pointer *pointer);
bool memory_may_be_physical(const Memory *memory, Pointer *pointer);
bool memory_is_pointer(const IrValue *value);

/* foreign.c */
void memory_check_foreign(Memory *memory);

/* regions.c */
void memory_lay_out(Memory *memory);
/* Where an object starts. */
Address region_address(Region *object);
/* The element type in which an access is best made: a lane or a short vector of its type, or else an integer. */
const IrType *region_piece(const Memory *memory, const Region *region, const IrType *type, uint32_t align);
/* A pointer to element `index` of the region, seen as an array of `unit`. */
IrValue *region_element(Memory *memory, IrBuilder *b, Region *region, const IrType *unit, IrValue *index);
IrValue *region_word_count(Memory *memory, IrBuilder *b, Region *buffer);
void memory_decorate_buffers(Memory *memory);

/* pointers.c: turns every pointer into an Address or a pair of words. Accesses are left, with their old operand. */
void memory_lower_pointers(Memory *memory);
IrValue *address_offset(IrBuilder *b, const Address *address);
IrValue *address_tag(IrBuilder *b, const Address *address);
IrValue *address_has_tag(IrBuilder *b, const Address *address, const Region *region);
IrValue *address_pack(const Memory *memory, IrBuilder *b, const Address *address);

/* short_addresses.c */
void short_addresses_place(Memory *memory);
IrValue *short_address_of(Memory *memory, IrBuilder *b, Pointer *pointer);
/* The pair of words for `pointer`, whose address is `bits`. */
IrValue *short_address_expand(Memory *memory, IrBuilder *b, Pointer *pointer, IrValue *bits);

/* accesses.c */
void memory_lower_accesses(Memory *memory);
/* `inst` gives the alignment and volatility. */
IrValue *memory_load(Memory *memory, IrBuilder *b, Region *region, const Address *address, const IrType *type,
                     const IrValue *inst);
void memory_store(Memory *memory, IrBuilder *b, Region *region, const Address *address, IrValue *value,
                  const IrValue *inst);

/* The unit that holds a byte of a region, and the bit at which that byte starts in it, or NULL for bit 0. */
typedef struct Place {
    IrValue *pointer, *shift;
} Place;

/* `size` is that of the piece that starts at the byte, which is aligned to it. */
Place memory_place(Memory *memory, IrBuilder *b, Region *region, Address address, const IrType *unit, uint64_t size);
IrValue *place_extract(IrBuilder *b, const Place *place, IrValue *unit, const IrType *piece);
/* A piece, moved to its place in a unit that is otherwise zero. */
IrValue *place_widen(IrBuilder *b, const Place *place, IrValue *piece);
/* A unit with the piece replaced. */
IrValue *place_insert(IrBuilder *b, const Place *place, IrValue *unit, IrValue *piece);

/* atomics.c */
/* The unit that an atomic instruction would like. */
const IrType *atomic_unit(const Memory *memory, const Region *region, const IrValue *inst);
IrValue *atomic_lower(Memory *memory, IrBuilder *b, Region *region, const Address *address, const IrValue *inst);

static inline uint32_t trailing_zeros(uint64_t value)
{
    return (uint32_t)__builtin_ctzll(value);
}

static inline uint32_t memory_alignment(const IrValue *inst, const IrType *type)
{
    return inst->align ? inst->align : type->align;
}

static inline bool region_has_views(const Region *region)
{
    return region->kind == REGION_BUFFER || region->kind == REGION_PROGRAM || region->kind == REGION_PHYSICAL;
}

static inline bool region_is_local(const Region *region)
{
    return region->kind == REGION_LOCAL || region->kind == REGION_LOCAL_ARGUMENT;
}

static inline bool region_is_shared(const Region *region)
{
    return region_has_views(region) || region_is_local(region);
}

#endif
