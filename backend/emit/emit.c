/* Writes functions, and puts the module together. Everything that functions use is declared first, so that the ids in
 * functions ascend without gaps, which is what the bundle's compression counts on. */
#include "backend/emit/emit.h"

#include <string.h>

#include "backend/emit/emitter.h"

enum { HEADER_WORDS = 5, UNREGISTERED_GENERATOR = 0, MAX_CASES = 16383 };

static uint32_t label_of(const Emitter *emitter, const IrBlock *block)
{
    return emitter->ids.items[block->id];
}

static bool has_result(const IrValue *inst)
{
    if (inst->type->kind != IR_TYPE_VOID || ir_op_is_extended(inst->op))
        return true;
    return inst->op != SpvOpStore && !ir_op_is_terminator(inst->op) && ir_op_grammar(inst->op)->has_result;
}

static void declare_needs(Emitter *emitter, IrValue *inst)
{
    emitter->at = inst;
    if (declare_is_hoisted(inst)) {
        declare_value(emitter, inst);
        return;
    }
    require_instruction(emitter, inst);
    if (ir_op_is_extended(inst->op))
        declare_instruction_set(emitter, inst->op);
    if (has_result(inst))
        declare_type(emitter, inst->type);
    for (uint32_t i = 0, count = inst->op == SpvOpSwitch ? 1 : inst->operand_count; i < count; i++) {
        IrValue *operand = ir_operand(inst, i);
        bool is_local = operand->block || operand->op == SpvOpFunctionParameter || operand->op == IR_LITERAL;
        if (!is_local && !emitter_id(emitter, operand))
            declare_value(emitter, operand);
    }
    if (inst->location && emitter->module->options->debug_lines)
        declare_value(emitter, ir_string(emitter->module, inst->location->file));
}

/* SPIR-V wants a function's variables before all else. */
static void hoist_variables(IrBlock *entry)
{
    IrValue *first_other = ir_builder_at_start(entry).before;
    for (IrValue *inst = first_other, *next; inst; inst = next) {
        next = inst->next;
        if (inst->op == SpvOpVariable) {
            ir_remove(inst);
            ir_insert(entry, first_other, inst);
        }
    }
}

static void declare_function_needs(Emitter *emitter, IrFunction *function)
{
    emitter->at = &function->value;
    declare_function_type(emitter, function);
    for (uint32_t control = function->control; control; control &= control - 1)
        require_entry(emitter, GRAMMAR_KIND_FunctionControl, control & -control);
    if (function->first)
        hoist_variables(function->first);
    IR_EACH_FUNCTION_INST(inst, function)
        declare_needs(emitter, inst);
}

static bool has_memory_operands(const IrValue *inst)
{
    return inst->op == SpvOpLoad || inst->op == SpvOpStore || inst->op == SpvOpCopyMemorySized;
}

/* The list of an AliasScopeINTEL or NoAliasINTEL annotation, or 0. */
static uint32_t alias_scopes(Emitter *emitter, const IrValue *inst, uint32_t kind)
{
    const IrAnnotation *list = has_memory_operands(inst) ? ir_find_annotation(inst->decorations, kind) : NULL;
    return list ? declare_alias_scopes(emitter, list) : 0;
}

static void write_memory_operands(Emitter *emitter, const IrValue *inst, uint32_t within, uint32_t apart)
{
    const IrType *pointer = ir_operand(inst, 0)->type;
    bool implied = emitter->vulkan ? pointer->space != SpvStorageClassPhysicalStorageBuffer
                                   : inst->op != SpvOpCopyMemorySized && inst->align == pointer->element->align &&
                                         !ir_type_is_aggregate(pointer->element);
    uint32_t mask = inst->align && !implied ? SpvMemoryAccessAlignedMask : 0;
    mask |= inst->flags & IR_VOLATILE ? SpvMemoryAccessVolatileMask : 0;
    mask |= inst->flags & IR_NONTEMPORAL ? SpvMemoryAccessNontemporalMask : 0;
    mask |= within ? SpvMemoryAccessAliasScopeINTELMaskMask : 0;
    mask |= apart ? SpvMemoryAccessNoAliasINTELMaskMask : 0;
    if (mask)
        write_word(emitter, mask);
    if (mask & SpvMemoryAccessAlignedMask)
        write_word(emitter, inst->align);
    if (within)
        write_word(emitter, within);
    if (apart)
        write_word(emitter, apart);
}

