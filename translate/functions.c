/* Functions and calls. Each function is static, and is written after those that it calls. */
#include "spirv/opcodes.h"
#include "translate/translator.h"

/* What a refusal calls the instructions that OpenCL C has no plain way to write. */
static const char *family_of(uint32_t op)
{
    switch (op) {
    case SpvOpEnqueueMarker:
    case SpvOpRetainEvent:
    case SpvOpReleaseEvent:
    case SpvOpCreateUserEvent:
    case SpvOpIsValidEvent:
    case SpvOpSetUserEventStatus:
    case SpvOpCaptureEventProfilingInfo:
    case SpvOpGetDefaultQueue:
    case SpvOpBuildNDRange:
        return "device-side enqueue";
    case SpvOpCreatePipeFromPipeStorage:
        return "pipe storage";
    case SpvOpNamedBarrierInitialize:
    case SpvOpMemoryNamedBarrier:
        return "named barriers";
    case SpvOpConstantFunctionPointerINTEL:
    case SpvOpFunctionPointerCallINTEL:
        return "a pointer to a function";
    case SpvOpAsmTargetINTEL:
    case SpvOpAsmINTEL:
    case SpvOpAsmCallINTEL:
        return "inline assembly";
    case SpvOpVariableLengthArrayINTEL:
    case SpvOpSaveMemoryINTEL:
    case SpvOpRestoreMemoryINTEL:
        return "an array of variable length";
    default:
        return opcode_kind(op) == OPCODE_TAKES_BLOCK ? "device-side enqueue" : NULL;
    }
}

static bool is_hint(uint32_t op)
{
    return op == SpvOpNop || op == SpvOpLine || op == SpvOpNoLine || op == SpvOpLoopMerge ||
           op == SpvOpSelectionMerge || op == SpvOpLifetimeStart || op == SpvOpLifetimeStop ||
           op == SpvOpAssumeTrueKHR || op == SpvOpLoopControlINTEL;
}

void clc_instruction(Translator *t, Instruction inst)
{
    if (is_hint(inst.op) || clc_alternatives(t, inst) || clc_arithmetic(t, inst) || clc_memory(t, inst) ||
        clc_conversion(t, inst) || clc_composite(t, inst) || clc_extended(t, inst) || clc_image(t, inst) ||
        clc_atomic(t, inst) || clc_group(t, inst) || clc_pipe(t, inst))
        return;
    if (inst.op == SpvOpFunctionCall) {
        clc_call(t, inst);
        return;
    }
    if (inst.op == SpvOpUndef) {
        const Type *type = clc_result_type(t, inst);
        clc_alias(t, inst, (Operand){ clc_zero(t, type), type });
        return;
    }
    const char *family = family_of(inst.op);
    if (family)
        clc_refuse(t, "uses %s", family);
    clc_refuse(t, "uses the instruction with opcode %u", inst.op);
}

void clc_call(Translator *t, Instruction inst)
{
    const Function *callee = clc_value(t, clc_word(t, inst, 3))->function;
    if (!callee)
        clc_invalid(t, "what is called is not a function");
    if (callee->progress != PROGRESS_DONE)
        clc_refuse(t, "is recursive");
    if (callee->problem)
        clc_refuse(t, "%s", callee->problem);
    t->function->prints |= callee->prints;
    Lines arguments = { 0 };
    for (uint32_t i = 0; i < callee->parameter_count; i++) {
        const Value *parameter = callee->parameters[i];
        Operand argument = clc_operand(t, inst, 4 + i);
        if (argument.type->op == SpvOpTypePipe)
            clc_set_packet(t, argument, parameter->packet_size, parameter->packet_align);
        clc_print(t, &arguments, "%s%s", i ? ", " : "", argument.text);
    }
    for (const ValueList *local = callee->locals; local; local = local->next) {
        clc_use_local(t, local->value);
        clc_print(t, &arguments, "%s_g%u", arguments.size ? ", " : "", local->value->id);
    }
    clc_result(t, inst, clc_format(t, "_f%u(%s)", callee->id, clc_text(&arguments)));
}

