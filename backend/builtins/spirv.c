/* Calls in the form of Khronos's "SPIR-V Representation in LLVM": __spirv_<Op> and __spirv_ocl_<name>, with postfixes
 * for the result's type, saturation and rounding. The grammar says which instructions exist and which of their
 * operands are literals. Those that the IR keeps in a form of its own have rows here or beside their OpenCL C twins. */
#include <string.h>

#include "backend/builtins/builtin.h"
#include "spirv/grammar.h"

#define CORE_PREFIX "__spirv_"
#define OPENCL_PREFIX "__spirv_ocl_"

/* ---- Any instruction, by the grammar ---- */

typedef struct OperandReader {
    BuiltinCall *call;
    uint32_t next; /* the first argument that no operand has taken */
} OperandReader;

static uint32_t take_literal(OperandReader *reader)
{
    uint32_t word = builtin_constant(reader->call, reader->next);
    reader->call->arguments[reader->next++] = ir_literal(reader->call->module, word);
    return word;
}

/* The recursion follows the grammar, from an instruction to the parameters of its enumerants. */
static void take_operands(OperandReader *reader, const GrammarEntry *entry);

static void take_enumerant(OperandReader *reader, GrammarKind kind, uint32_t value)
{
    const GrammarEntry *enumerant = grammar_find(kind, value);
    if (!enumerant)
        ir_error(reader->call->module, reader->call->inst, "%u is no valid operand of %s", value,
                 reader->call->name->identifier);
    take_operands(reader, enumerant);
}

static void take_operand(OperandReader *reader, GrammarKind kind)
{
    BuiltinCall *call = reader->call;
    if (reader->next == call->count)
        ir_error(call->module, call->inst, "%s is given too few arguments", call->name->identifier);
    if (kind == GRAMMAR_KIND_LiteralString)
        ir_error(call->module, call->inst, "%s takes a literal string, which a call cannot pass",
                 call->name->identifier);
    switch (grammar_category(kind)) {
    case GRAMMAR_LITERAL:
        take_literal(reader);
        break;
    case GRAMMAR_VALUE_ENUM:
        take_enumerant(reader, kind, take_literal(reader));
        break;
    case GRAMMAR_BIT_ENUM:
        for (uint32_t mask = take_literal(reader); mask; mask &= mask - 1)
            take_enumerant(reader, kind, mask & -mask);
        break;
    default:
        reader->next++;
    }
}

static void take_operands(OperandReader *reader, const GrammarEntry *entry)
{
    const GrammarOperand *operands = grammar_operands(entry);
    for (uint32_t i = 0; i < entry->operand_count; i++) {
        if (operands[i].quantifier == GRAMMAR_ONE || reader->next < reader->call->count)
            take_operand(reader, operands[i].kind);
        while (operands[i].quantifier == GRAMMAR_ANY && reader->next < reader->call->count)
            take_operand(reader, operands[i].kind);
    }
}

/* What the first pointer points to, if the mangled name says so. */
static const IrType *declared_pointee(const BuiltinCall *call)
{
    for (uint32_t i = 0; i < MANGLING_MAX_PARAMETERS; i++)
        if (call->name->parameters[i].indirections)
            return call->name->parameters[i].indirections == 1 ? call->name->parameters[i].number : NULL;
    return NULL;
}

/* Front ends without vectors of bool pass and return integers in their place. */
static bool yields_bool(IrOp op)
{
    OpcodeKind kind = ir_op_kind(op);
    return kind == OPCODE_ANY_OR_ALL || kind == OPCODE_FLOAT_TEST || kind == OPCODE_LOGICAL ||
           kind == OPCODE_INTEGER_COMPARISON || kind == OPCODE_FLOAT_COMPARISON || op == SpvOpGroupAll ||
           op == SpvOpGroupAny || op == SpvOpGroupNonUniformBallotBitExtract;
}

static uint32_t leading_bool_operands(const BuiltinCall *call, IrOp op)
{
    if (ir_op_kind(op) == OPCODE_LOGICAL)
        return call->count;
    return op == SpvOpAny || op == SpvOpAll || op == SpvOpSelect;
}

/* Two instructions have left SPIR-V, each for another that does the same. */
static IrOp successor_of(IrOp op)
{
    if (op == SpvOpAtomicCompareExchangeWeak)
        return SpvOpAtomicCompareExchange;
    return op == SpvOpLessOrGreater ? SpvOpFOrdNotEqual : op;
}

