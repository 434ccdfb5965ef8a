/* Turns pieces of code into blobs, and deflates. */
#include "fatbin/pack.h"

#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

#include "fatbin/delta.h"

enum {
    LEAST_SAVING = 32, /* a patch must be smaller by one part in this many to be worth inflating its base */
    LEAST_BLOCK = 120, /* in bytes; below this, a block's own Huffman code costs more than it saves */
    LEVEL = 6,         /* 9 gains nothing on these streams */
    MEMORY_LEVEL = 8,
};

static unsigned likeness(const Sketch *first, const Sketch *second)
{
    unsigned agreeing = 0;
    for (unsigned i = 0; i < SKETCH_SIZE; i++)
        agreeing += first->least[i] == second->least[i];
    return agreeing;
}

/* Among equals the shallowest wins, since every base must be inflated too. NULL if there is no candidate. */
static const PackedBlob *choose_base(const PackedBlobs *blobs, PackedBlob *blob)
{
    const PackedBlob *best = NULL;
    unsigned best_score = 0;
    VEC_EACH(i, blobs) {
        const PackedBlob *other = blobs->items[i];
        if (other->encoding != blob->encoding || other->depth == FORMAT_MAX_DEPTH)
            continue;
        unsigned score = likeness(&other->sketch, &blob->sketch) + FORMAT_MAX_DEPTH - other->depth;
        if (score >= best_score) {
            best = other;
            best_score = score;
            blob->base_distance = blobs->count - i;
        }
    }
    return best;
}

static void fill_blob(Arena *arena, const PackedBlobs *blobs, PackedBlob *blob, Span ordered)
{
    Arena scratch = { 0 };
    Encoder *encoder = NULL;
    if (blob->format == KILN_FORMAT_SPIRV)
        encoder = encode_begin(&scratch, (const uint32_t *)(const void *)blob->code.data,
                               blob->code.size / sizeof(uint32_t), &blob->sketch);
    blob->encoding = encoder ? FORMAT_ENCODING_STREAMS : FORMAT_ENCODING_PLAIN;
    const PackedBlob *base = choose_base(blobs, blob);
    if (encoder)
        encode_finish(encoder, base ? &base->slots : NULL, &blob->slots, &blob->packed);
    else
        buffer_append(&blob->packed, ordered.data, ordered.size);

    Buffer patch = { .arena = arena };
    if (base)
        delta_encode(&scratch, buffer_span(&base->packed), &blob->packed, &patch);
    bool patches = base && patch.size < blob->packed.size - blob->packed.size / LEAST_SAVING;
    blob->payload = patches ? patch : blob->packed;
    blob->depth = patches ? base->depth + 1 : 0;
    blob->base_distance = patches ? blob->base_distance : 0;
    arena_release(&scratch);
}

/* The code with its words in the format's byte order. */
static Span in_format_order(Arena *arena, KilnFormat format, Span code)
{
    if (__BYTE_ORDER__ != __ORDER_BIG_ENDIAN__ || format != KILN_FORMAT_SPIRV)
        return code;
    uint32_t *words = arena_copy(arena, code.data, code.size);
    format_order_words(words, code.size / sizeof *words);
    return (Span){ (const uint8_t *)words, code.size };
}

uint32_t pack_add(Arena *arena, PackedBlobs *blobs, KilnFormat format, Span code)
{
    Span ordered = in_format_order(arena, format, code);
    uint32_t checksum = (uint32_t)crc32_z(0, ordered.data, ordered.size);
    VEC_EACH(i, blobs) {
        const PackedBlob *other = blobs->items[i];
        if (other->code_checksum == checksum && other->format == format && other->code.size == code.size &&
            (!code.size || memcmp(other->code.data, code.data, code.size) == 0))
            return i;
    }
    PackedBlob *blob = ARENA_NEW(arena, PackedBlob);
    *blob = (PackedBlob){ .code = code, .format = format, .code_checksum = checksum, .packed.arena = arena };
    fill_blob(arena, blobs, blob, ordered);
    VEC_PUSH(arena, blobs, blob);
    return blobs->count - 1;
}

/* ---- Deflating ---- */

static void deflate_piece(z_stream *stream, Span piece, int flush, Buffer *output)
{
    stream->next_in = piece.data;
    stream->avail_in = (uInt)piece.size;
    do {
        size_t room = deflateBound(stream, stream->avail_in);
        stream->next_out = buffer_reserve(output, room);
        stream->avail_out = (uInt)room;
        deflate(stream, flush);
        output->size += room - stream->avail_out;
    } while (stream->avail_out == 0);
}

bool pack_deflate(const Buffer *input, Span dictionary, Buffer *output)
{
    z_stream stream = { 0 };
    if (deflateInit2(&stream, LEVEL, Z_DEFLATED, -MAX_WBITS, MEMORY_LEVEL, Z_DEFAULT_STRATEGY) != Z_OK)
        return false;
    if (dictionary.size)
        deflateSetDictionary(&stream, dictionary.data, (uInt)dictionary.size);

    size_t done = 0;
    VEC_EACH(i, &input->cuts) {
        size_t cut = input->cuts.items[i];
        if (cut - done >= LEAST_BLOCK && input->size - cut >= LEAST_BLOCK) {
            deflate_piece(&stream, (Span){ input->data + done, cut - done }, Z_BLOCK, output);
            done = cut;
        }
    }
    deflate_piece(&stream, (Span){ done ? input->data + done : input->data, input->size - done }, Z_FINISH, output);
    return deflateEnd(&stream) == Z_OK;
}
