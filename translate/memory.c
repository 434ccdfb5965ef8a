/* Private variables, addresses, loads, stores and copies. */
#include <inttypes.h>

#include "translate/translator.h"

/* A place in memory, and how it is accessed. */
typedef struct Access {
    Operand pointer;
    uint32_t align; /* 0 for that of the type */
    bool is_volatile;
} Access;

/* Reads the memory operands at *next, if there are any, and steps over them. */
static Access read_access(Translator *t, Instruction inst, uint32_t pointer_word, uint32_t *next)
{
    const uint32_t with_id = SpvMemoryAccessMakePointerAvailableMask | SpvMemoryAccessMakePointerVisibleMask |
                             SpvMemoryAccessAliasScopeINTELMaskMask | SpvMemoryAccessNoAliasINTELMaskMask;
    Access access = { clc_pointer(t, inst, pointer_word) };
    uint32_t mask = *next < inst.count ? inst.words[(*next)++] : 0;
    access.is_volatile = mask & SpvMemoryAccessVolatileMask ||
                         clc_value(t, inst.words[pointer_word])->decorations.is_volatile ||
                         (access.pointer.origin && access.pointer.origin->decorations.is_volatile);
    if (mask & SpvMemoryAccessAlignedMask)
        access.align = clc_word(t, inst, (*next)++);
    if (access.align & (access.align - 1))
        clc_invalid(t, "an alignment is not a power of two");
    *next += (uint32_t)__builtin_popcount(mask & with_id);
    return access;
}

static const char *cast(Translator *t, const Access *access, const char *pointee)
{
    return clc_format(t, "((%s%s %s *)%s)", access->is_volatile ? "volatile " : "",
                      clc_space_name(t, access->pointer.type->space), pointee, access->pointer.text);
}

/* A struct gives its member any alignment, greater or smaller than its type's. */
static const char *aligned_member(Translator *t, const Access *access, const char *member, const char *label,
                                  const char *suffix)
{
    uint32_t align = access->align ? access->align : access->pointer.type->element->align;
    const char *name = clc_format(t, "%s_at%u", label, align);
    if (clc_is_new(t, name))
        clc_print(t, &t->types, "typedef struct __attribute__((may_alias, packed, aligned(%u))) { %s _e%s; } %s;\n",
                  align, member, suffix, name);
    return clc_format(t, "%s->_e", cast(t, access, name));
}

/* OpenCL C may access a fourth lane with a vector of three, and there may be something else there. */
static const char *three_lanes(Translator *t, const Access *access)
{
    const Type *type = access->pointer.type->element;
    const char *lane = type->scalar_op == SpvOpTypeBool ? "int" : type->element->name;
    return aligned_member(t, access, lane, type->stored_name, "[3]");
}

static const char *place(Translator *t, const Access *access)
{
    const Type *type = access->pointer.type->element;
    const char *suffix = type->op == SpvOpTypePointer ? "._p" : "";
    if (access->align && access->align != type->align && !type->has_events)
        return clc_format(t, "%s%s", aligned_member(t, access, clc_member_name(type), type->stored_name, ""), suffix);
    const char *pointer = access->is_volatile ? cast(t, access, type->stored_name) : access->pointer.text;
    return clc_format(t, *suffix ? "%s->_p" : "*%s", pointer);
}

static const char *load(Translator *t, Access access)
{
    const Type *type = access.pointer.type->element;
    if (type->lanes == 3 && access.align >= type->align)
        access.align = 0;
    if (type->lanes != 3 || !access.align)
        return place(t, &access);
    const char *lanes = three_lanes(t, &access);
    return clc_format(t, "(%s)(%s[0], %s[1], %s[2])", type->name, lanes, lanes, lanes);
}

static void store(Translator *t, const Access *access, const char *value)
{
    if (access->pointer.type->element->lanes != 3) {
        clc_line(t, "%s = %s;", place(t, access), value);
        return;
    }
    const char *lanes = three_lanes(t, access);
    for (uint32_t i = 0; i < 3; i++)
        clc_line(t, "%s[%u] = (%s).s%u;", lanes, i, value, i);
}

static Value *handle_variable(Translator *t, Operand pointer)
{
    if (!pointer.origin)
        clc_refuse(t, "keeps an image, a sampler or a pipe in memory");
    return pointer.origin;
}

static void write_load(Translator *t, Instruction inst)
{
    Access access = read_access(t, inst, 3, &(uint32_t){ 4 });
    Operand pointer = access.pointer;
    if (!pointer.type->is_handle) {
        clc_result(t, inst, load(t, access));
        return;
    }
    Value *variable = handle_variable(t, pointer);
    if (pointer.type->space != SpvStorageClassInput) {
        if (!variable->held.text)
            clc_refuse(t, "keeps an image, a sampler or a pipe in memory");
        clc_alias(t, inst, variable->held);
        return;
    }
    /* The text of a pointer into a built-in vector is the lane. */
    const Type *type = clc_numeric(t, clc_result_type(t, inst));
    const char *text = clc_builtin(t, variable, type, *pointer.text ? pointer.text : NULL);
    if (!text)
        clc_refuse(t, "points into a built-in subgroup mask");
    if (type->lanes > 1)
        clc_alias(t, inst, (Operand){ text, type, variable });
    else
        clc_result(t, inst, text);
}

