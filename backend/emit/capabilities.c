/* Derives the capabilities, extensions and version that a module needs, from the grammar and from its types. */
#include <string.h>

#include "backend/emit/emitter.h"
#include "backend/ir/image.h"
#include "backend/out_of_scope.h"

static bool has_capability(const Emitter *emitter, uint32_t capability)
{
    VEC_EACH(i, &emitter->capabilities)
        if (emitter->capabilities.items[i] == capability)
            return true;
    return false;
}

static bool has_extension(const Emitter *emitter, const char *name)
{
    VEC_EACH(i, &emitter->extensions)
        if (!strcmp(emitter->extensions.items[i], name))
            return true;
    return false;
}

void require_extension(Emitter *emitter, const char *name, const char *user)
{
    if (has_extension(emitter, name))
        return;
    if (!target_allows_extension(emitter->target, name))
        ir_error(emitter->module, emitter->at, "%s needs the extension %s; add +%s to the target", user, name, name);
    VEC_PUSH(emitter->module->arena, &emitter->extensions, name);
}

/* An extension that the target permits is preferred to a higher version. */
static void require_version(Emitter *emitter, const GrammarEntry *entry)
{
    if (entry->version <= emitter->version)
        return;
    for (unsigned i = 0; i < entry->extension_count; i++)
        if (target_allows_extension(emitter->target, grammar_extension(entry, i))) {
            require_extension(emitter, grammar_extension(entry, i), grammar_name(entry));
            return;
        }
    if (entry->version <= emitter->target->spirv_version)
        emitter->version = entry->version;
    else if (entry->extension_count)
        require_extension(emitter, grammar_extension(entry, 0), grammar_name(entry));
    else if (entry->version != GRAMMAR_NO_VERSION)
        ir_error(emitter->module, emitter->at, "%s needs SPIR-V %u.%u, which is above the target's highest version",
                 grammar_name(entry), entry->version >> 16, entry->version >> 8 & 0xff);
}

static const GrammarEntry *find_entry(Emitter *emitter, unsigned table, uint32_t value)
{
    const GrammarEntry *entry = grammar_find(table, value);
    if (!entry)
        ir_error(emitter->module, emitter->at, "%s %u is not in the SPIRV-Headers that kiln was built with",
                 table >= GRAMMAR_CORE ? "opcode" : "enumerant", value);
    return entry;
}

static void refuse_if_out_of_scope(Emitter *emitter, const GrammarEntry *entry)
{
    /* Newer grammars list a name of Altera's before Intel's, also for extensions that kiln supports. */
    for (unsigned i = 0; i < entry->extension_count; i++)
        if (!*out_of_scope_phrase(grammar_extension(entry, i)) &&
            target_allows_extension(emitter->target, grammar_extension(entry, i)))
            return;
    const char *extension = entry->extension_count ? grammar_extension(entry, 0) : "";
    if (*out_of_scope_phrase(extension))
        ir_error(emitter->module, emitter->at, "this needs the extension %s%s", extension,
                 out_of_scope_phrase(extension));
}

static _Noreturn void refuse_capability(Emitter *emitter, uint32_t capability)
{
    const GrammarEntry *entry = find_entry(emitter, GRAMMAR_KIND_Capability, capability);
    const char *feature = target_feature_for_capability(emitter->target, capability);
    const char *extension = entry->extension_count ? grammar_extension(entry, 0) : NULL;
    refuse_if_out_of_scope(emitter, entry);
    if (!feature && !extension)
        ir_error(emitter->module, emitter->at, "this needs the capability %s, which the environment does not have",
                 grammar_name(entry));
    ir_error(emitter->module, emitter->at, "this needs the capability %s%s%s; add +%s to the target",
             grammar_name(entry), extension ? " of " : "", extension ? extension : "", feature ? feature : extension);
}

void require_capability(Emitter *emitter, uint32_t capability)
{
    if (has_capability(emitter, capability))
        return;
    if (!target_allows_capability(emitter->target, capability))
        refuse_capability(emitter, capability);
    const GrammarEntry *entry = find_entry(emitter, GRAMMAR_KIND_Capability, capability);
    refuse_if_out_of_scope(emitter, entry); /* even if the target names the extension */
    require_version(emitter, entry);
    VEC_PUSH(emitter->module->arena, &emitter->capabilities, capability);
}

