/* Names types, and declares those that OpenCL C does not have built in.
 *
 * A module may read memory as another type than it was written, so every access goes through a may_alias type. A
 * pointer in memory is a union with an integer of the module's address size, because on some GPUs those into local and
 * private memory are shorter, which would move what follows them. It has no pointee, so no type is recursive. */
#include <inttypes.h>

#include "translate/translator.h"

const char *clc_space_name(Translator *t, uint32_t space)
{
    switch (space) {
    case SpvStorageClassUniformConstant:
        return "constant";
    case SpvStorageClassWorkgroup:
        return "local";
    case SpvStorageClassCrossWorkgroup:
        return "global";
    case SpvStorageClassFunction:
        return "private";
    case SpvStorageClassGeneric:
        t->wants_opencl_c_2 = true;
        return "__generic";
    default:
        clc_refuse(t, "uses a pointer of storage class %u", space);
    }
}

static const char *with_lanes(Translator *t, const char *scalar, uint32_t lanes)
{
    return lanes > 1 ? clc_format(t, "%s%u", scalar, lanes) : scalar;
}

const char *clc_integer_name(Translator *t, uint32_t bits, uint32_t lanes, bool is_signed)
{
    static const char *const names[] = { [1] = "uchar", [2] = "ushort", [4] = "uint", [8] = "ulong" };
    if (bits % 8 || bits / 8 >= CLC_COUNT(names) || !names[bits / 8])
        clc_refuse(t, "uses an integer of %u bits", bits);
    return with_lanes(t, names[bits / 8] + is_signed, lanes);
}

const char *clc_bytes_name(Translator *t, uint64_t size, uint32_t align)
{
    const char *name = clc_format(t, "_bytes%" PRIu64 "_%u", size, align);
    if (clc_is_new(t, name))
        clc_print(t, &t->types,
                  "typedef struct __attribute__((may_alias, aligned(%u))) { uchar _e[%" PRIu64 "]; } %s;\n", align,
                  size, name);
    return name;
}

const char *clc_alignment(Translator *t, const Value *variable, const Type *type)
{
    uint32_t align = variable->decorations.alignment;
    return align > type->align ? clc_format(t, " __attribute__((aligned(%u)))", align) : "";
}

const char *clc_declaration(Translator *t, const Value *variable, const char *name, const Type *type)
{
    Lines lengths = { 0 };
    const Type *element = type;
    for (; element->op == SpvOpTypeArray; element = element->element)
        clc_print(t, &lengths, "[%s]", element->length);
    return clc_format(t, "%s %s%s%s", clc_member_name(element), name, clc_text(&lengths),
                      clc_alignment(t, variable, type));
}

const Type *clc_numeric(Translator *t, const Type *type)
{
    if (!type->lanes)
        clc_invalid(t, "an operand is not a number");
    return type;
}

const Type *clc_scalar(const Type *type)
{
    return type->op == SpvOpTypeVector ? type->element : type;
}

const Type *clc_member(Translator *t, const Type *aggregate, uint64_t index)
{
    if (aggregate->op == SpvOpTypeArray)
        return aggregate->element;
    if (index >= aggregate->member_count)
        clc_invalid(t, "an index leads to no member");
    return aggregate->members[index];
}

const char *clc_member_name(const Type *type)
{
    return type->op == SpvOpTypePointer ? type->stored_name : type->name;
}

static void name_number(Translator *t, Type *type, const char *name)
{
    type->name = name;
    type->align = type->bits / 8 * (type->lanes == 3 ? 4 : type->lanes);
    type->is_argument = type->scalar_op != SpvOpTypeBool;
    type->stored_name = clc_format(t, "_%s", name);
    if (clc_is_new(t, type->stored_name))
        clc_print(t, &t->types, "typedef %s __attribute__((may_alias)) %s;\n", name, type->stored_name);
}

/* Without cl_khr_fp16 a half is only ever pointed to, and no struct or array may hold one. */
static const char *float_name(Translator *t, Instruction inst)
{
    if (inst.count > 3)
        clc_refuse(t, "uses a floating-point encoding other than IEEE 754's");
    switch (inst.words[2]) {
    case 16:
        return t->has_half ? "half" : "ushort";
    case 32:
        return "float";
    case 64:
        return "double";
    default:
        clc_refuse(t, "uses a float of %u bits", inst.words[2]);
    }
}

