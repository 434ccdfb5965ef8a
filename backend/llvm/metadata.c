/* Imports metadata and attributes: kernel signatures, execution modes, decorations, loop hints and source lines. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "backend/ir/image.h"
#include "backend/llvm/importer.h"
#include "backend/out_of_scope.h"
#include "spirv/grammar.h"
#include "spirv/numbers.h"

/* The operands of a metadata node, which errors call by `name`. Absent metadata has items == NULL. */
typedef struct Node {
    const char *name;
    LLVMValueRef *items;
    uint32_t count;
} Node;

static _Noreturn void malformed(Importer *importer, const char *name, const char *why)
{
    import_error(importer, "malformed !%s metadata: %s", name, why);
}

static Node node_of(Importer *importer, const char *name, LLVMValueRef value)
{
    if (!value || !LLVMIsAMDNode(value))
        malformed(importer, name, "expected a node");
    Node node = { .name = name, .count = LLVMGetMDNodeNumOperands(value) };
    node.items = ARENA_ARRAY(importer->module->arena, LLVMValueRef, node.count);
    LLVMGetMDNodeOperands(value, node.items);
    return node;
}

static LLVMValueRef item_at(Importer *importer, const Node *node, uint32_t index)
{
    if (index >= node->count || !node->items[index])
        malformed(importer, node->name, "too few entries");
    return node->items[index];
}

static uint32_t integer_at(Importer *importer, const Node *node, uint32_t index)
{
    LLVMValueRef item = item_at(importer, node, index);
    if (!LLVMIsAConstantInt(item) || LLVMGetIntTypeWidth(LLVMTypeOf(item)) > 64)
        malformed(importer, node->name, "expected an integer");
    return (uint32_t)LLVMConstIntGetZExtValue(item);
}

static const char *string_of(Importer *importer, LLVMValueRef item)
{
    unsigned length = 0;
    const char *text = item ? LLVMGetMDString(item, &length) : NULL;
    return text ? arena_strndup(importer->module->arena, text, length) : NULL;
}

static Node attached(Importer *importer, LLVMValueRef value, const char *name)
{
    unsigned kind = LLVMGetMDKindIDInContext(importer->context, name, (unsigned)strlen(name));
    LLVMValueRef found = NULL;
    if (LLVMIsAInstruction(value)) {
        found = LLVMGetMetadata(value, kind);
    } else {
        size_t count = 0;
        LLVMValueMetadataEntry *entries = LLVMGlobalCopyAllMetadata(value, &count);
        for (unsigned i = 0; i < count; i++)
            if (LLVMValueMetadataEntriesGetKind(entries, i) == kind)
                found = LLVMMetadataAsValue(importer->context, LLVMValueMetadataEntriesGetMetadata(entries, i));
        LLVMDisposeValueMetadataEntries(entries);
    }
    return found ? node_of(importer, name, found) : (Node){ .name = name };
}

static Node named(Importer *importer, const char *name)
{
    Node node = { .name = name, .count = LLVMGetNamedMetadataNumOperands(importer->source, name) };
    node.items = ARENA_ARRAY(importer->module->arena, LLVMValueRef, node.count);
    LLVMGetNamedMetadataOperands(importer->source, name, node.items);
    return node;
}

LLVMAttributeRef import_attribute(LLVMValueRef function_or_call, unsigned index, const char *name)
{
    unsigned kind = LLVMGetEnumAttributeKindForName(name, strlen(name));
    return LLVMIsAFunction(function_or_call) ? LLVMGetEnumAttributeAtIndex(function_or_call, index, kind)
                                             : LLVMGetCallSiteEnumAttribute(function_or_call, index, kind);
}

static const char *string_attribute(Importer *importer, LLVMValueRef function, const char *name)
{
    LLVMAttributeRef attribute =
        LLVMGetStringAttributeAtIndex(function, LLVMAttributeFunctionIndex, name, (unsigned)strlen(name));
    unsigned length = 0;
    const char *text = attribute ? LLVMGetStringAttributeValue(attribute, &length) : NULL;
    return attribute ? arena_strndup(importer->module->arena, text, length) : NULL;
}