/* A capability that another only implies is declared too, since implication proves no feature of a device. */
static void require_any_capability(Emitter *emitter, const GrammarEntry *entry)
{
    for (unsigned i = 0; i < entry->capability_count; i++)
        if (has_capability(emitter, grammar_capability(entry, i)))
            return;
    for (unsigned i = 0; i < entry->capability_count; i++)
        if (target_allows_capability(emitter->target, grammar_capability(entry, i))) {
            require_capability(emitter, grammar_capability(entry, i));
            return;
        }
    for (unsigned i = entry->capability_count; i--;)
        if (!i || target_feature_for_capability(emitter->target, grammar_capability(entry, i)))
            refuse_capability(emitter, grammar_capability(entry, i));
}

const GrammarEntry *require_entry(Emitter *emitter, unsigned table, uint32_t value)
{
    const GrammarEntry *entry = find_entry(emitter, table, value);
    require_any_capability(emitter, entry);
    require_version(emitter, entry);
    return entry;
}

static void require_image(Emitter *emitter, const IrType *type)
{
    enum { STORAGE_IMAGE = 2 };
    uint32_t dimensions = type->literals[IMAGE_DIM];
    /* spirv-val accepts OpenCL's other image capabilities only after this one. */
    if (!emitter->vulkan)
        require_capability(emitter, SpvCapabilityImageBasic);
    if (!emitter->vulkan && (type->literals[IMAGE_SAMPLED] || type->literals[IMAGE_FORMAT]))
        ir_error(emitter->module, emitter->at, "for OpenCL, an image type must have Sampled 0 and the format Unknown");
    if (type->literals[IMAGE_SAMPLED] == STORAGE_IMAGE && (dimensions == SpvDim1D || dimensions == SpvDimBuffer))
        require_capability(emitter, dimensions == SpvDim1D ? SpvCapabilityImage1D : SpvCapabilityImageBuffer);
    else if (dimensions == SpvDim1D || dimensions == SpvDimBuffer)
        require_entry(emitter, GRAMMAR_KIND_Dim, dimensions);
    if (type->count > IMAGE_ACCESS && type->literals[IMAGE_ACCESS] == SpvAccessQualifierReadWrite)
        require_capability(emitter, SpvCapabilityImageReadWrite);
}

static void require_integer(Emitter *emitter, uint32_t bits)
{
    switch (bits) {
    case 8:
        require_capability(emitter, SpvCapabilityInt8);
        break;
    case 16:
        require_capability(emitter, SpvCapabilityInt16);
        break;
    case 32:
        break;
    case 64:
        require_capability(emitter, SpvCapabilityInt64);
        break;
    default:
        require_capability(emitter, SpvCapabilityArbitraryPrecisionIntegersINTEL);
    }
}

void require_type(Emitter *emitter, const IrType *type)
{
    switch (type->kind) {
    case IR_TYPE_INT:
        require_integer(emitter, type->bits);
        break;
    case IR_TYPE_FLOAT:
        if (type->brain)
            require_capability(emitter, SPV_CAPABILITY_BFLOAT16_TYPE);
        else if (type->bits == 16)
            require_capability(emitter, emitter->vulkan ? SpvCapabilityFloat16 : SpvCapabilityFloat16Buffer);
        else if (type->bits == 64)
            require_capability(emitter, SpvCapabilityFloat64);
        break;
    case IR_TYPE_VECTOR:
        if (type->count > 4)
            require_capability(emitter, type->count == 8 || type->count == 16 ? SpvCapabilityVector16
                                                                              : SpvCapabilityVectorAnyINTEL);
        break;
    case IR_TYPE_POINTER:
        require_entry(emitter, GRAMMAR_KIND_StorageClass, type->space);
        break;
    case IR_TYPE_OPAQUE:
        require_entry(emitter, GRAMMAR_CORE, type->opcode);
        if (type->opcode == SpvOpTypeImage)
            require_image(emitter, type);
        break;
    default:
        break;
    }
}