static void make_scalar(Translator *t, Type *type, Instruction inst)
{
    type->scalar_op = inst.op;
    type->lanes = 1;
    type->bits = inst.op == SpvOpTypeBool ? 8 : clc_word(t, inst, 2);
    if (inst.op == SpvOpTypeBool)
        name_number(t, type, "bool");
    else
        name_number(t, type, inst.op == SpvOpTypeInt ? clc_integer_name(t, type->bits, 1, false) : float_name(t, inst));
}

static void make_vector(Translator *t, Type *type, Instruction inst)
{
    const Type *element = type->element = clc_type(t, clc_word(t, inst, 2));
    uint32_t lanes = type->lanes = clc_word(t, inst, 3);
    if (element->lanes != 1)
        clc_refuse(t, "uses a vector of pointers or aggregates");
    if (lanes < 2 || (lanes > 4 && lanes != 8 && lanes != MAX_LANES))
        clc_refuse(t, "uses a vector of %u lanes", lanes);
    bool is_bool = element->op == SpvOpTypeBool;
    type->scalar_op = element->op;
    type->bits = is_bool ? 32 : element->bits;
    name_number(t, type, with_lanes(t, is_bool ? "int" : element->name, lanes));
}

static const Type *stored_pointer(Translator *t, uint32_t space)
{
    Type *type = CLC_NEW(t, Type, 1);
    const char *qualifier = clc_space_name(t, space);
    *type = (Type){ .op = SpvOpTypePointer, .space = space, .align = t->has_long_addresses ? 8 : 4 };
    type->name = clc_format(t, "%s void *", qualifier);
    type->stored_name = clc_format(t, "_pointer_%s", qualifier + (*qualifier == '_' ? 2 : 0));
    if (clc_is_new(t, type->stored_name))
        clc_print(t, &t->types, "typedef union __attribute__((may_alias)) { %s_p; %s _bits; } %s;\n", type->name,
                  clc_integer_name(t, type->align * 8, 1, false), type->stored_name);
    return type;
}

static const Type *stored_type(Translator *t, uint32_t id)
{
    Instruction inst = clc_value(t, id)->definition;
    return inst.op == SpvOpTypePointer ? stored_pointer(t, clc_word(t, inst, 2)) : clc_type(t, id);
}

static const Type *member_type(Translator *t, uint32_t id)
{
    const Type *type = stored_type(t, id);
    if (type->is_handle || !type->align)
        clc_refuse(t, "keeps an image, a sampler, a pipe or an incomplete type in a struct or an array");
    return type;
}

static void make_array(Translator *t, Type *type, Instruction inst)
{
    const Type *element = type->element = member_type(t, clc_word(t, inst, 2));
    Value *length = clc_value(t, clc_word(t, inst, 3));
    uint32_t op = length->definition.op;
    if (op != SpvOpConstant && op != SpvOpSpecConstant && op != SpvOpSpecConstantOp)
        clc_invalid(t, "the length of an array is not a constant");
    const char *count = type->length = clc_constant(t, length).text;
    type->align = element->align;
    type->is_argument = element->is_argument;
    type->has_events = element->has_events;
    type->starts_empty = element->starts_empty;
    type->name = type->stored_name = clc_format(t, "_t%u", inst.words[1]);
    if (type->has_events)
        clc_print(t, &t->types, "typedef %s %s[%s];\n", element->name, type->name, count);
    else
        clc_print(t, &t->types, "typedef struct __attribute__((may_alias)) { %s _e[%s]; } %s;\n",
                  clc_member_name(element), count, type->name);
}

static void make_struct(Translator *t, Type *type, Instruction inst)
{
    bool is_packed = clc_value(t, inst.words[1])->decorations.is_packed;
    Lines members = { 0 };
    type->member_count = inst.count - 2;
    type->members = CLC_NEW(t, const Type *, type->member_count);
    type->align = 1;
    type->is_argument = true;
    for (uint32_t i = 0; i < type->member_count; i++) {
        const Type *member = type->members[i] = member_type(t, inst.words[2 + i]);
        if (member->has_events)
            clc_refuse(t, "keeps an event in a struct");
        if (!is_packed && member->align > type->align)
            type->align = member->align;
        type->is_argument &= member->is_argument;
        clc_print(t, &members, "%s _%u; ", clc_member_name(member), i);
    }
    type->starts_empty = !type->member_count || type->members[0]->starts_empty;
    type->name = type->stored_name = clc_format(t, "_t%u", inst.words[1]);
    clc_print(t, &t->types, "typedef struct __attribute__((may_alias%s)) { %s} %s;\n", is_packed ? ", packed" : "",
              clc_text(&members), type->name);
}

