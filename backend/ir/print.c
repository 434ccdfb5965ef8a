/* The IR as text, for --dump-after. */
#include <inttypes.h>

#include "backend/ir/ir.h"
#include "spirv/grammar.h"

static const char *enumerant_name(unsigned kind, uint32_t value)
{
    const GrammarEntry *entry = grammar_find(kind, value);
    return entry ? grammar_name(entry) : "?";
}

static void print_type(Text *text, const IrType *type)
{
    switch (type->kind) {
    case IR_TYPE_VOID:
        text_printf(text, "void");
        break;
    case IR_TYPE_BOOL:
        text_printf(text, "bool");
        break;
    case IR_TYPE_INT:
        text_printf(text, "i%u", type->bits);
        break;
    case IR_TYPE_FLOAT:
        text_printf(text, "%s%u", type->brain ? "bf" : "f", type->bits);
        break;
    case IR_TYPE_VECTOR:
    case IR_TYPE_ARRAY:
        print_type(text, type->element);
        text_printf(text, type->kind == IR_TYPE_VECTOR ? "x%u" : "[%u]", type->count);
        break;
    case IR_TYPE_STRUCT:
        text_printf(text, type->packed ? "packed{" : "{");
        for (uint32_t i = 0; i < type->count; i++) {
            text_printf(text, "%s", i ? ", " : "");
            print_type(text, type->members[i]);
        }
        text_printf(text, "}");
        break;
    case IR_TYPE_POINTER:
        if (type->element)
            print_type(text, type->element);
        text_printf(text, "*%s", enumerant_name(GRAMMAR_KIND_StorageClass, type->space));
        break;
    case IR_TYPE_OPAQUE:
        text_printf(text, "%s", ir_op_name(type->opcode) + sizeof "Type" - 1);
        for (uint32_t i = 0; i < type->count; i++)
            text_printf(text, ".%u", type->literals[i]);
        break;
    }
}

const char *ir_type_name(IrModule *module, const IrType *type)
{
    Text text = { .arena = module->arena };
    print_type(&text, type);
    return text_string(&text);
}

static void print_operands(Text *text, const IrValue *user);

static void print_value(Text *text, const IrValue *value)
{
    if (value->block || value->op == SpvOpFunctionParameter) {
        text_printf(text, "%%%u", value->id);
    } else if (value->op == IR_GLOBAL || value->op == SpvOpFunction) {
        text_printf(text, "@%s.%u", value->name ? value->name : "", value->id);
    } else if (value->op == IR_LITERAL) {
        text_printf(text, "#%" PRIu64, value->words[0]);
    } else if (value->op == IR_STRING) {
        text_printf(text, "\"%s\"", value->name);
    } else if (value->op != SpvOpConstant) {
        text_printf(text, "%s(", value->op == SpvOpConstantComposite ? "" : ir_op_name(value->op));
        print_operands(text, value);
        text_printf(text, ")");
    } else if (value->type->kind != IR_TYPE_FLOAT && value->type->bits <= 64) {
        text_printf(text, "%" PRId64, value->type->bits == 1 ? (int64_t)value->words[0] : ir_signed_value(value));
    } else {
        text_printf(text, "0x");
        for (uint32_t i = (value->type->bits + 31) / 32; i--;)
            text_printf(text, "%08" PRIx64, ir_constant_bits(value, 32 * i, 32));
    }
}

static void print_operands(Text *text, const IrValue *user)
{
    for (uint32_t i = 0; i < user->operand_count; i++) {
        text_printf(text, "%s", i ? ", " : "");
        print_value(text, ir_operand(user, i));
    }
}

static void print_attributes(Text *text, const IrValue *value)
{
    static const char flags[][16] = { "nnan",     "ninf",        "nsz",      "arcp",    "reassoc",
                                      "contract", "afn",         "nsw",      "nuw",     "inbounds",
                                      "volatile", "nontemporal", "saturate", "byval",   "sret",
                                      "noalias",  "nowrite",     "zeroext",  "signext", "runtime_aligned" };
    static const char roundings[][5] = { "", " rte", " rtz", " rtp", " rtn" };
    for (unsigned i = 0; i < COUNT_OF(flags); i++)
        if (value->flags >> i & 1)
            text_printf(text, " %s", flags[i]);
    text_printf(text, "%s", roundings[value->rounding]);
    if (value->align && value->op != SpvOpPhi)
        text_printf(text, " align %u", value->align);
    for (const IrAnnotation *decoration = value->decorations; decoration; decoration = decoration->next) {
        text_printf(text, " %s", enumerant_name(GRAMMAR_KIND_Decoration, decoration->kind));
        for (uint32_t i = 0; i < decoration->count; i++)
            text_printf(text, ".%u", decoration->words[i]);
    }
}

static void print_definition(Text *text, const IrValue *value)
{
    if (value->type->kind != IR_TYPE_VOID) {
        print_value(text, value);
        text_printf(text, ": ");
        print_type(text, value->type);
        text_printf(text, " = ");
    }
    text_printf(text, "%s ", ir_op_name(value->op));
    print_operands(text, value);
    for (uint32_t i = 0, count = ir_block_operand_count(value); i < count; i++)
        text_printf(text, " b%u", value->blocks[i]->id);
    bool has_element = value->op == SpvOpVariable || value->op == IR_GLOBAL || value->op == IR_OFFSET ||
                       (value->op == SpvOpFunctionParameter && value->element);
    if (has_element) {
        text_printf(text, " of ");
        print_type(text, value->element);
    }
    print_attributes(text, value);
    text_printf(text, "\n");
}

static void print_function(Text *text, const IrFunction *function)
{
    text_printf(text, "\n%s ", function->kernel ? "kernel" : "function");
    print_value(text, &function->value);
    text_printf(text, ": ");
    print_type(text, function->value.type);
    text_printf(text, "\n");
    VEC_EACH(i, &function->parameters) {
        text_printf(text, "    ");
        print_definition(text, function->parameters.items[i]);
    }
    IR_EACH_BLOCK(block, function) {
        text_printf(text, "  b%u:", block->id);
        if (block->merge)
            text_printf(text, " merge b%u", block->merge->id);
        if (block->continue_target)
            text_printf(text, " continue b%u", block->continue_target->id);
        text_printf(text, "\n");
        IR_EACH_INST(inst, block) {
            text_printf(text, "    ");
            print_definition(text, inst);
        }
    }
}

void ir_print(Text *text, IrModule *module)
{
    VEC_EACH(i, &module->globals)
        print_definition(text, module->globals.items[i]);
    VEC_EACH(i, &module->functions)
        print_function(text, module->functions.items[i]);
}
