/* Addresses of 32 bits, which have no room for both a tag and any offset.
 *
 * The regions whose addresses are seen lie one after another, as on a real 32-bit device. Those of a known size come
 * first. The kernel's arguments follow, at addresses that it works out from the lengths of its buffers. A margin on
 * each side keeps a pointer that strays a little with its region; a word in no region, such as null, has the tag 0. */
#include "backend/vulkan/memory.h"

enum {
    MARGIN = 1 << 16,
    LARGEST_LOCAL_ARGUMENT = 1 << 20, /* above the shared memory of any device */
    LARGEST_FIXED_END = 1 << 30,
};

/* A region's size, rounded up, with both margins. */
static uint64_t span_of(uint64_t size)
{
    return (size + 3 * (uint64_t)MARGIN - 1) / MARGIN * MARGIN;
}

void short_addresses_place(Memory *memory)
{
    memory->short_end = MARGIN;
    VEC_EACH(i, &memory->objects) {
        Region *region = memory->objects.items[i];
        if (!region->seen || region->parent || (int)region->kind >= MERGEABLE_KINDS)
            continue;
        region->short_start = (uint32_t)memory->short_end + MARGIN;
        memory->short_end += span_of(region->size);
        if (memory->short_end > LARGEST_FIXED_END)
            ir_error(memory->module, NULL, "the variables whose addresses are used do not fit in 32-bit pointers");
    }
}

static IrValue *build_span(Memory *memory, IrBuilder *b, Region *region)
{
    if (region->kind != REGION_BUFFER)
        return ir_u32(b->module,
                      (uint32_t)span_of(region->kind == REGION_LOCAL_ARGUMENT ? LARGEST_LOCAL_ARGUMENT : region->size));
    IrValue *size =
        ir_build_binary_int(b, SpvOpIMul, region_word_count(memory, b, region), (int64_t)memory->word->size);
    return ir_build_binary_int(b, SpvOpBitwiseAnd, ir_build_binary_int(b, SpvOpIAdd, size, 3 * MARGIN - 1), -MARGIN);
}

/* The address of a region's first byte. */
static IrValue *build_start(Memory *memory, IrBuilder *b, const Region *region)
{
    if (!region->arguments)
        return ir_u32(b->module, region->short_start);
    IrValue *start = ir_u32(b->module, (uint32_t)memory->short_end + MARGIN);
    for (Region **earlier = region->arguments->items; *earlier != region; earlier++)
        if ((*earlier)->seen)
            start = ir_build_binary(b, SpvOpIAdd, start, build_span(memory, b, *earlier));
    return start;
}

IrValue *short_address_of(Memory *memory, IrBuilder *b, Pointer *pointer)
{
    Regions regions = memory_tags_of(memory, pointer);
    IrValue *origin = ir_u32(b->module, 0);
    VEC_EACH(i, &regions) {
        const Region *region = regions.items[i];
        IrValue *start = build_start(memory, b, region);
        origin = ir_build_select(b, address_has_tag(b, &pointer->address, region), start, origin);
    }
    return ir_build_binary(b, SpvOpIAdd, address_offset(b, &pointer->address), origin);
}

IrValue *short_address_expand(Memory *memory, IrBuilder *b, Pointer *pointer, IrValue *bits)
{
    Regions regions = memory_regions_of(memory, pointer);
    IrValue *pair = IR_BUILD(b, SpvOpCompositeConstruct, memory->pair, bits, ir_u32(b->module, 0));
    VEC_EACH(i, &regions) {
        Region *region = regions.items[i];
        IrValue *within = ir_build_binary(b, SpvOpISub, bits, build_start(memory, b, region));
        IrValue *span = build_span(memory, b, region);
        IrValue *inside = ir_build_compare(b, SpvOpULessThan, ir_build_binary_int(b, SpvOpIAdd, within, MARGIN), span);
        IrValue *found = IR_BUILD(b, SpvOpCompositeConstruct, memory->pair, within, ir_u32(b->module, region->tag));
        pair = ir_build_select(b, inside, found, pair);
    }
    return pair;
}