const SourceLocation *import_location(Importer *importer, LLVMValueRef source)
{
    SourceLocation location = { .line = LLVMGetDebugLocLine(source) };
    const SourceLocation *previous = importer->b.location;
    if (!location.line)
        return previous;
    unsigned length = 0;
    const char *file = LLVMGetDebugLocFilename(source, &length);
    bool same = previous && strlen(previous->file) == length && length && !memcmp(previous->file, file, length);
    location.file = same ? previous->file : arena_strndup(importer->module->arena, file, length);
    location.column = LLVMIsAInstruction(source) ? LLVMGetDebugLocColumn(source) : 0;
    return arena_copy(importer->module->arena, &location, sizeof location);
}

/* DPC++ writes these decorations, which never reached the grammar. */
enum { FIRST_FPGA_DRAFT = 6147, LAST_FPGA_DRAFT = 6149 };
static const char fpga_draft[] = "SPV_INTEL_global_variable_decorations";

/* A node of the form (enumerant, operands...) from item `first` on, checked against the grammar. */
static const IrAnnotation *read_annotation(Importer *importer, const Node *node, uint32_t first, GrammarKind table,
                                           const IrAnnotation *list)
{
    Arena *arena = importer->module->arena;
    uint32_t kind = integer_at(importer, node, first);
    const GrammarEntry *entry = grammar_find(table, kind);
    if (!entry && table == GRAMMAR_KIND_Decoration && kind >= FIRST_FPGA_DRAFT && kind <= LAST_FPGA_DRAFT)
        import_error(importer, "decoration %u is of %s%s", kind, fpga_draft, out_of_scope_phrase(fpga_draft));
    if (!entry)
        malformed(importer, node->name,
                  arena_printf(arena, "the SPIR-V grammar that kiln was built with has no number %u", kind));
    Vec(uint32_t) words = { 0 };
    for (uint32_t i = 0; i < entry->operand_count || first + 1 + i < node->count; i++) {
        if (i >= entry->operand_count &&
            (!i || grammar_operands(entry)[entry->operand_count - 1].quantifier != GRAMMAR_ANY))
            malformed(importer, node->name, "too many entries");
        LLVMValueRef item = item_at(importer, node, first + 1 + i);
        const char *text = string_of(importer, item);
        if (text) {
            for (size_t at = 0, size = strlen(text) + 1; at < size; at++) {
                if (at % 4 == 0)
                    VEC_PUSH(arena, &words, 0);
                VEC_LAST(&words) |= (uint32_t)(unsigned char)text[at] << 8 * (at % 4);
            }
        } else if (table == GRAMMAR_KIND_ExecutionMode && kind == SPV_MODE_FP_FAST_MATH_DEFAULT && !i) {
            /* A type, given by a value of it, is kept as its width. */
            VEC_PUSH(arena, &words, import_type(importer, LLVMTypeOf(item))->bits);
        } else {
            VEC_PUSH(arena, &words, integer_at(importer, node, first + 1 + i));
        }
    }
    return ir_annotate(importer->module, list, kind, words.items, words.count);
}