/* Returns the opcode. */
static uint32_t write_body(Emitter *emitter, const IrValue *inst)
{
    switch (inst->op) {
    case SpvOpPhi:
        for (uint32_t i = 0; i < inst->operand_count; i++) {
            write_word(emitter, emitter_id(emitter, ir_operand(inst, i)));
            write_word(emitter, label_of(emitter, inst->blocks[i]));
        }
        return inst->op;
    case SpvOpSwitch:
        if (inst->operand_count - 1 > MAX_CASES)
            ir_error(emitter->module, inst, "a switch is past SPIR-V's limit of %d cases", MAX_CASES);
        write_word(emitter, emitter_id(emitter, ir_operand(inst, 0)));
        for (uint32_t i = 0; i < inst->operand_count; i++) {
            if (i)
                write_scalar(emitter, ir_operand(inst, i));
            write_word(emitter, label_of(emitter, inst->blocks[i]));
        }
        return inst->op;
    case SpvOpVariable:
        write_word(emitter, inst->type->space);
        break;
    default:
        break;
    }
    if (ir_op_is_extended(inst->op)) {
        write_word(emitter, declare_instruction_set(emitter, inst->op));
        write_word(emitter, inst->op & SpvOpCodeMask);
    }
    write_operands(emitter, inst, 0);
    for (uint32_t i = 0, count = ir_block_operand_count(inst); i < count; i++)
        write_word(emitter, label_of(emitter, inst->blocks[i]));

    return ir_op_is_extended(inst->op) ? SpvOpExtInst : inst->op;
}

static void write_operation(Emitter *emitter, const IrValue *inst)
{
    uint32_t id = emitter_id(emitter, inst);
    emitter->at = inst;
    uint32_t within = alias_scopes(emitter, inst, SpvDecorationAliasScopeINTEL);
    uint32_t apart = alias_scopes(emitter, inst, SpvDecorationNoAliasINTEL);
    if (id) {
        write_word(emitter, emitter->type_ids.items[inst->type->index]);
        write_word(emitter, id);
    }
    uint32_t opcode = write_body(emitter, inst);
    if (has_memory_operands(inst))
        write_memory_operands(emitter, inst, within, apart);
    write_end(emitter, SECTION_FUNCTIONS, opcode);
    if (id)
        decorate_value(emitter, inst);
}

static void write_merge(Emitter *emitter, const IrBlock *block)
{
    write_word(emitter, label_of(emitter, block->merge));
    if (!block->continue_target) {
        write_word(emitter, SpvSelectionControlMaskNone);
        write_end(emitter, SECTION_FUNCTIONS, SpvOpSelectionMerge);
        return;
    }
    write_word(emitter, label_of(emitter, block->continue_target));
    bool counted = block->unroll_count > 1 && emitter->version >= SPIRV_VERSION(1, 4);
    write_word(emitter, counted ? SpvLoopControlPartialCountMask : block->loop_control);
    if (counted)
        write_word(emitter, block->unroll_count);
    write_end(emitter, SECTION_FUNCTIONS, SpvOpLoopMerge);
}

static void write_block(Emitter *emitter, IrBlock *block)
{
    WRITE(emitter, SECTION_FUNCTIONS, SpvOpLabel, label_of(emitter, block));
    IR_EACH_INST(inst, block) {
        if (declare_is_hoisted(inst))
            continue;
        if (emitter->module->options->debug_lines)
            debug_locate(emitter, inst);
        if (block->merge && !inst->next)
            write_merge(emitter, block);
        write_operation(emitter, inst);
        if (emitter->debug && inst->op == SpvOpStore)
            debug_after_store(emitter, inst);
    }
}

static void write_function(Emitter *emitter, IrFunction *function)
{
    emitter->at = &function->value;
    WRITE(emitter, SECTION_FUNCTIONS, SpvOpFunction, declare_type(emitter, function->value.type),
          emitter_id(emitter, &function->value), function->control, declare_function_type(emitter, function));
    decorate_value(emitter, &function->value);
    VEC_EACH(i, &function->parameters) {
        emitter_set_id(emitter, function->parameters.items[i], emitter_new_id(emitter));
        write_operation(emitter, function->parameters.items[i]);
    }
    IR_EACH_BLOCK(block, function) {
        emitter_new_label(emitter, block);
        IR_EACH_INST(inst, block)
            if (has_result(inst) && !declare_is_hoisted(inst))
                emitter_set_id(emitter, inst, emitter_new_id(emitter));
    }
    debug_begin_function(emitter, function);
    IR_EACH_BLOCK(block, function)
        write_block(emitter, block);
    write_end(emitter, SECTION_FUNCTIONS, SpvOpFunctionEnd);
}

