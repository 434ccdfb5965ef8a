/* Tells an instruction's ids from its literals, with a small table so that libkiln need not hold the whole grammar. */
#include "spirv/instruction.h"

#include <stdlib.h>

/* A letter for each word after the first, the last of which repeats:
 *   i  an id          s  a string                                    o  the opcode of an OpSpecConstantOp
 *   l  a literal      m  a mask of memory operands, with theirs */
typedef struct Shape {
    uint16_t opcode;
    char letters[18];
} Shape;

#include "spirv/shapes.inc"

static int compare_shape(const void *opcode, const void *shape)
{
    return (int)*(const uint32_t *)opcode - ((const Shape *)shape)->opcode;
}

static const char *find_shape(const Shape *shapes, size_t size, uint32_t opcode)
{
    const Shape *shape =
        opcode <= UINT16_MAX ? bsearch(&opcode, shapes, size / sizeof *shapes, sizeof *shapes, compare_shape) : NULL;
    return shape ? shape->letters : "i";
}

bool instructions_are_whole(const uint32_t *words, size_t count)
{
    if (count < HEADER_WORDS || count > UINT32_MAX || words[0] != SpvMagicNumber || words[HEADER_BOUND] > MAX_BOUND)
        return false;
    EACH_INSTRUCTION(at, words, count)
        if (length_of(at) == 0 || length_of(at) > (size_t)(words + count - at))
            return false;
    return true;
}

IdReader instruction_ids(const uint32_t *instruction, LiteralSets sets)
{
    const char *shape = "i";
    if (opcode_of(instruction) == SpvOpExtInst && word_at(instruction, 3) == sets.opencl_std)
        shape = find_shape(opencl_shapes, sizeof opencl_shapes, word_at(instruction, 4));
    else if (opcode_of(instruction) == SpvOpExtInst && word_at(instruction, 3) == sets.opencl_debug)
        shape = find_shape(debug_shapes, sizeof debug_shapes, word_at(instruction, 4));
    if (!shape[1])
        shape = find_shape(core_shapes, sizeof core_shapes, opcode_of(instruction));
    return (IdReader){ instruction + 1, instruction + length_of(instruction), shape };
}

static void read_memory_operands(IdReader *reader, uint32_t mask)
{
    const uint32_t without_id = SpvMemoryAccessVolatileMask | SpvMemoryAccessAlignedMask |
                                SpvMemoryAccessNontemporalMask | SpvMemoryAccessNonPrivatePointerMask;
    reader->next += mask & SpvMemoryAccessAlignedMask && reader->next < reader->end;
    reader->ids_pending = (uint32_t)__builtin_popcount(mask & ~without_id);
}

/* The operation's own shape starts with a type and a result, which have been read. */
static const char *nested_shape(uint32_t opcode)
{
    const char *shape = find_shape(core_shapes, sizeof core_shapes, opcode);
    return strlen(shape) > 2 ? shape + 2 : "i";
}

bool instruction_next_id(IdReader *reader, uint32_t *id)
{
    while (reader->next < reader->end) {
        uint32_t word = *id = *reader->next++;
        if (reader->ids_pending) {
            reader->ids_pending--;
            return true;
        }
        char letter = *reader->shape;
        bool ends_operand = letter != 's' || !(word >> 24);
        reader->shape += ends_operand && reader->shape[1];
        if (letter == 'i')
            return true;
        if (letter == 'm')
            read_memory_operands(reader, word);
        else if (letter == 'o')
            reader->shape = nested_shape(word);
    }
    return false;
}