/* Unoptimised code keeps each parameter in a variable, which then stands for it. */
static void write_store(Translator *t, Instruction inst)
{
    Access access = read_access(t, inst, 1, &(uint32_t){ 3 });
    Operand value = clc_operand(t, inst, 2);
    if (!access.pointer.type->is_handle) {
        store(t, &access, value.text);
        return;
    }
    Value *variable = handle_variable(t, access.pointer);
    if (variable->held.text && (variable->held.text != value.text || variable->held.choice != value.choice))
        clc_refuse(t, "keeps several images, samplers or pipes in one variable");
    variable->held = value;
}

static void copy_bytes(Translator *t, const Access *to, const Access *from, Operand size)
{
    if (!size.is_known) {
        clc_line(t, "for (size_t _i = 0; _i < %s; _i++)", size.text);
        clc_line(t, "\t%s[_i] = %s[_i];", cast(t, to, "uchar"), cast(t, from, "uchar"));
    } else if (size.number) {
        uint64_t all = size.number | (to->align ? to->align : 1) | (from->align ? from->align : 1);
        const char *name = clc_bytes_name(t, size.number, (uint32_t)(all & -all));
        clc_line(t, "*%s = *%s;", cast(t, to, name), cast(t, from, name));
    }
}

/* One set of memory operands is for both sides. */
static void write_copy(Translator *t, Instruction inst)
{
    uint32_t first = inst.op == SpvOpCopyMemory ? 3 : 4, next = first;
    Access to = read_access(t, inst, 1, &next);
    Access from = read_access(t, inst, 2, next < inst.count ? &next : &first);
    if (to.pointer.type->is_handle || from.pointer.type->is_handle)
        clc_refuse(t, "copies a built-in variable, an image, a sampler or a pipe as memory");
    if (inst.op == SpvOpCopyMemory)
        store(t, &to, load(t, from));
    else
        copy_bytes(t, &to, &from, clc_operand(t, inst, 3));
}

/* Only offsets into arrays of bytes are followed, since only printf's strings need them. */
static void advance(Operand *address, const Type *element, Operand index)
{
    if (!index.is_known || (index.number && (element->op != SpvOpTypeInt || element->bits != 8)))
        address->origin = NULL;
    address->number += index.number;
}

static void write_access_chain(Translator *t, Instruction inst)
{
    Operand base = clc_pointer(t, inst, 3);
    const Type *type = base.type->element;
    bool has_element = inst.op == SpvOpPtrAccessChain || inst.op == SpvOpInBoundsPtrAccessChain;
    uint32_t next = 4 + has_element;
    if (base.type->is_handle) {
        if (base.type->space != SpvStorageClassInput || (has_element && clc_known(t, inst, 4) && type->lanes > 1))
            clc_refuse(t, "keeps an image, a sampler or a pipe in memory");
        if (next < inst.count || type->lanes == 1)
            base.text = clc_operand(t, inst, inst.count - 1).text;
        clc_alias(t, inst, base);
        return;
    }
    Lines path = { 0 };
    clc_print(t, &path, "%s[%s]", base.text, has_element ? clc_signed(t, clc_operand(t, inst, 4)) : "0");
    if (has_element)
        advance(&base, type, clc_operand(t, inst, 4));
    for (; next < inst.count && !type->lanes; next++) {
        Operand index = clc_operand(t, inst, next);
        if (type->op == SpvOpTypeArray)
            clc_print(t, &path, "%s[%s]", type->has_events ? "" : "._e", clc_signed(t, index));
        else
            clc_print(t, &path, "._%" PRIu64, clc_known(t, inst, next));
        bool is_array = type->op == SpvOpTypeArray;
        type = clc_member(t, type, index.number);
        advance(&base, is_array ? type : base.type, index);
    }
    const char *address = clc_format(t, "&%s", clc_text(&path));
    if (next < inst.count) {
        address = clc_format(t, "(%s)%s + %s", clc_result_type(t, inst)->name, address,
                             clc_signed(t, clc_operand(t, inst, next)));
        base.origin = NULL;
    }
    Operand *result = clc_result(t, inst, address);
    result->origin = base.origin;
    result->number = base.number;
}

static void write_variable(Translator *t, Instruction inst)
{
    const Type *pointer = clc_result_type(t, inst);
    Value *variable = clc_value(t, inst.words[2]);
    if (pointer->op != SpvOpTypePointer || pointer->space != SpvStorageClassFunction)
        clc_invalid(t, "a variable in a function is not private");
    Access access = { { "", pointer, variable } };
    if (!pointer->is_handle) {
        const char *name = clc_format(t, "_%u", variable->id);
        clc_print(t, &t->declarations, "\t%s;\n", clc_declaration(t, variable, name, pointer->element));
        access.pointer.text = clc_format(t, "((%s)&%s)", pointer->name, name);
    }
    clc_alias(t, inst, access.pointer);
    if (inst.count > 4 && pointer->is_handle)
        variable->held = clc_operand(t, inst, 4);
    else if (inst.count > 4)
        store(t, &access, clc_operand(t, inst, 4).text);
}

bool clc_memory(Translator *t, Instruction inst)
{
    switch (inst.op) {
    case SpvOpVariable:
        write_variable(t, inst);
        break;
    case SpvOpLoad:
        write_load(t, inst);
        break;
    case SpvOpStore:
        write_store(t, inst);
        break;
    case SpvOpCopyMemory:
    case SpvOpCopyMemorySized:
        write_copy(t, inst);
        break;
    case SpvOpAccessChain:
    case SpvOpInBoundsAccessChain:
    case SpvOpPtrAccessChain:
    case SpvOpInBoundsPtrAccessChain:
        write_access_chain(t, inst);
        break;
    case SpvOpSizeOf:
        clc_result(t, inst, clc_expand(t, inst, 3, "sizeof *$0"));
        break;
    default:
        return false;
    }
    return true;
}