/* What the IR keeps in a field goes there, so that it is written once and only where the target can take it. */
static void apply_decoration(IrValue *value, const IrAnnotation *decoration)
{
    static const uint8_t roundings[] = {
        [SpvFPRoundingModeRTE] = IR_ROUND_EVEN,
        [SpvFPRoundingModeRTZ] = IR_ROUND_ZERO,
        [SpvFPRoundingModeRTP] = IR_ROUND_UP,
        [SpvFPRoundingModeRTN] = IR_ROUND_DOWN,
    };
    switch (decoration->kind) {
    case SpvDecorationFPRoundingMode:
        if (decoration->words[0] < COUNT_OF(roundings))
            value->rounding = roundings[decoration->words[0]];
        else
            value->decorations = decoration;
        break;
    case SpvDecorationSaturatedConversion:
        value->flags |= IR_SATURATE;
        break;
    case SpvDecorationNoContraction:
        value->flags &= ~(uint32_t)(IR_CONTRACT | IR_REASSOCIATE);
        break;
    case SpvDecorationNoSignedWrap:
        value->flags |= IR_NO_SIGNED_WRAP;
        break;
    case SpvDecorationNoUnsignedWrap:
        value->flags |= IR_NO_UNSIGNED_WRAP;
        break;
    case SpvDecorationConstant:
        value->flags |= value->op == IR_GLOBAL ? IR_NO_WRITE : 0;
        break;
    case SpvDecorationAlignment:
        /* It speaks of the result, whereas the field of an access speaks of the address. */
        if (value->op == SpvOpVariable || value->op == IR_GLOBAL || value->op == SpvOpFunctionParameter)
            value->align = decoration->words[0];
        break;
    case SpvDecorationLinkageAttributes:
        break;
    default:
        if (!ir_is_alias_annotation(decoration))
            value->decorations = decoration;
    }
}

static void apply_decorations(Importer *importer, const Node *list, IrValue *value)
{
    for (uint32_t i = 0; i < list->count; i++) {
        Node node = node_of(importer, list->name, list->items[i]);
        apply_decoration(value, read_annotation(importer, &node, 0, GRAMMAR_KIND_Decoration, value->decorations));
    }
}

void import_attached_metadata(Importer *importer, LLVMValueRef source, IrValue *value)
{
    Node decorations = attached(importer, source, "spirv.Decorations");
    apply_decorations(importer, &decorations, value);
    if (value->op != SpvOpFunction)
        return;
    Node lists = attached(importer, source, "spirv.ParameterDecorations");
    const IrValues *parameters = &ir_as_function(value)->parameters;
    for (uint32_t i = 0; lists.items && i < parameters->count; i++) {
        decorations = node_of(importer, lists.name, item_at(importer, &lists, i));
        apply_decorations(importer, &decorations, parameters->items[i]);
    }
}

static uint32_t alias_number(Importer *importer, LLVMValueRef node)
{
    uint32_t *number = map_get(&importer->alias_numbers, MAP_KEY(node));
    if (!number) {
        number = arena_copy(importer->module->arena, &importer->alias_numbers.count, sizeof *number);
        map_set(importer->module->arena, &importer->alias_numbers, MAP_KEY(node), number);
    }
    return *number;
}

/* A scope is a node whose second entry is its domain. */
static void import_alias_scopes(Importer *importer, LLVMValueRef source, const char *name, uint32_t kind, IrValue *inst)
{
    Node list = attached(importer, source, name);
    uint32_t *words = ARENA_ARRAY(importer->module->arena, uint32_t, 2 * list.count);
    for (size_t i = 0; i < list.count; i++) {
        Node scope = node_of(importer, name, list.items[i]);
        words[2 * i] = alias_number(importer, item_at(importer, &scope, 1));
        words[2 * i + 1] = alias_number(importer, list.items[i]);
    }
    if (list.count)
        ir_decorate(importer->module, inst, kind, words, 2 * list.count);
}

/* Decorations go on a copy of a pointer, which no folding of offsets will remove. */
static IrValue *pointer_copy(IrBuilder *b, IrValue *pointer)
{
    return ir_build_unary(b, SpvOpCopyObject, pointer);
}

IrValue *import_pointer_decorations(Importer *importer, LLVMValueRef source, IrValue *pointer)
{
    Node node = attached(importer, source, "spirv.Decorations");
    if (node.count)
        apply_decorations(importer, &node, pointer = pointer_copy(&importer->b, pointer));
    return pointer;
}