static void add_parameter(Translator *t, Instruction inst)
{
    const Type *type = clc_result_type(t, inst);
    Value *parameter = clc_value(t, inst.words[2]);
    if ((type->is_handle && type->op == SpvOpTypePointer) || type->op == SpvOpTypeSampledImage)
        clc_refuse(t, "passes a sampled image, or the address of an image or a built-in variable, to a function");
    const char *name = clc_format(t, "_%u", parameter->id);
    if (clc_has_attribute(parameter, SpvFunctionParameterAttributeByVal)) {
        if (type->op != SpvOpTypePointer || type->space != SpvStorageClassFunction)
            clc_refuse(t, "passes by value what is not in private memory");
        const char *pointee = clc_member_name(type->element);
        const char *bytes = clc_format(t, "_copy%u", parameter->id);
        /* As bytes, since padding may hold another member of a union. */
        clc_print(t, &t->types,
                  "typedef struct __attribute__((may_alias, aligned(%u))) { uchar _e[sizeof(%s)]; } %s;\n",
                  type->element->align ? type->element->align : 1, pointee, bytes);
        clc_print(t, &t->declarations, "\t%s %s_own%s = *(private %s *)%s;\n", bytes, name,
                  clc_alignment(t, parameter, type->element), bytes, name);
        name = clc_format(t, "((%s)&%s_own)", type->name, name);
    }
    clc_alias(t, inst, (Operand){ name, type, type->is_handle ? parameter : NULL });
    t->function->parameters[t->function->parameter_count++] = parameter;
}

/* Returns where the blocks start. */
static const uint32_t *read_parameters(Translator *t, Function *function)
{
    const uint32_t *first = function->definition.words + function->definition.count, *at = first;
    uint32_t count = 0;
    for (; at < function->end && clc_instruction_at(at).op != SpvOpLabel; at += clc_instruction_at(at).count)
        count++;
    function->parameters = CLC_NEW(t, Value *, count);
    for (; first < at; first += clc_instruction_at(first).count)
        if (clc_instruction_at(first).op == SpvOpFunctionParameter)
            add_parameter(t, clc_instruction_at(first));
    return at;
}

/* PoCL 3.1 crashes on printf in a static function that stays a function. */
static const char *inlining(Translator *t, const Function *function)
{
    uint32_t control = clc_word(t, function->definition, 3);
    if (function->is_kernel || function->prints || control & SpvFunctionControlInlineMask)
        return "inline __attribute__((always_inline)) ";
    return control & SpvFunctionControlDontInlineMask ? "__attribute__((noinline)) " : "";
}

static void write_function(Translator *t, void *subject)
{
    Function *function = t->function = subject;
    t->declarations.size = t->body.size = 0;
    t->indent = 1;
    function->result = clc_result_type(t, function->definition);
    if (function->result->is_handle)
        clc_refuse(t, "returns an image, a sampler or a pipe from a function");
    const uint32_t *blocks = read_parameters(t, function);
    if (blocks < function->end)
        clc_statements(t, blocks);
    else
        clc_import(t, function);

    Lines parameters = { 0 };
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const Value *parameter = function->parameters[i];
        bool is_restrict = parameter->operand.type->op == SpvOpTypePointer &&
                           clc_has_attribute(parameter, SpvFunctionParameterAttributeNoAlias);
        clc_print(t, &parameters, "%s%s%s _%u", i ? ", " : "", clc_parameter_type(t, parameter),
                  is_restrict ? "restrict" : "", parameter->id);
    }
    for (const ValueList *local = function->locals; local; local = local->next)
        clc_print(t, &parameters, "%s%s_g%u", parameters.size ? ", " : "", local->value->operand.type->name,
                  local->value->id);
    clc_print(t, &t->functions, "\nstatic %s%s _f%u(%s)\n{\n%s%s}\n", inlining(t, function), function->result->name,
              function->id, parameters.size ? parameters.data : "void", clc_text(&t->declarations), clc_text(&t->body));
}

/* The next function that this one calls and that has not been met, or NULL. */
static Function *next_callee(Translator *t, Function *function)
{
    while (function->cursor < function->end) {
        Instruction inst = clc_instruction_at(function->cursor);
        function->cursor += inst.count;
        const Value *callee = inst.op == SpvOpFunctionCall && inst.count > 3 && inst.words[3] < t->bound
                                  ? t->values[inst.words[3]]
                                  : NULL;
        if (callee && callee->function && callee->function->progress == PROGRESS_NONE)
            return callee->function;
    }
    return NULL;
}

void clc_function(Translator *t, Function *function)
{
    for (Function *at = function->progress ? NULL : function; at;) {
        if (at->progress == PROGRESS_NONE) {
            at->progress = PROGRESS_STARTED;
            at->cursor = at->definition.words;
        }
        Function *callee = next_callee(t, at);
        if (callee) {
            callee->caller = at;
            at = callee;
            continue;
        }
        if (!clc_attempt(t, write_function, at))
            at->problem = clc_format(t, "%s", t->problem);
        at->progress = PROGRESS_DONE;
        at = at->caller;
    }
    if (function->problem)
        clc_refuse(t, "%s", function->problem);
}
