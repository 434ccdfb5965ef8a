/* Writes where each instruction comes from: its line, and under -g its function, its block and the calls that it was
 * inlined at. */
#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>

#include "backend/emit/debug.h"

static uint32_t write_function(DebugWriter *writer, const DebugScope *function, bool is_inlined)
{
    Emitter *emitter = writer->emitter;
    uint32_t flags = DEBUG_INFO(FlagIsDefinition) | DEBUG_INFO(FlagPrototyped) |
                     (emitter->module->options->optimise ? DEBUG_INFO(FlagIsOptimized) : 0);
    uint32_t type = debug_function_type(writer, function);
    uint32_t source = debug_source(writer, function->file);
    uint32_t body =
        is_inlined && !emitter->vulkan ? debug_empty(writer, DEBUG_INFO(DebugInfoNone)) : writer->function_id;
    return DEBUG_DECLARE(writer, DebugFunction, TEXT(function->name), ID(type), ID(source), NUMBER(function->line),
                         NUMBER(0), ID(writer->unit), TEXT(""), NUMBER(flags), NUMBER(function->body_line),
                         ONLY_IF(!emitter->vulkan, ID(body)));
}

static uint32_t write_block(DebugWriter *writer, const DebugScope *block, bool is_inlined)
{
    uint32_t parent = debug_scope(writer, block->parent, is_inlined);
    uint32_t source = debug_source(writer, block->file);
    return DEBUG_DECLARE(writer, DebugLexicalBlock, ID(source), NUMBER(block->line), NUMBER(block->column), ID(parent));
}

uint32_t debug_scope(DebugWriter *writer, const DebugScope *scope, bool is_inlined)
{
    Map *ids = is_inlined ? &writer->shared : &writer->own;
    uint32_t id = debug_recall(ids, scope);
    if (id)
        return id;
    id = debug_remember(writer, ids, scope, (scope->parent ? write_block : write_function)(writer, scope, is_inlined));
    if (!is_inlined && !debug_recall(&writer->first_bodies, scope))
        debug_remember(writer, &writer->first_bodies, scope, id);
    /* A debugger then says that a variable was optimised out, and does not show an outer one of the same name. */
    for (uint32_t i = 0; !writer->emitter->vulkan && i < scope->variables.count; i++)
        debug_local_variable(writer, scope->variables.items[i], scope->variables.items[i]->type, is_inlined);
    return id;
}

/* Code may have been inlined through a function that has no description, or moved into one that a pass made. */
bool debug_belongs(DebugWriter *writer, const SourceLocation *location)
{
    if (!writer->function || !location || !location->scope)
        return false;
    const SourceLocation *outer = location;
    while (outer->inlined_at && !map_get(&writer->belongs, MAP_KEY(outer)))
        outer = outer->inlined_at;
    if (!outer->inlined_at && outer->scope->function != writer->function)
        return false;
    for (; location != outer; location = location->inlined_at)
        map_set(writer->arena, &writer->belongs, MAP_KEY(location), writer);
    return true;
}

static uint32_t write_inlined_at(DebugWriter *writer, const SourceLocation *call)
{
    Vec(const SourceLocation *) calls = { 0 };
    for (; call && !debug_recall(&writer->own, call); call = call->inlined_at)
        VEC_PUSH(writer->arena, &calls, call);
    uint32_t id = call ? debug_recall(&writer->own, call) : 0;
    while (calls.count) {
        call = VEC_POP(&calls);
        uint32_t scope = debug_scope(writer, call->scope, call->inlined_at);
        id = DEBUG_DECLARE(writer, DebugInlinedAt, NUMBER(call->line), ID(scope), ONLY_IF(id, ID(id)));
        debug_remember(writer, &writer->own, call, id);
    }
    return id;
}

void debug_enter_scope(DebugWriter *writer, const SourceLocation *location)
{
    if (location->scope == writer->scope && location->inlined_at == writer->inlined_at)
        return;
    writer->scope = location->scope;
    writer->inlined_at = location->inlined_at;
    uint32_t scope = debug_scope(writer, location->scope, location->inlined_at);
    uint32_t call = write_inlined_at(writer, location->inlined_at);
    DEBUG_EXECUTE(writer, DEBUG_INFO(DebugScope), ID(scope), ONLY_IF(call, ID(call)));
}

void debug_write_line(Emitter *emitter, const SourceLocation *location)
{
    uint32_t file = declare_value(emitter, ir_string(emitter->module, location->file));
    WRITE(emitter, SECTION_FUNCTIONS, SpvOpLine, file, location->line, location->column);
}

void debug_begin_function(Emitter *emitter, const IrFunction *function)
{
    const DebugScope *scope = function->first && function->value.location ? function->value.location->scope : NULL;
    if (scope && !emitter->debug &&
        (!emitter->vulkan || target_allows_extension(emitter->target, EXTENSION_NAME(SPV_KHR_non_semantic_info))))
        emitter->debug = debug_open(emitter, scope->file);
    DebugWriter *writer = emitter->debug;
    if (!writer)
        return;
    writer->function = scope ? scope->function : NULL;
    writer->function_id = emitter_id(emitter, &function->value);
    writer->own = writer->belongs = writer->tracked = (Map){ 0 };
    debug_find_variables(writer, function);
}

static void open_block(DebugWriter *writer, const IrBlock *block)
{
    writer->scope = NULL;
    if (block != block->function->first)
        return;
    uint32_t function = debug_scope(writer, writer->function, false);
    if (writer->emitter->vulkan)
        DEBUG_EXECUTE(writer, NonSemanticShaderDebugInfo100DebugFunctionDefinition, ID(function),
                      ID(writer->function_id));
    debug_declare_variables(writer);
}

/* A scope and a line both end with their block. LLVM wants every call to have a scope. */
void debug_locate(Emitter *emitter, const IrValue *inst)
{
    const SourceLocation *location = inst->location;
    DebugWriter *writer = emitter->debug && emitter->debug->function ? emitter->debug : NULL;
    if (inst->op == SpvOpVariable || inst->op == SpvOpPhi)
        return;
    if (emitter->located_block != inst->block) {
        emitter->located_block = inst->block;
        emitter->shown = NULL;
        if (writer)
            open_block(writer, inst->block);
        if (writer && !debug_belongs(writer, location))
            debug_enter_scope(writer, &(SourceLocation){ .scope = writer->function });
    }
    if (!location || location == emitter->shown || (writer && !debug_belongs(writer, location)))
        return;
    emitter->shown = location;
    if (writer)
        debug_enter_scope(writer, location);
    if (writer && emitter->vulkan) {
        uint32_t source = debug_source(writer, location->scope->file);
        DEBUG_EXECUTE(writer, NonSemanticShaderDebugInfo100DebugLine, ID(source), NUMBER(location->line),
                      NUMBER(location->line), NUMBER(location->column), NUMBER(location->column));
    }
    debug_write_line(emitter, location);
}