/* Each entry is a decoration, a cache level, a control, and the index of the pointer among LLVM's operands. */
static void import_cache_controls(Importer *importer, LLVMValueRef source, IrValue *access)
{
    Node list = attached(importer, source, "spirv.DecorationCacheControlINTEL");
    IrBuilder b = ir_builder_before(access);
    if (list.count)
        access->operands[0] = pointer_copy(&b, ir_operand(access, 0));
    for (uint32_t i = 0; i < list.count; i++) {
        Node node = node_of(importer, list.name, list.items[i]);
        node.count -= node.count > 0;
        access->operands[0]->decorations =
            read_annotation(importer, &node, 0, GRAMMAR_KIND_Decoration, access->operands[0]->decorations);
    }
}

void import_instruction_metadata(Importer *importer, LLVMValueRef source, IrValue *inst)
{
    Node node = attached(importer, source, "spirv.Decorations");
    apply_decorations(importer, &node, inst);
    if (inst->op == SpvOpLoad || inst->op == SpvOpStore) {
        inst->flags |= attached(importer, source, "nontemporal").items ? IR_NONTEMPORAL : 0;
        import_cache_controls(importer, source, inst);
        import_alias_scopes(importer, source, "alias.scope", SpvDecorationAliasScopeINTEL, inst);
        import_alias_scopes(importer, source, "noalias", SpvDecorationNoAliasINTEL, inst);
        return;
    }
    node = attached(importer, source, "fpmath");
    /* The builtin library is imported once there is a target, and its errors are its own affair. */
    if (!importer->module->target && node.count && LLVMIsAConstantFP(node.items[0])) {
        uint32_t error = (uint32_t)import_value(importer, node.items[0])->words[0];
        ir_decorate(importer->module, inst, SPV_DECORATION_FP_MAX_ERROR, &error, 1);
    }
}

void import_loop_hint(Importer *importer, LLVMValueRef branch, IrBlock *header)
{
    Node loop = attached(importer, branch, "llvm.loop");
    for (uint32_t i = 1; i < loop.count; i++) {
        Node hint = node_of(importer, loop.name, loop.items[i]);
        const char *name = hint.count ? string_of(importer, hint.items[0]) : NULL;
        if (!name || strncmp(name, "llvm.loop.unroll.", strlen("llvm.loop.unroll.")) != 0)
            continue;
        name += strlen("llvm.loop.unroll.");
        if (!strcmp(name, "count"))
            header->unroll_count = integer_at(importer, &hint, 1);
        if (!strcmp(name, "disable") || header->unroll_count == 1)
            header->loop_control = SpvLoopControlDontUnrollMask;
        else if (!strcmp(name, "enable") || !strcmp(name, "full") || header->unroll_count)
            header->loop_control = SpvLoopControlUnrollMask;
    }
}

static BackendArgumentKind argument_kind(const IrValue *parameter)
{
    const IrType *type = parameter->type;
    if (type->kind == IR_TYPE_POINTER && !(parameter->flags & IR_BY_VALUE)) {
        if (type->space == SpvStorageClassWorkgroup)
            return BACKEND_ARGUMENT_LOCAL;
        return type->space == SpvStorageClassUniformConstant ? BACKEND_ARGUMENT_CONSTANT : BACKEND_ARGUMENT_GLOBAL;
    }
    switch (type->opcode) {
    case SpvOpTypeImage:
        return BACKEND_ARGUMENT_IMAGE;
    case SpvOpTypeSampler:
        return BACKEND_ARGUMENT_SAMPLER;
    case SpvOpTypePipe:
        return BACKEND_ARGUMENT_PIPE;
    case SpvOpTypeQueue:
        return BACKEND_ARGUMENT_QUEUE;
    default:
        return BACKEND_ARGUMENT_VALUE;
    }
}

