/* Writes words, and keeps to SPIR-V's limits on ids and on the length of an instruction. */
#include <string.h>

#include "backend/emit/emitter.h"
#include "spirv/numbers.h"

enum { MAX_ID = 4194303 };

uint32_t emitter_new_id(Emitter *emitter)
{
    if (emitter->bound >= MAX_ID)
        ir_error(emitter->module, NULL, "the module is past SPIR-V's limit of %d ids", MAX_ID);
    return emitter->bound++;
}

/* Emission itself makes a few constants, so the array may have to grow. */
static void set_id(Emitter *emitter, uint32_t index, uint32_t id)
{
    while (emitter->ids.count <= index)
        VEC_PUSH(emitter->module->arena, &emitter->ids, 0);
    emitter->ids.items[index] = id;
}

void emitter_set_id(Emitter *emitter, const IrValue *value, uint32_t id)
{
    set_id(emitter, value->id, id);
}

void emitter_new_label(Emitter *emitter, const IrBlock *block)
{
    set_id(emitter, block->id, emitter_new_id(emitter));
}

void write_string(Emitter *emitter, const char *text)
{
    for (size_t at = 0, size = strlen(text) + 1; at < size; at++) {
        if (at % 4 == 0)
            write_word(emitter, 0);
        VEC_LAST(&emitter->pending) |= (uint32_t)(unsigned char)text[at] << 8 * (at % 4);
    }
}

void write_scalar(Emitter *emitter, const IrValue *constant)
{
    for (uint32_t bit = 0; bit < constant->type->bits; bit += 32)
        write_word(emitter, (uint32_t)ir_constant_bits(constant, bit, 32));
}

void write_operands(Emitter *emitter, const IrValue *user, uint32_t first)
{
    /* This one takes a type, for which a value of that type stands. */
    if (user->op == SPV_OP_COOPERATIVE_MATRIX_LENGTH) {
        write_word(emitter, declare_type(emitter, ir_operand(user, 0)->type));
        return;
    }
    for (uint32_t i = first; i < user->operand_count; i++) {
        const IrValue *operand = ir_operand(user, i);
        write_word(emitter, operand->op == IR_LITERAL ? (uint32_t)operand->words[0] : emitter_id(emitter, operand));
    }
}

void write_instruction(Emitter *emitter, Section section, uint32_t opcode, const uint32_t *words, uint32_t count)
{
    Words *out = &emitter->sections[section];
    if (count >= MAX_INSTRUCTION_WORDS)
        ir_error(emitter->module, emitter->at, "an Op%s is past SPIR-V's limit of %d words", ir_op_name(opcode),
                 MAX_INSTRUCTION_WORDS);
    while (out->capacity <= out->count + count)
        out->items = vec_grow(emitter->module->arena, out->items, &out->capacity, sizeof *out->items);
    uint32_t *next = out->items + out->count;
    *next++ = (count + 1) << SpvWordCountShift | opcode;
    for (uint32_t i = 0; i < count; i++)
        next[i] = words[i];
    out->count += count + 1;
}

void write_end(Emitter *emitter, Section section, uint32_t opcode)
{
    write_instruction(emitter, section, opcode, emitter->pending.items, emitter->pending.count);
    emitter->pending.count = 0;
}
