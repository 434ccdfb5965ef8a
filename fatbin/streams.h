/* The stream encoding: a lossless rewriting of SPIR-V into bytes that deflate well, and that barely differ between
 * similar modules. docs/format.md defines it, and none of what is here may ever change.
 *
 * Definitions are counted in order, and operands name them by that ordinal in whichever way is most repetitive: by
 * distance, by block, or through a numbered slot. What instructions share (opcode, length, type and literals) is their
 * form, which is spelled out once and then named by a slot too. Slot numbers are the encoder's choice, so a variant
 * can keep those of its base however its ids have shifted. */
#ifndef KILN_FATBIN_STREAMS_H
#define KILN_FATBIN_STREAMS_H

#include <kiln/kiln.h>

#include "fatbin/format.h"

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
    STREAMS_OP_FUNCTION = 54,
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

/* A reference's first byte falls in one of these ranges, and its place there is the value. Each value is the first code
 * of its range. The last code of a range means that a varint adds to the value. */
typedef enum Reference {
    REFERENCE_BACK = 0,         /* this many definitions before the latest */
    REFERENCE_SLOT = 64,        /* what was kept in this slot */
    REFERENCE_LOCAL = 192,      /* the same for the function's own slots */
    REFERENCE_BLOCK = 224,      /* signed, from the current block */
    REFERENCE_STEP = 240,       /* signed, from the definition after the one that the last step reached */
    REFERENCE_ARITHMETIC = 248, /* the same within SERIES_ARITHMETIC */
    REFERENCE_FORWARD = 252,    /* this many definitions after the next */
    REFERENCE_RAW = 253,        /* the id itself */
    REFERENCE_KEEP = 254,       /* no value: a reference follows, and is kept in a slot */
    REFERENCE_KEEP_LOCAL = 255, /* the same, in the function's next slot */
} Reference;

enum { STREAMS_LOCAL_SLOTS = REFERENCE_BLOCK - REFERENCE_LOCAL - 1 };

/* The last code of the range that starts at first. */
static inline uint32_t streams_last_code(Reference first)
{
    switch (first) {
    case REFERENCE_BACK:
        return REFERENCE_SLOT - 1;
    case REFERENCE_SLOT:
        return REFERENCE_LOCAL - 1;
    case REFERENCE_LOCAL:
        return REFERENCE_BLOCK - 1;
    case REFERENCE_BLOCK:
        return REFERENCE_STEP - 1;
    case REFERENCE_STEP:
        return REFERENCE_ARITHMETIC - 1;
    case REFERENCE_ARITHMETIC:
        return REFERENCE_FORWARD - 1;
    default:
        return first;
    }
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