static void normalise_operands(BuiltinCall *call, IrOp op)
{
    for (uint32_t i = 0; i < leading_bool_operands(call, op); i++)
        if (ir_type_scalar(call->arguments[i]->type)->kind == IR_TYPE_INT)
            call->arguments[i] = builtin_to_bool(call, call->arguments[i]);
    for (uint32_t i = 0; i < call->count && ir_op_kind(op) == OPCODE_TAKES_BLOCK; i++)
        call->arguments[i] = builtin_function(call->arguments[i]);
}

/* The tables of OpenCL C know the types of the instructions that they make. */
static bool fits_numeric_row(BuiltinCall *call, IrOp op)
{
    for (const Builtin *row = builtins_numeric; row->name && ir_op_is_extended(op); row++)
        if (row->op == op || row->unsigned_op == op || row->float_op == op)
            return builtin_bind(call, row) && (op == row->float_op) == (call->op == row->float_op);
    return true;
}

static _Noreturn void refuse_types(BuiltinCall *call)
{
    if (call->result->kind == IR_TYPE_OPAQUE && strstr(ir_op_name(call->result->opcode), "CooperativeMatrix"))
        ir_error(call->module, call->inst,
                 "%s: arithmetic and conversions on whole cooperative matrices are out of scope",
                 call->name->identifier);
    ir_error(call->module, call->inst, "the types of this call do not fit %s", call->name->identifier);
}

static IrValue *build_instruction(BuiltinCall *call, const GrammarEntry *entry, IrOp op)
{
    OperandReader reader = { .call = call };
    take_operands(&reader, entry);
    if (reader.next < call->count)
        ir_error(call->module, call->inst, "%s is given too many arguments", call->name->identifier);
    if (!ir_op_is_extended(op) && !entry->has_type && call->result->kind != IR_TYPE_VOID)
        ir_error(call->module, call->inst, "%s has no result", call->name->identifier);
    if (!fits_numeric_row(call, op))
        refuse_types(call);
    normalise_operands(call, op);

    bool widens = yields_bool(op) && ir_type_scalar(call->result)->kind == IR_TYPE_INT;
    const IrType *type = widens ? ir_type_like(call->module, call->result, ir_type_bool(call->module)) : call->result;
    IrValue *inst = builtin_build(call, op, type, call->arguments, call->count);
    inst->element = declared_pointee(call);
    if (!ir_types_fit(inst))
        refuse_types(call);
    return widens ? builtin_from_bool(call, inst) : inst;
}

/* The instructions that give a module or a function its shape cannot stand in the place of a call. */
static bool is_callable(const GrammarEntry *entry)
{
    static const char prefixes[][16] = { "Constant", "SpecConstant", "Decorate", "MemberDecorate", "ExecutionMode" };
    IrOp op = entry->value;
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (strncmp(grammar_name(entry), prefixes[i], strlen(prefixes[i])) == 0)
            return op == SpvOpConstantSampler;
    return entry->has_type == entry->has_result && ir_op_kind(op) != OPCODE_STRUCTURE && !ir_op_is_terminator(op);
}

static IrValue *expand_core(BuiltinCall *call)
{
    const char *name = call->name->identifier + strlen(CORE_PREFIX);
    const GrammarEntry *entry =
        grammar_find_name(GRAMMAR_CORE, arena_strndup(call->module->arena, name, strcspn(name, "_")));
    return entry && is_callable(entry) ? build_instruction(call, entry, successor_of(entry->value)) : NULL;
}

/* These names hold underscores themselves. Front ends start the postfixes with one or two. */
static IrValue *expand_opencl(BuiltinCall *call)
{
    char *name = arena_strdup(call->module->arena, call->name->identifier + strlen(OPENCL_PREFIX));
    char *postfix = strstr(name, "__");
    if (!postfix)
        postfix = strstr(name, "_R");
    if (postfix)
        *postfix = '\0';
    const GrammarEntry *entry = grammar_find_name(GRAMMAR_OPENCL_STD, name);
    return entry ? build_instruction(call, entry, IR_CL_BASE + entry->value) : NULL;
}

/* ---- Instructions that the IR keeps in another form ---- */

enum { FROM_SIGNED = 1, TO_SIGNED = 2 };

static IrValue *expand_conversion(BuiltinCall *call)
{
    if (ir_type_lanes(call->result) != ir_type_lanes(call->generic))
        return NULL;
    return builtin_convert(call, call->row->value & FROM_SIGNED, call->row->value & TO_SIGNED,
                           builtin_is_named(call, "_sat") || builtin_is_named(call, "_Sat"));
}

static IrValue *expand_shift(BuiltinCall *call)
{
    IrValue *amount = ir_build_resize(call->b, call->arguments[1], call->generic, false);
    return BUILTIN_BUILD(call, call->op, call->result, call->arguments[0], amount);
}

