/* Imports the types of debug metadata. */
#include <llvm/Config/llvm-config.h>
#include <string.h>

#include "backend/llvm/debug_nodes.h"

/* Operands of the nodes, as in llvm/IR/DebugInfoMetadata.h. From LLVM 21 a type's size and offset are operands too. */
enum { TYPE_NAME = 2, TYPE_BASE = LLVM_VERSION_MAJOR >= 21 ? 5 : 3, TYPE_ELEMENTS, ENUMERATOR_NAME = 0 };

enum {
    DW_TAG_ARRAY_TYPE = 0x01,
    DW_TAG_ENUMERATION_TYPE = 0x04,
    DW_TAG_MEMBER = 0x0d,
    DW_TAG_POINTER_TYPE = 0x0f,
    DW_TAG_REFERENCE_TYPE = 0x10,
    DW_TAG_TYPEDEF = 0x16,
    DW_TAG_UNION_TYPE = 0x17,
    DW_TAG_INHERITANCE = 0x1c,
    DW_TAG_RVALUE_REFERENCE_TYPE = 0x42,
};

enum { MOST_MEMBERS = 16383, MOST_LANES = 4 /* that SPIRV-Tools allows in a DebugTypeVector */ };

static DebugType *new_type(Importer *importer, LLVMMetadataRef node, DebugTypeKind kind)
{
    DebugType *type = ARENA_NEW(importer->module->arena, DebugType);
    type->kind = kind;
    type->name = debug_node_string(importer, node, TYPE_NAME);
    type->bits = LLVMDITypeGetSizeInBits(node);
    return type;
}

static const DebugType *base_of(Importer *importer, LLVMMetadataRef node)
{
    return import_debug_type(importer, debug_node_operand(importer, node, TYPE_BASE));
}

static const DebugType *without_typedef(const DebugType *type)
{
    return type && type->kind == DEBUG_TYPEDEF ? type->base : type;
}

static const DebugType *import_basic(Importer *importer, LLVMMetadataRef node)
{
    /* The first that the name starts with counts. */
    static const struct {
        char name[24];
        uint32_t encoding;
    } encodings[] = {
        { "DW_ATE_boolean", DEBUG_INFO(Boolean) },
        { "DW_ATE_float", DEBUG_INFO(Float) },
        { "DW_ATE_signed_char", DEBUG_INFO(SignedChar) },
        { "DW_ATE_signed", DEBUG_INFO(Signed) },
        { "DW_ATE_unsigned_char", DEBUG_INFO(UnsignedChar) },
        { "DW_ATE_", DEBUG_INFO(Unsigned) },
        { "", DEBUG_INFO(Unspecified) },
    };
    DebugType *type = new_type(importer, node, DEBUG_BASIC);
    const char *encoding = debug_node_field(debug_node_print(importer, node), "encoding");
    size_t row = 0;
    while (strncmp(encoding, encodings[row].name, strlen(encodings[row].name)) != 0)
        row++;
    type->encoding = encodings[row].encoding;
    return type;
}

/* Naming the generic storage class would take a capability that the code may not need. */
static const DebugType *import_pointer(Importer *importer, LLVMMetadataRef node)
{
    static const SpvStorageClass spaces[] = { SpvStorageClassFunction, SpvStorageClassCrossWorkgroup,
                                              SpvStorageClassUniformConstant, SpvStorageClassWorkgroup };
    DebugType *type = new_type(importer, node, DEBUG_POINTER);
    uint64_t space = (uint64_t)debug_node_number(debug_node_print(importer, node), "dwarfAddressSpace");
    type->space = space < COUNT_OF(spaces) ? spaces[space] : SpvStorageClassCrossWorkgroup;
    type->bits = importer->module->pointer_bits;
    type->base = base_of(importer, node);
    type->leads_to_code = type->base && (type->base->leads_to_code || strstr(type->base->name, "block_literal"));
    return type;
}

/* The name of any other typedef goes to its struct or enum, if that has none. */
static const DebugType *import_typedef(Importer *importer, LLVMMetadataRef node)
{
    DebugType *type = new_type(importer, node, DEBUG_TYPEDEF);
    DebugType *base = (DebugType *)without_typedef(base_of(importer, node));
    if (base && !*base->name)
        base->name = type->name;
    if (!base || base->kind != DEBUG_BASIC)
        return base;
    type->base = base;
    type->leads_to_code = base->leads_to_code;
    type->bits = base->bits;
    return type;
}

static const DebugType *import_derived(Importer *importer, LLVMMetadataRef node)
{
    switch (LLVMGetDINodeTag(node)) {
    case DW_TAG_POINTER_TYPE:
    case DW_TAG_REFERENCE_TYPE:
    case DW_TAG_RVALUE_REFERENCE_TYPE:
        return import_pointer(importer, node);
    case DW_TAG_TYPEDEF:
        return import_typedef(importer, node);
    default:
        return base_of(importer, node);
    }
}