/* Returns the index of the operand after the enumerant and its parameters. */
static uint32_t require_enumerant(Emitter *emitter, const IrValue *inst, uint32_t index, GrammarKind kind)
{
    uint32_t word = (uint32_t)ir_operand(inst, index++)->words[0];
    if (grammar_category(kind) == GRAMMAR_VALUE_ENUM)
        return index + require_entry(emitter, kind, word)->operand_count;
    if (kind == GRAMMAR_KIND_ImageOperands && inst->op == SpvOpImageWrite && word & SpvImageOperandsLodMask &&
        !emitter->vulkan)
        require_capability(emitter, SpvCapabilityImageMipmap);
    for (; word; word &= word - 1)
        index += require_entry(emitter, kind, word & -word)->operand_count;
    return index;
}

static void require_enumerants(Emitter *emitter, const IrValue *inst)
{
    const GrammarEntry *entry = ir_op_grammar(inst->op);
    for (uint32_t i = 0, index = 0; entry && i < entry->operand_count && index < inst->operand_count; i++) {
        GrammarKind kind = grammar_operands(entry)[i].kind;
        bool is_enum = grammar_category(kind) == GRAMMAR_VALUE_ENUM || grammar_category(kind) == GRAMMAR_BIT_ENUM;
        index = is_enum && ir_operand(inst, index)->op == IR_LITERAL ? require_enumerant(emitter, inst, index, kind)
                                                                     : index + 1;
    }
}

/* Where the grammar lists several capabilities, the operands decide among them. */
static void require_by_operands(Emitter *emitter, const IrValue *inst)
{
    IrOp op = inst->op;
    if (ir_op_is_float_atomic(op)) {
        require_capability(emitter, ir_float_atomic_capability(inst));
    } else if (ir_op_is_atomic(op)) {
        const IrType *type = op == SpvOpAtomicStore ? ir_operand(inst, 3)->type : inst->type;
        if (type->bits == 64 && (type->kind == IR_TYPE_INT || !emitter->vulkan))
            require_capability(emitter, SpvCapabilityInt64Atomics);
    } else if (ir_op_kind(op) == OPCODE_NON_UNIFORM_ARITHMETIC) {
        bool clustered = ir_operand(inst, 1)->words[0] == SpvGroupOperationClusteredReduce;
        require_capability(emitter,
                           clustered ? SpvCapabilityGroupNonUniformClustered : SpvCapabilityGroupNonUniformArithmetic);
    } else if (ir_op_kind(op) == OPCODE_INTEGER_DOT) {
        const IrType *type = ir_operand(inst, 0)->type;
        uint32_t vector = ir_type_stored_size(type) == 4 && type->count == 4 ? SpvCapabilityDotProductInput4x8Bit
                                                                             : SpvCapabilityDotProductInputAll;
        require_capability(emitter, type->kind == IR_TYPE_VECTOR ? vector : SpvCapabilityDotProductInput4x8BitPacked);
    }
}

void require_instruction(Emitter *emitter, const IrValue *inst)
{
    IrOp op = inst->op;
    const IrType *scalar = ir_type_scalar(inst->type);
    /* Float16Buffer allows only pointers to half. */
    if (scalar->kind == IR_TYPE_FLOAT && scalar->bits == 16 && !scalar->brain)
        require_capability(emitter, SpvCapabilityFloat16);
    if (ir_op_set(op) == IR_SET_OWN && op != IR_GLOBAL)
        ir_fault(emitter->module, inst, "no pass lowered this instruction");
    if ((op == SpvOpStore || op == SpvOpCopyMemorySized) &&
        ir_operand(inst, 0)->type->space == SpvStorageClassUniformConstant)
        ir_error(emitter->module, inst, "constant memory cannot be written");
    if (op == IR_CL(Printf) && ir_operand(inst, 0)->type->space != SpvStorageClassUniformConstant)
        require_extension(emitter, EXTENSION_NAME(SPV_EXT_relaxed_printf_string_address_space),
                          "a format outside constant memory");
    if (ir_op_set(op) != IR_SET_CORE)
        return;
    require_by_operands(emitter, inst);
    if (op >= DENSE_OPCODES || !emitter->opcode_seen[op])
        require_entry(emitter, GRAMMAR_CORE, op);
    if (op < DENSE_OPCODES)
        emitter->opcode_seen[op] = true;
    if (ir_op_kind(op) == OPCODE_COMPOSITE)
        return;
    for (uint32_t i = 0; i < inst->operand_count; i++)
        if (ir_operand(inst, i)->op == IR_LITERAL) {
            require_enumerants(emitter, inst);
            return;
        }
}