/* Memory operands start at argument `index`. */
static IrValue *with_memory_operands(BuiltinCall *call, IrValue *access, uint32_t index)
{
    uint32_t mask = index < call->count ? builtin_constant(call, index) : 0;
    if (mask & SpvMemoryAccessVolatileMask)
        access->flags |= IR_VOLATILE;
    if (mask & SpvMemoryAccessNontemporalMask)
        access->flags |= IR_NONTEMPORAL;
    if (mask & SpvMemoryAccessAlignedMask && index + 1 < call->count)
        access->align = builtin_constant(call, index + 1);
    return access;
}

static IrValue *expand_load(BuiltinCall *call)
{
    return with_memory_operands(call, ir_build_load(call->b, call->result, call->arguments[0], call->result->align), 1);
}

static IrValue *expand_store(BuiltinCall *call)
{
    IrValue *value = call->arguments[1];
    return with_memory_operands(call, ir_build_store(call->b, call->arguments[0], value, value->type->align), 2);
}

static IrValue *expand_copy(BuiltinCall *call)
{
    const IrType *element = declared_pointee(call);
    bool is_sized = builtin_is_named(call, "Sized");
    if (!is_sized && !element)
        return NULL;
    IrValue *size =
        is_sized ? call->arguments[2] : ir_int(call->module, ir_type_size(call->module), (int64_t)element->size);
    IrValue *copy = IR_BUILD(call->b, SpvOpCopyMemorySized, call->result, call->arguments[0], call->arguments[1], size);
    copy->align = 1;
    return with_memory_operands(call, copy, is_sized ? 3 : 2);
}

/* DPC++ passes the storage class, which only the explicit cast takes. */
static IrValue *expand_generic_cast(BuiltinCall *call)
{
    call->count = 1;
    return expand_core(call);
}

static IrValue *expand_null(BuiltinCall *call)
{
    return call->result->kind == IR_TYPE_VOID ? NULL : ir_zero(call->module, call->result);
}

static IrValue *expand_spec_constant(BuiltinCall *call)
{
    uint32_t id = builtin_constant(call, 0);
    IrValue *initial = call->arguments[1];
    /* DPC++ gives the default of a bool as a byte. */
    if (call->result->kind == IR_TYPE_BOOL && initial->op == SpvOpConstant && initial->type->kind == IR_TYPE_INT)
        initial = ir_bool(call->module, !ir_is_zero(initial));
    if (initial->op != SpvOpConstant || initial->type != call->result || initial->type->bits > 64)
        ir_error(call->module, call->inst, "specialization constant %u needs a scalar constant as its default", id);
    IrValue *constant = map_get(call->spec_constants, id);
    if (!constant) {
        constant = ir_spec_constant(call->module, call->result, id, initial->words[0]);
        map_set(call->module->arena, call->spec_constants, id, constant);
    }
    if (constant->type != call->result)
        ir_error(call->module, call->inst, "specialization constant %u has two types", id);
    return constant;
}

static const IrType *member_type(BuiltinCall *call, const IrType *type, uint32_t index)
{
    if ((type->kind != IR_TYPE_VECTOR && !ir_type_is_aggregate(type)) || index >= type->count)
        refuse_types(call);
    return ir_type_member(type, index);
}

/* A vector may be made of shorter ones. Drivers fold a composite of specialization constants themselves. */
static IrValue *expand_construct(BuiltinCall *call)
{
    const IrType *type = call->result;
    if (type->kind == IR_TYPE_OPAQUE)
        return expand_core(call);
    IrValues members = { 0 };
    for (uint32_t i = 0; i < call->count; i++) {
        IrValue *part = call->arguments[i];
        bool spreads = type->kind == IR_TYPE_VECTOR && part->type->kind == IR_TYPE_VECTOR;
        for (uint32_t lane = 0; lane < (spreads ? part->type->count : 1); lane++) {
            IrValue *member = spreads ? ir_build_extract(call->b, part, lane) : part;
            if (member->type != member_type(call, type, members.count))
                refuse_types(call);
            VEC_PUSH(call->module->arena, &members, member);
        }
    }
    if (members.count != type->count)
        refuse_types(call);
    return ir_build_construct(call->b, type, members.items);
}

/* Follows the indexes that end the arguments, from the composite at argument `first`. Each argument is left holding the
 * value that its index leads to. */
static uint32_t *descend(BuiltinCall *call, uint32_t first, const IrType *expected)
{
    uint32_t *indexes = ARENA_ARRAY(call->module->arena, uint32_t, call->count);
    for (uint32_t i = first + 1; i < call->count; i++) {
        indexes[i] = builtin_constant(call, i);
        member_type(call, call->arguments[i - 1]->type, indexes[i]);
        call->arguments[i] = ir_build_extract(call->b, call->arguments[i - 1], indexes[i]);
    }
    if (call->arguments[call->count - 1]->type != expected)
        refuse_types(call);
    return indexes;
}