/* One array for each dimension. SPIR-V has none without a length, so such an array shows its first element. */
static const DebugType *import_array(Importer *importer, LLVMMetadataRef node, DebugNodes ranges)
{
    const DebugType *element = base_of(importer, node);
    for (uint32_t i = ranges.count; element && i--;) {
        DebugType *type = new_type(importer, node, DEBUG_ARRAY);
        int64_t count = ranges.items[i] ? debug_node_number(debug_node_print(importer, ranges.items[i]), "count") : 0;
        type->count = count > 0 && count <= UINT32_MAX ? (uint32_t)count : 1;
        type->base = element;
        type->leads_to_code = element->leads_to_code;
        if (!(LLVMDITypeGetFlags(node) & LLVMDIFlagVector)) {
            type->bits = type->count * element->bits;
        } else if (type->count <= MOST_LANES && without_typedef(element)->kind == DEBUG_BASIC) {
            type->kind = DEBUG_VECTOR;
            type->base = without_typedef(element);
        }
        element = type;
    }
    return element;
}

/* A constant of 64 bits would take a capability, so such an enum is shown as a number. */
static const DebugType *import_enum(Importer *importer, LLVMMetadataRef node, DebugNodes enumerators)
{
    DebugType *type = new_type(importer, node, DEBUG_ENUM);
    type->base = base_of(importer, node);
    if (!type->bits || type->bits > 32 || enumerators.count > MOST_MEMBERS)
        return type->base;
    VEC_EACH(i, &enumerators)
        if (debug_node_is(enumerators.items[i], LLVMDIEnumeratorMetadataKind)) {
            DebugMember enumerator = { debug_node_string(importer, enumerators.items[i], ENUMERATOR_NAME) };
            /* A reader takes the constant as unsigned, and compares it with the bits of the variable. */
            int64_t value = debug_node_number(debug_node_print(importer, enumerators.items[i]), "value");
            enumerator.number = (uint32_t)value & UINT32_MAX >> (32 - type->bits);
            VEC_PUSH(importer->module->arena, &type->members, enumerator);
        }
    return type;
}

/* SPIR-V cannot say that a member is a bit-field, and a debugger would show the bits around it. */
static bool is_stored_member(LLVMMetadataRef node)
{
    return debug_node_is(node, LLVMDIDerivedTypeMetadataKind) &&
           (LLVMGetDINodeTag(node) == DW_TAG_MEMBER || LLVMGetDINodeTag(node) == DW_TAG_INHERITANCE) &&
           !(LLVMDITypeGetFlags(node) & (LLVMDIFlagStaticMember | LLVMDIFlagBitField)) &&
           LLVMDITypeGetOffsetInBits(node) <= UINT32_MAX;
}

/* A base class becomes a member that has the name of the class. */
static const DebugType *import_record(Importer *importer, LLVMMetadataRef node, DebugNodes elements)
{
    DebugType *type =
        new_type(importer, node, LLVMGetDINodeTag(node) == DW_TAG_UNION_TYPE ? DEBUG_UNION : DEBUG_STRUCT);
    map_set(importer->module->arena, &importer->debug_types, MAP_KEY(node), type);
    VEC_EACH(i, &elements) {
        LLVMMetadataRef element = elements.items[i];
        if (!is_stored_member(element) || type->members.count == MOST_MEMBERS)
            continue;
        DebugMember member = { .type = base_of(importer, element),
                               .number = (uint32_t)LLVMDITypeGetOffsetInBits(element) };
        if (!member.type)
            continue;
        type->leads_to_code |= member.type->leads_to_code;
        member.name = LLVMGetDINodeTag(element) == DW_TAG_MEMBER ? debug_node_string(importer, element, TYPE_NAME)
                                                                 : member.type->name;
        VEC_PUSH(importer->module->arena, &type->members, member);
    }
    return type;
}

static const DebugType *import_composite(Importer *importer, LLVMMetadataRef node)
{
    DebugNodes elements = debug_node_operands(importer, debug_node_operand(importer, node, TYPE_ELEMENTS));
    switch (LLVMGetDINodeTag(node)) {
    case DW_TAG_ARRAY_TYPE:
        return import_array(importer, node, elements);
    case DW_TAG_ENUMERATION_TYPE:
        return import_enum(importer, node, elements);
    default:
        return import_record(importer, node, elements);
    }
}

const DebugType *import_debug_type(Importer *importer, LLVMMetadataRef node)
{
    static const DebugType function = { DEBUG_BASIC, "function", .leads_to_code = true };
    if (debug_node_is(node, LLVMDISubroutineTypeMetadataKind))
        return &function;
    const DebugType *type = map_get(&importer->debug_types, MAP_KEY(node));
    if (type || importer->debug_nesting == DEBUG_MAX_NESTING)
        return type;
    importer->debug_nesting++;
    if (debug_node_is(node, LLVMDIBasicTypeMetadataKind))
        type = import_basic(importer, node);
    else if (debug_node_is(node, LLVMDIDerivedTypeMetadataKind))
        type = import_derived(importer, node);
    else if (debug_node_is(node, LLVMDICompositeTypeMetadataKind))
        type = import_composite(importer, node);
    importer->debug_nesting--;
    if (type)
        map_set(importer->module->arena, &importer->debug_types, MAP_KEY(node), (void *)type);
    return type;
}

DebugNodes debug_node_signature(Importer *importer, LLVMMetadataRef node)
{
    return debug_node_operands(importer, debug_node_operand(importer, node, TYPE_BASE));
}