static void make_pointer(Translator *t, Type *type, Instruction inst)
{
    type->space = clc_word(t, inst, 2);
    type->element = stored_type(t, clc_word(t, inst, 3));
    type->is_handle = type->space == SpvStorageClassInput || type->element->is_handle;
    type->name =
        type->is_handle ? "" : clc_format(t, "%s %s *", clc_space_name(t, type->space), type->element->stored_name);
}

static const char *image_name(Translator *t, Instruction inst)
{
    enum { DIM = 3, DEPTH, ARRAYED, MULTISAMPLED, ACCESS = 9 };
    static const char *const shapes[] = {
        [SpvDim1D] = "1d", [SpvDim2D] = "2d", [SpvDim3D] = "3d", [SpvDimBuffer] = "1d_buffer"
    };
    static const char *const accesses[] = { "read_only", "write_only", "read_write" };
    uint32_t access = clc_word(t, inst, ACCESS), dim = inst.words[DIM];
    if (dim >= CLC_COUNT(shapes) || !shapes[dim] || access >= CLC_COUNT(accesses))
        clc_refuse(t, "uses a kind of image that OpenCL C lacks");
    t->wants_opencl_c_2 |= access == SpvAccessQualifierReadWrite || inst.words[DEPTH] == 1 ||
                           (dim == SpvDim3D && access != SpvAccessQualifierReadOnly);
    return clc_format(t, "%s image%s%s%s%s_t", accesses[access], shapes[dim], inst.words[ARRAYED] ? "_array" : "",
                      inst.words[MULTISAMPLED] ? "_msaa" : "", inst.words[DEPTH] == 1 ? "_depth" : "");
}

static void make_opaque(Translator *t, Type *type, Instruction inst)
{
    switch (inst.op) {
    case SpvOpTypeVoid:
    case SpvOpTypeOpaque:
        type->name = "void";
        type->stored_name = "uchar";
        return;
    case SpvOpTypeEvent:
    case SpvOpTypeReserveId:
        type->has_events = inst.op == SpvOpTypeEvent;
        type->name = type->has_events ? "event_t" : "reserve_id_t";
        type->align = t->has_long_addresses ? 8 : 4;
        t->wants_opencl_c_2 |= !type->has_events;
        break;
    case SpvOpTypeImage:
        type->name = image_name(t, inst);
        break;
    case SpvOpTypeSampler:
    case SpvOpTypeSampledImage:
        type->name = "sampler_t";
        break;
    case SpvOpTypePipe:
        type->name = clc_word(t, inst, 2) == SpvAccessQualifierReadOnly ? "read_only pipe" : "write_only pipe";
        t->wants_opencl_c_2 = true;
        break;
    case SpvOpTypeQueue:
    case SpvOpTypeDeviceEvent:
        clc_refuse(t, "uses device-side enqueue");
    case SpvOpTypeFunction:
        clc_refuse(t, "uses a pointer to a function");
    default:
        clc_refuse(t, "uses a type that OpenCL C lacks, such as a named barrier, a matrix or an untyped pointer");
    }
    type->is_handle = !type->align;
    type->stored_name = type->name;
}

const Type *clc_type(Translator *t, uint32_t id)
{
    Value *value = clc_value(t, id);
    if (value->type)
        return value->type;
    Instruction inst = value->definition;
    Type *type = CLC_NEW(t, Type, 1);
    *type = (Type){ .op = inst.op, .definition = inst };
    clc_descend(t);
    if (inst.op == SpvOpTypeBool || inst.op == SpvOpTypeInt || inst.op == SpvOpTypeFloat)
        make_scalar(t, type, inst);
    else if (inst.op == SpvOpTypeVector)
        make_vector(t, type, inst);
    else if (inst.op == SpvOpTypeArray)
        make_array(t, type, inst);
    else if (inst.op == SpvOpTypeStruct)
        make_struct(t, type, inst);
    else if (inst.op == SpvOpTypePointer)
        make_pointer(t, type, inst);
    else
        make_opaque(t, type, inst);
    t->depth--;
    return value->type = type;
}

const Type *clc_result_type(Translator *t, Instruction inst)
{
    clc_word(t, inst, 2);
    return clc_type(t, inst.words[1]);
}