void import_classify_argument(BackendArgument *argument, const IrValue *parameter)
{
    static const char qualifiers[][12] = {
        [SpvAccessQualifierReadOnly] = "read_only",
        [SpvAccessQualifierWriteOnly] = "write_only",
        [SpvAccessQualifierReadWrite] = "read_write",
    };
    const IrType *type = parameter->type;
    argument->kind = argument_kind(parameter);
    argument->size = 0;
    if (argument->kind == BACKEND_ARGUMENT_VALUE)
        argument->size = (uint32_t)(parameter->flags & IR_BY_VALUE ? parameter->element : type)->size;
    /* The host makes an image for this access, and the metadata may be missing. */
    if (argument->kind == BACKEND_ARGUMENT_IMAGE && type->literals[IMAGE_ACCESS] < COUNT_OF(qualifiers))
        argument->access = qualifiers[type->literals[IMAGE_ACCESS]];
}

/* As the VecTypeHint mode numbers the types from char to double. */
static uint32_t scalar_code(const IrType *type)
{
    const IrType *scalar = ir_type_scalar(type);
    uint32_t code = scalar->kind == IR_TYPE_FLOAT ? 3 : 0;
    for (uint32_t bits = 8; bits < scalar->bits && bits < 64; bits *= 2)
        code++;
    return code;
}

/* Empty unless OpenCL C has a name for it. */
static const char *opencl_type_name(Importer *importer, const IrType *type)
{
    static const char names[][8] = { "char", "short", "int", "long", "half", "float", "double" };
    const IrType *scalar = ir_type_scalar(type);
    if ((scalar->kind != IR_TYPE_INT && scalar->kind != IR_TYPE_FLOAT) || scalar->brain ||
        scalar->bits != 8 * scalar->size || scalar->bits > 64)
        return "";
    return arena_printf(importer->module->arena, "%s%.0u", names[scalar_code(type)], type->count);
}

/* The strings only describe the arguments, so whatever is amiss reads as empty. */
static const char *argument_string(Importer *importer, const Node *node, uint32_t index)
{
    const char *text = index < node->count ? string_of(importer, node->items[index]) : NULL;
    return text ? text : "";
}

/* clang adds a suffix where it passes a parameter as another type. */
static const char *parameter_name(Importer *importer, LLVMValueRef function, uint32_t index)
{
    const char *name = import_name(importer, LLVMGetParam(function, index));
    const char *suffix = name ? strrchr(name, '.') : NULL;
    if (!suffix || strcmp(suffix, ".coerce") != 0)
        return name;
    return arena_strndup(importer->module->arena, name, (size_t)(suffix - name));
}

static void import_arguments(Importer *importer, LLVMValueRef source, IrFunction *function)
{
    Node names = attached(importer, source, "kernel_arg_name");
    Node types = attached(importer, source, "kernel_arg_type");
    Node base_types = attached(importer, source, "kernel_arg_base_type");
    Node access = attached(importer, source, "kernel_arg_access_qual");
    Node qualifiers = attached(importer, source, "kernel_arg_type_qual");
    Node aligned = attached(importer, source, "kernel_arg_runtime_aligned");
    BackendKernel *kernel = function->kernel;
    kernel->argument_count = function->parameters.count;
    kernel->arguments = ARENA_ARRAY(importer->module->arena, BackendArgument, kernel->argument_count);
    if (aligned.count > kernel->argument_count)
        malformed(importer, aligned.name, "too many entries");
    VEC_EACH(i, &function->parameters) {
        IrValue *parameter = function->parameters.items[i];
        BackendArgument *argument = &kernel->arguments[i];
        *argument = (BackendArgument){
            .name = names.items ? argument_string(importer, &names, i) : parameter_name(importer, source, i),
            .type_name = argument_string(importer, &types, i),
            .base_type_name = argument_string(importer, &base_types, i),
            .access = argument_string(importer, &access, i),
            .qualifiers = argument_string(importer, &qualifiers, i),
        };
        if (!types.items)
            argument->type_name = argument->base_type_name = opencl_type_name(importer, parameter->type);
        import_classify_argument(argument, parameter);
        parameter->name = argument->name;
        if (aligned.items && integer_at(importer, &aligned, i))
            parameter->flags |= IR_RUNTIME_ALIGNED;
        if (parameter->flags & IR_RUNTIME_ALIGNED && parameter->type->kind != IR_TYPE_POINTER)
            malformed(importer, aligned.name, "only a pointer can be runtime-aligned");
    }
}

