/* Finds what two blobs share. Similar variants differ in scattered bytes, so the place just after the last copy is
 * tried first, and a short match will do there; anywhere else it must be long enough to pay for its offset. */
#include "fatbin/delta.h"

#include <string.h>

enum { KEY_SIZE = 8, MAX_TRIES = 8, MIN_MATCH_IN_PLACE = 6, MIN_MATCH = 12 };

typedef struct Matcher {
    Span base, target;
    uint32_t *heads, *chain; /* positions in base, + 1, by the hash of the bytes there */
    unsigned hash_bits;
} Matcher;

typedef struct Match {
    size_t from, length;
} Match;

static uint32_t hash_at(const Matcher *matcher, const uint8_t *bytes)
{
    uint64_t key;
    memcpy(&key, bytes, KEY_SIZE);
    if (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)
        key = __builtin_bswap64(key);
    return (uint32_t)(key * UINT64_C(0x9E3779B97F4A7C15) >> (64 - matcher->hash_bits));
}

static void index_base(Arena *scratch, Matcher *matcher)
{
    for (matcher->hash_bits = 8; matcher->base.size >> matcher->hash_bits > 1;)
        matcher->hash_bits++;
    matcher->heads = ARENA_ARRAY(scratch, uint32_t, (size_t)1 << matcher->hash_bits);
    matcher->chain = ARENA_ARRAY(scratch, uint32_t, matcher->base.size);
    /* Backwards, so that the start of a run, which matches longest, is tried first. */
    for (size_t end = matcher->base.size; end >= KEY_SIZE; end--) {
        uint32_t *head = &matcher->heads[hash_at(matcher, matcher->base.data + end - KEY_SIZE)];
        matcher->chain[end - KEY_SIZE] = *head;
        *head = (uint32_t)(end - KEY_SIZE + 1);
    }
}

static Match match_at(const Matcher *matcher, size_t from, size_t position)
{
    size_t length = 0;
    while (from + length < matcher->base.size && position + length < matcher->target.size &&
           matcher->base.data[from + length] == matcher->target.data[position + length])
        length++;
    return (Match){ from, length };
}

/* Its length is 0 if none is worth while. */
static Match best_match(const Matcher *matcher, size_t position, size_t expected)
{
    Match best = match_at(matcher, expected, position);
    size_t needed = best.length + MIN_MATCH - MIN_MATCH_IN_PLACE;
    if (best.length < MIN_MATCH_IN_PLACE) {
        best.length = 0;
        needed = MIN_MATCH;
    }
    if (position + KEY_SIZE > matcher->target.size)
        return best;
    uint32_t link = matcher->heads[hash_at(matcher, matcher->target.data + position)];
    for (unsigned tries = 0; link && tries < MAX_TRIES; tries++, link = matcher->chain[link - 1]) {
        Match match = match_at(matcher, link - 1, position);
        if (match.length >= needed) {
            best = match;
            needed = match.length + 1;
        }
    }
    return best;
}

typedef struct PatchWriter {
    const Buffer *target;
    Buffer steps, literals;
    size_t written;  /* how much of the target the steps make so far */
    size_t base_end; /* where the last copy ended */
    uint32_t next_cut;
} PatchWriter;

/* Where a copy at this position is expected to come from: as if the bytes since the last had replaced as many. */
static size_t expected_source(const PatchWriter *writer, size_t position)
{
    return writer->base_end + position - writer->written;
}

static void write_step(PatchWriter *writer, size_t position, Match match)
{
    const Buffer *target = writer->target;
    for (; writer->next_cut < target->cuts.count && target->cuts.items[writer->next_cut] <= position;
         writer->next_cut++) {
        size_t cut = target->cuts.items[writer->next_cut];
        VEC_PUSH(writer->literals.arena, &writer->literals.cuts,
                 writer->literals.size + (cut > writer->written ? cut - writer->written : 0));
    }
    buffer_append(&writer->literals, target->data + writer->written, position - writer->written);
    buffer_varint(&writer->steps, position - writer->written);
    buffer_varint(&writer->steps, format_zigzag((uint32_t)(match.from - expected_source(writer, position))));
    buffer_varint(&writer->steps, match.length);
    writer->written = position + match.length;
    writer->base_end = match.from + match.length;
}

void delta_encode(Arena *scratch, Span base, const Buffer *target, Buffer *patch)
{
    Matcher matcher = { .base = base, .target = buffer_span(target) };
    index_base(scratch, &matcher);
    PatchWriter writer = { .target = target, .steps.arena = scratch, .literals.arena = scratch };
    for (size_t position = 0; position < target->size;) {
        Match match = best_match(&matcher, position, expected_source(&writer, position));
        if (!match.length) {
            position++;
            continue;
        }
        while (position > writer.written && match.from > 0 && base.data[match.from - 1] == target->data[position - 1]) {
            match = (Match){ match.from - 1, match.length + 1 };
            position--;
        }
        write_step(&writer, position, match);
        position = writer.written;
    }
    if (writer.written < target->size)
        write_step(&writer, target->size, (Match){ 0, 0 });

    buffer_varint(patch, writer.literals.size);
    buffer_join(patch, &writer.literals);
    buffer_cut(patch);
    buffer_join(patch, &writer.steps);
}