static IrValue *expand_extract(BuiltinCall *call)
{
    if (call->arguments[0]->type->kind == IR_TYPE_OPAQUE)
        return expand_core(call);
    descend(call, 0, call->result);
    return call->arguments[call->count - 1];
}

static IrValue *expand_insert(BuiltinCall *call)
{
    if (call->arguments[1]->type != call->result)
        refuse_types(call);
    if (call->result->kind == IR_TYPE_OPAQUE)
        return expand_core(call);
    IrValue *value = call->arguments[0];
    const uint32_t *indexes = descend(call, 1, value->type);
    for (uint32_t i = call->count - 1; i > 1; i--)
        value = ir_build_insert(call->b, call->arguments[i - 1], indexes[i], value);
    return value;
}

/* An undefined lane, which SPIR-V numbers 0xFFFFFFFF, may as well be the first. */
static IrValue *expand_shuffle(BuiltinCall *call)
{
    const IrType *left = call->arguments[0]->type;
    const IrType *right = call->arguments[1]->type;
    const IrType *lane_type = member_type(call, call->result, 0);
    if (member_type(call, left, 0) != lane_type || member_type(call, right, 0) != lane_type ||
        call->count != 2 + call->result->count)
        refuse_types(call);
    for (uint32_t i = 2; i < call->count; i++) {
        uint32_t lane = builtin_constant(call, i);
        if (lane != UINT32_MAX && lane >= left->count + right->count)
            refuse_types(call);
        call->arguments[i] = ir_literal(call->module, lane == UINT32_MAX ? 0 : lane);
    }
    return ir_build(call->b, SpvOpVectorShuffle, call->result, call->arguments, call->count);
}

const Builtin builtins_spirv[] = {
    { CORE_PREFIX "ConvertFToU*", "l:F", .expand = expand_conversion },
    { CORE_PREFIX "ConvertFToS*", "l:F", expand_conversion, .value = TO_SIGNED },
    { CORE_PREFIX "{ConvertUToF,UConvert}*", "x:I", .expand = expand_conversion },
    { CORE_PREFIX "{ConvertSToF,SConvert}*", "x:I", expand_conversion, .value = FROM_SIGNED | TO_SIGNED },
    { CORE_PREFIX "FConvert*", "x:F", .expand = expand_conversion },
    { CORE_PREFIX "SatConvertSToU*", "l:I", expand_conversion, .value = FROM_SIGNED },
    { CORE_PREFIX "SatConvertUToS*", "l:I", expand_conversion, .value = TO_SIGNED },
    { CORE_PREFIX "ShiftLeftLogical", "I:Il", expand_shift, .op = SpvOpShiftLeftLogical },
    { CORE_PREFIX "ShiftRightArithmetic", "I:Il", expand_shift, .op = SpvOpShiftRightArithmetic },
    { CORE_PREFIX "ShiftRightLogical", "I:Il", expand_shift, .op = SpvOpShiftRightLogical },
    { CORE_PREFIX "Load", "?:p[uu", .expand = expand_load },
    { CORE_PREFIX "Store", "v:p?[uu", .expand = expand_store },
    { CORE_PREFIX "CopyMemory", "v:pp[uu", .expand = expand_copy },
    { CORE_PREFIX "CopyMemorySized", "v:ppn[uu", .expand = expand_copy },
    { CORE_PREFIX "GenericCastToPtr_*", "p:p[u", .expand = expand_generic_cast },
    { CORE_PREFIX "ConstantNull*", "?:", .expand = expand_null },
    { CORE_PREFIX "SpecConstant{,_parameter}", "?:u?", .expand = expand_spec_constant },
    { CORE_PREFIX "{SpecConstantComposite,CompositeConstruct}", "?:?*", .expand = expand_construct },
    { CORE_PREFIX "{SpecConstantComposite,CompositeConstruct}_*", "?:?*", .expand = expand_construct },
    { CORE_PREFIX "CompositeExtract*", "?:?u*", .expand = expand_extract },
    { CORE_PREFIX "CompositeInsert*", "?:??u*", .expand = expand_insert },
    { CORE_PREFIX "VectorShuffle*", "x:xx*", .expand = expand_shuffle },
    { OPENCL_PREFIX "*", "?:*", .expand = expand_opencl },
    { CORE_PREFIX "*", "?:*", .expand = expand_core },
    { 0 },
};