/* Adds the mode unless the kernel has it, and keeps the kernel's signature in step. */
static void set_mode(Importer *importer, IrFunction *function, const IrAnnotation *mode)
{
    BackendKernel *kernel = function->kernel;
    bool is_size = mode->kind == SpvExecutionModeLocalSize || mode->kind == SpvExecutionModeLocalSizeHint ||
                   mode->kind == SpvExecutionModeSubgroupSize;
    for (uint32_t i = 0; mode->kind == SpvExecutionModeLocalSize && i < mode->count; i++)
        if (!mode->words[i])
            ir_error(importer->module, &function->value, "a work-group size cannot be 0");
    for (const IrAnnotation *old = function->execution_modes; old; old = old->next) {
        if (old->kind != mode->kind)
            continue;
        if (old->count == mode->count &&
            (!mode->count || !memcmp(old->words, mode->words, mode->count * sizeof(uint32_t))))
            return;
        if (is_size)
            ir_error(importer->module, &function->value, "the kernel is given two different values of %s",
                     grammar_name(grammar_find(GRAMMAR_KIND_ExecutionMode, mode->kind)));
    }
    function->execution_modes =
        ir_annotate(importer->module, function->execution_modes, mode->kind, mode->words, mode->count);
    if (mode->kind == SpvExecutionModeLocalSize)
        memcpy(kernel->required_size, mode->words, sizeof kernel->required_size);
    else if (mode->kind == SpvExecutionModeLocalSizeHint)
        memcpy(kernel->size_hint, mode->words, sizeof kernel->size_hint);
    else if (mode->kind == SpvExecutionModeSubgroupSize)
        kernel->required_subgroup_size = mode->words[0];
}

static void import_sizes(Importer *importer, LLVMValueRef source, IrFunction *function, Text *attributes)
{
    static const struct {
        char name[28];
        SpvExecutionMode mode;
        uint32_t count;
    } rows[] = {
        { "reqd_work_group_size", SpvExecutionModeLocalSize, 3 },
        { "work_group_size_hint", SpvExecutionModeLocalSizeHint, 3 },
        { "intel_reqd_sub_group_size", SpvExecutionModeSubgroupSize, 1 },
    };
    for (size_t row = 0; row < COUNT_OF(rows); row++) {
        Node node = attached(importer, source, rows[row].name);
        if (!node.items)
            continue;
        uint32_t sizes[3] = { 1, 1, 1 };
        text_printf(attributes, " %s", node.name);
        for (uint32_t i = 0; i < rows[row].count; i++) {
            if (!i || i < node.count)
                sizes[i] = integer_at(importer, &node, i);
            text_printf(attributes, "%c%u", i ? ',' : '(', sizes[i]);
        }
        text_printf(attributes, ")");
        set_mode(importer, function,
                 &(IrAnnotation){ .kind = rows[row].mode, .count = rows[row].count, .words = sizes });
    }

    const char *threads = string_attribute(importer, source, "hlsl.numthreads");
    if (!threads)
        return;
    uint32_t sizes[3];
    for (int i = 0; i < 3; i++) {
        char *end = NULL;
        sizes[i] = (uint32_t)strtoul(threads, &end, 10);
        if (!sizes[i] || *end != (i < 2 ? ',' : '\0'))
            import_error(importer, "malformed hlsl.numthreads attribute: expected three sizes");
        threads = end + 1;
    }
    set_mode(importer, function, &(IrAnnotation){ .kind = SpvExecutionModeLocalSize, .count = 3, .words = sizes });
}

