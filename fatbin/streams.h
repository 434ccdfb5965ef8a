/* The stream encoding: a lossless rewriting of SPIR-V into bytes that deflate well, and that barely differ between
 * similar modules. docs/format.md defines it, and none of what is here may ever change.
 *
 * Definitions are counted in order, and operands name them in whichever way is most repetitive: by how lately they were
 * made or used, by distance, by block, or through a numbered slot. What instructions share (opcode, length, type and
 * literals) is their form, which is spelled out once and then named by a slot too. Slot numbers are the encoder's
 * choice, so a variant can keep those of its base however its ids have shifted. */
#ifndef KILN_FATBIN_STREAMS_H
#define KILN_FATBIN_STREAMS_H

#include <kiln/kiln.h>
#include <string.h>

#include "fatbin/format.h"
#include "util/names.h"

typedef enum Stream {
    STREAM_TEXT,       /* strings */
    STREAM_IDS,        /* the module's header, and the id of each definition */
    STREAM_FORMS,      /* forms, where they are first used */
    STREAM_SLOTS,      /* the numbers of slots, where they are filled */
    STREAM_NUMBERS,    /* the first byte of each literal that is not part of a form */
    STREAM_DIGITS,     /* the further bytes of large literals */
    STREAM_OPERATIONS, /* for each instruction, its form */
    STREAM_REFERENCES, /* the first byte of each reference that is not part of a form */
    STREAM_EXCESS,     /* what does not fit in such a byte */
    STREAM_COUNT
} Stream;

enum {
    STREAMS_SPIRV_MAGIC = 0x07230203,
    STREAMS_HEADER_WORDS = 5,
    STREAMS_MAX_OPERANDS = 0xFFFE,
    STREAMS_MAX_SLOTS = 1 << 16,
};

/* A byte of STREAM_OPERATIONS. */
enum { OPERATION_ONCE, OPERATION_KEEP, OPERATION_FIRST_SLOT, OPERATION_FAR_SLOT = 255 };

/* The letters of a Shape. */
typedef enum OperandKind {
    OPERAND_RESULT = 'r',
    OPERAND_ID = 'i',
    OPERAND_NUMBER = 'n',
    OPERAND_STRING = 's',
    OPERAND_FORM_ID = 't',
    OPERAND_FORM_NUMBER = 'l',
} OperandKind;

/* Definitions that can be named by their place among their own kind. */
typedef enum Series { SERIES_NONE, SERIES_BLOCKS, SERIES_ARITHMETIC, SERIES_COUNT } Series;

/* How the operands of a range of opcodes are coded. A wrong guess costs bytes, and never loses anything. */
typedef struct Shape {
    uint16_t first_opcode, last_opcode;
    char letters[8]; /* those after a '*' repeat; without one, further operands are numbers */
    uint8_t series;
} Shape;

const Shape *streams_shape(uint32_t opcode);

/* Gives the kind of each operand in turn. *position starts at 0. */
static inline OperandKind streams_next_operand(const Shape *shape, unsigned *position)
{
    if (!shape->letters[*position]) {
        unsigned star = *position;
        while (star > 0 && shape->letters[star] != '*')
            star--;
        if (shape->letters[star] != '*')
            return OPERAND_NUMBER;
        *position = star;
    }
    if (shape->letters[*position] == '*')
        ++*position;
    return (OperandKind)shape->letters[(*position)++];
}

/* A reference's first byte falls in one of these ranges, each named by its first code, and its place there is the
 * value. From REFERENCE_SLOT on, the last code of a range means that a varint adds to the value. */
typedef enum Reference {
    REFERENCE_FRESH = 0,        /* a place among the latest definitions that no such reference has named yet */
    REFERENCE_RECENT = 32,      /* a place among what was lately named as fresh, recent or back */
    REFERENCE_SLOT = 96,        /* what was kept in this slot */
    REFERENCE_BLOCK = 224,      /* signed, from the current block */
    REFERENCE_STEP = 240,       /* signed, from the definition after the one that the last step reached */
    REFERENCE_ARITHMETIC = 248, /* the same within SERIES_ARITHMETIC */
    REFERENCE_LEAP = 251,       /* a step with a position of its own, for functions and what is in them */
    REFERENCE_FORWARD = 252,    /* this many definitions after the next */
    REFERENCE_BACK = 253,       /* this many definitions before the latest */
    REFERENCE_RAW = 254,        /* the id itself */
    REFERENCE_KEEP = 255,       /* no value: a reference follows, and is kept in a slot */
} Reference;

/* The last code of the range that starts at first. */
static inline uint32_t streams_last_code(Reference first)
{
    switch (first) {
    case REFERENCE_SLOT:
        return REFERENCE_BLOCK - 1;
    case REFERENCE_BLOCK:
        return REFERENCE_STEP - 1;
    case REFERENCE_STEP:
        return REFERENCE_ARITHMETIC - 1;
    case REFERENCE_ARITHMETIC:
        return REFERENCE_LEAP - 1;
    default:
        return first;
    }
}

enum { FRESH_COUNT = REFERENCE_RECENT - REFERENCE_FRESH, RECENT_COUNT = REFERENCE_SLOT - REFERENCE_RECENT };

/* Two lists of ids, the latest first. They start as zeros. Most values are used once, soon after they are made, and so
 * are near the front of the first. */
typedef struct History {
    uint32_t fresh[FRESH_COUNT], recent[RECENT_COUNT];
} History;

/* Puts id first, in place of the item at that index. */
static inline uint32_t history_to_front(uint32_t *list, uint32_t index, uint32_t id)
{
    memmove(list + 1, list, index * sizeof *list);
    return list[0] = id;
}

static inline void history_define(History *history, uint32_t id)
{
    history_to_front(history->fresh, FRESH_COUNT - 1, id);
}

static inline uint32_t history_add_recent(History *history, uint32_t id)
{
    return history_to_front(history->recent, RECENT_COUNT - 1, id);
}

static inline uint32_t history_take_fresh(History *history, uint32_t index)
{
    uint32_t *fresh = history->fresh, id = fresh[index];
    memmove(fresh + index, fresh + index + 1, (FRESH_COUNT - 1 - index) * sizeof *fresh);
    fresh[FRESH_COUNT - 1] = 0;
    return history_add_recent(history, id);
}

static inline uint32_t history_take_recent(History *history, uint32_t index)
{
    return history_to_front(history->recent, index, history->recent[index]);
}

/* A number's first byte is its value, or from NUMBER_FIRST_LAYOUT on, says how digits make it up. */
typedef struct NumberLayout {
    uint8_t digits, shift;
    uint32_t fill; /* the bits that no digit gives */
} NumberLayout;

enum { NUMBER_LAYOUT_COUNT = 16, NUMBER_FIRST_LAYOUT = 256 - NUMBER_LAYOUT_COUNT };
extern const NumberLayout streams_number_layouts[NUMBER_LAYOUT_COUNT];

/* Rebuilds exactly word_count words, and 4 bytes of zeros after them, in memory from malloc. */
KilnStatus streams_decode(Span packed, size_t word_count, uint32_t **words);

#endif