static void declare_module_needs(Emitter *emitter)
{
    IrModule *module = emitter->module;
    require_capability(emitter, emitter->vulkan ? SpvCapabilityShader : SpvCapabilityKernel);
    if (!emitter->vulkan)
        require_capability(emitter, SpvCapabilityAddresses);
    bool has_kernel = false;
    VEC_EACH(i, &module->functions) {
        emitter_set_id(emitter, &module->functions.items[i]->value, emitter_new_id(emitter));
        has_kernel |= module->functions.items[i]->kernel != NULL;
    }
    if (!has_kernel)
        require_capability(emitter, SpvCapabilityLinkage);
    VEC_EACH(i, &module->functions)
        declare_function_needs(emitter, module->functions.items[i]);
    emitter->at = NULL;
    VEC_EACH(i, &module->globals)
        if (module->globals.items[i]->linkage != IR_INTERNAL)
            declare_value(emitter, module->globals.items[i]);
    VEC_EACH(i, &module->trailers) {
        IrValue *trailer = ir_resolve(module->trailers.items[i]);
        if (!ir_op_is_extended(trailer->op))
            declare_value(emitter, trailer);
        else
            declare_needs(emitter, trailer);
        /* Numbered for good once the functions are. */
        if (ir_op_is_extended(trailer->op))
            emitter_set_id(emitter, trailer, 1);
    }
    emitter->at = NULL;
    VEC_EACH(i, &module->capabilities)
        require_capability(emitter, module->capabilities.items[i]);
    VEC_EACH(i, &module->extensions)
        require_extension(emitter, module->extensions.items[i], "the program");
    entry_points_require(emitter);
}

static void write_preamble(Emitter *emitter)
{
    IrModule *module = emitter->module;
    SpvAddressingModel addressing =
        module->pointer_bits == 64 ? SpvAddressingModelPhysical64 : SpvAddressingModelPhysical32;
    if (emitter->vulkan)
        addressing = emitter->target->physical_addressing ? SpvAddressingModelPhysicalStorageBuffer64
                                                          : SpvAddressingModelLogical;
    require_entry(emitter, GRAMMAR_KIND_AddressingModel, addressing);
    if (!emitter->vulkan)
        WRITE(emitter, SECTION_STRINGS, SpvOpSource, module->source_language, module->source_version);
    WRITE(emitter, SECTION_IMPORTS, SpvOpMemoryModel, addressing,
          emitter->vulkan ? SpvMemoryModelGLSL450 : SpvMemoryModelOpenCL);
    entry_points_write(emitter);
    VEC_EACH(i, &emitter->capabilities)
        WRITE(emitter, SECTION_CAPABILITIES, SpvOpCapability, emitter->capabilities.items[i]);
    VEC_EACH(i, &emitter->extensions) {
        write_string(emitter, emitter->extensions.items[i]);
        write_end(emitter, SECTION_EXTENSIONS, SpvOpExtension);
    }
}

static const uint32_t *join_sections(const Emitter *emitter, Arena *arena, size_t *word_count)
{
    const uint32_t header[HEADER_WORDS] = { SpvMagicNumber, emitter->version, UNREGISTERED_GENERATOR, emitter->bound };
    size_t count = HEADER_WORDS;
    for (int i = 0; i < SECTION_COUNT; i++)
        count += emitter->sections[i].count;
    uint32_t *words = memcpy(ARENA_ARRAY(arena, uint32_t, count), header, sizeof header);
    *word_count = HEADER_WORDS;
    for (int i = 0; i < SECTION_COUNT; i++) {
        const Words *section = &emitter->sections[i];
        if (section->count)
            memcpy(words + *word_count, section->items, section->count * sizeof *words);
        *word_count += section->count;
    }
    return words;
}

const uint32_t *spirv_emit(IrModule *module, Arena *arena, size_t *word_count)
{
    const Target *target = module->target;
    Emitter emitter = { .module = module,
                        .target = target,
                        .vulkan = target->api == TARGET_VULKAN,
                        .bound = 1,
                        .version = SPIRV_VERSION(1, 0) };
    /* Storage buffers are core from 1.3, which every Vulkan environment takes. */
    if (emitter.vulkan && target->spirv_version >= SPIRV_VERSION(1, 3))
        emitter.version = SPIRV_VERSION(1, 3);
    emitter.float_controls2 = target_prefers_capability(target, SPV_CAPABILITY_FLOAT_CONTROLS2);
    if (emitter.vulkan)
        entry_points_ensure_one(module);
    emitter.ids.items = ARENA_ARRAY(module->arena, uint32_t, module->value_count);
    emitter.ids.count = emitter.ids.capacity = module->value_count;
    declare_module_needs(&emitter);
    emitter.wrap_hints = target_allows_extension(target, EXTENSION_NAME(SPV_KHR_no_integer_wrap_decoration)) ||
                         (!emitter.vulkan && emitter.version >= SPIRV_VERSION(1, 4));

    VEC_EACH(i, &module->functions)
        if (!module->functions.items[i]->first)
            write_function(&emitter, module->functions.items[i]);
    IR_EACH_FUNCTION(function, module)
        write_function(&emitter, function);
    if (emitter.debug)
        debug_declare_globals(&emitter);
    VEC_EACH(i, &module->trailers)
        if (ir_op_is_extended(module->trailers.items[i]->op)) {
            emitter_set_id(&emitter, module->trailers.items[i], emitter_new_id(&emitter));
            write_operation(&emitter, module->trailers.items[i]);
        }
    write_preamble(&emitter);
    return join_sections(&emitter, arena, word_count);
}