static void import_vector_hint(Importer *importer, LLVMValueRef source, IrFunction *function, Text *attributes)
{
    Node node = attached(importer, source, "vec_type_hint");
    if (!node.items)
        return;
    const IrType *type = import_type(importer, LLVMTypeOf(item_at(importer, &node, 0)));
    uint32_t code = scalar_code(type);
    bool is_unsigned = ir_type_scalar(type)->kind == IR_TYPE_INT && !integer_at(importer, &node, 1);
    text_printf(attributes, " vec_type_hint(%s%s)", is_unsigned ? "u" : "", opencl_type_name(importer, type));
    set_mode(importer, function,
             &(IrAnnotation){
                 .kind = SpvExecutionModeVecTypeHint, .count = 1, .words = &(uint32_t){ type->count << 16 | code } });
}

void import_kernel(Importer *importer, LLVMValueRef source, IrFunction *function)
{
    BackendKernel *kernel = function->kernel;
    Text attributes = { .arena = importer->module->arena };
    if (function->value.type->kind != IR_TYPE_VOID)
        import_error(importer, "a kernel must return void");
    kernel->name = function->value.name;
    import_arguments(importer, source, function);
    kernel->layout_digest = import_layout_digest(importer, source, kernel);
    import_sizes(importer, source, function, &attributes);
    import_vector_hint(importer, source, function, &attributes);
    kernel->attributes = text_string(&attributes) + (attributes.length > 0);
    const char *uniform = string_attribute(importer, source, "uniform-work-group-size");
    kernel->uniform_work_groups = uniform && strcmp(uniform, "false") != 0;
    if (string_attribute(importer, source, "enable-maximal-reconvergence"))
        set_mode(importer, function, &(IrAnnotation){ .kind = SPV_MODE_MAXIMALLY_RECONVERGES });
}

static IrFunction *kernel_of(Importer *importer, const char *name, LLVMValueRef value)
{
    if (!value || !LLVMIsAFunction(value) || !import_is_kernel(value) || LLVMIsDeclaration(value))
        malformed(importer, name, "expected a kernel");
    return import_function(importer, value);
}

/* For C++ for OpenCL, clang makes a kernel of a file's constructors. Other front ends leave them functions, which have
 * the mode only until builtins_constructors() has made the kernels call them. */
static void import_constructors(Importer *importer)
{
    const char *name = "llvm.global_ctors";
    LLVMValueRef global = LLVMGetNamedGlobal(importer->source, name);
    LLVMValueRef list = global ? LLVMGetInitializer(global) : NULL;
    for (int i = 0; list && i < LLVMGetNumOperands(list); i++) {
        LLVMValueRef function = LLVMGetAggregateElement(LLVMGetOperand(list, (unsigned)i), 1);
        if (!LLVMIsAFunction(function) || LLVMIsDeclaration(function) || LLVMCountParams(function))
            import_error(importer, "%s must list defined functions without parameters", name);
        if (!import_is_kernel(function) && importer->keeps_exports)
            import_error(importer, "in a library, %s can list only kernels", name);
        set_mode(importer, import_function(importer, function), &(IrAnnotation){ .kind = SpvExecutionModeInitializer });
    }
    importer_finish_jobs(importer);
}

void import_module_metadata(Importer *importer)
{
    IrModule *module = importer->module;
    Node modes = named(importer, "spirv.ExecutionMode");
    for (uint32_t i = 0; i < modes.count; i++) {
        Node node = node_of(importer, modes.name, modes.items[i]);
        IrFunction *function = kernel_of(importer, modes.name, item_at(importer, &node, 0));
        set_mode(importer, function, read_annotation(importer, &node, 1, GRAMMAR_KIND_ExecutionMode, NULL));
    }
    import_constructors(importer);

    Node versions = named(importer, "opencl.ocl.version");
    module->source_language = SpvSourceLanguageOpenCL_C;
    module->source_version = 102000;
    if (versions.count) {
        Node version = node_of(importer, versions.name, versions.items[0]);
        module->source_version = integer_at(importer, &version, 0) * 100000 + integer_at(importer, &version, 1) * 1000;
    }
}
