/* Imports the files, scopes, inlined calls and variables of debug metadata. */
#include <ctype.h>
#include <string.h>

#include "backend/llvm/debug_nodes.h"

/* Operands of the nodes, as in llvm/IR/DebugInfoMetadata.h. */
enum { SCOPE_PARENT = 1, FUNCTION_NAME = 2, FUNCTION_TYPE = 4, FUNCTION_RETAINED_NODES = 7 };
enum { VARIABLE_NAME = 1, VARIABLE_TYPE = 3 };

static void *remember(Importer *importer, LLVMMetadataRef node, void *imported)
{
    map_set(importer->module->arena, &importer->debug_nodes, MAP_KEY(node), imported);
    return imported;
}

static void *recall(const Importer *importer, LLVMMetadataRef node)
{
    return map_get(&importer->debug_nodes, MAP_KEY(node));
}

/* After #line the numbers are no longer those of the text, and the validator compares the two. */
static bool renumbers_lines(const char *text)
{
    for (const char *line = text; *line; line += strcspn(line, "\r\n")) {
        line += strspn(line, " \t\r\n");
        const char *word = *line == '#' ? line + 1 + strspn(line + 1, " \t") : "";
        if (strncmp(word, "line", strlen("line")) == 0 || isdigit((unsigned char)*word))
            return true;
    }
    return false;
}

static const DebugFile *import_file(Importer *importer, LLVMMetadataRef node)
{
    static const DebugFile unknown = { "unknown" };
    Arena *arena = importer->module->arena;
    if (!debug_node_is(node, LLVMDIFileMetadataKind))
        return &unknown;
    DebugFile *file = recall(importer, node);
    if (file)
        return file;
    unsigned length = 0;
    file = ARENA_NEW(arena, DebugFile);
    const char *name = LLVMDIFileGetFilename(node, &length);
    file->name = length ? arena_strndup(arena, name, length) : unknown.name;
    const char *text = LLVMDIFileGetSource(node, &length);
    if (importer->module->options->debug_source && length && !memchr(text, 0, length))
        file->text = arena_strndup(arena, text, length);
    if (file->text && renumbers_lines(file->text))
        file->text = NULL;
    return remember(importer, node, file);
}

static const DebugScope *import_scope(Importer *importer, LLVMMetadataRef node);

static const DebugVariable *import_variable(Importer *importer, LLVMMetadataRef node)
{
    const DebugScope *scope = import_scope(importer, LLVMDIVariableGetScope(node));
    DebugVariable *variable = recall(importer, node);
    if (variable)
        return variable;
    variable = ARENA_NEW(importer->module->arena, DebugVariable);
    variable->scope = scope;
    variable->name = debug_node_string(importer, node, VARIABLE_NAME);
    variable->type = import_debug_type(importer, debug_node_operand(importer, node, VARIABLE_TYPE));
    variable->file = import_file(importer, LLVMDIVariableGetFile(node));
    variable->line = LLVMDIVariableGetLine(node);
    variable->argument = (uint32_t)debug_node_number(debug_node_print(importer, node), "arg");
    variable->is_static = debug_node_is(node, LLVMDIGlobalVariableMetadataKind);
    return variable->type && (scope || variable->is_static) ? remember(importer, node, variable) : NULL;
}

static const DebugScope *import_subprogram(Importer *importer, LLVMMetadataRef node)
{
    Arena *arena = importer->module->arena;
    DebugScope *function = remember(importer, node, ARENA_NEW(arena, DebugScope));
    function->function = function;
    function->file = import_file(importer, LLVMDIScopeGetFile(node));
    function->line = LLVMDISubprogramGetLine(node);
    function->name = debug_node_string(importer, node, FUNCTION_NAME);
    function->body_line = (uint32_t)debug_node_number(debug_node_print(importer, node), "scopeLine");
    DebugNodes types = debug_node_signature(importer, debug_node_operand(importer, node, FUNCTION_TYPE));
    VEC_EACH(i, &types)
        VEC_PUSH(arena, &function->signature, import_debug_type(importer, types.items[i]));
    DebugNodes retained = debug_node_operands(importer, debug_node_operand(importer, node, FUNCTION_RETAINED_NODES));
    VEC_EACH(i, &retained) {
        bool is_variable = debug_node_is(retained.items[i], LLVMDILocalVariableMetadataKind);
        const DebugVariable *variable = is_variable ? import_variable(importer, retained.items[i]) : NULL;
        if (variable && variable->scope->function == function)
            VEC_PUSH(arena, &function->variables, variable);
    }
    return function;
}

static const DebugScope *import_block(Importer *importer, LLVMMetadataRef node, const DebugScope *parent)
{
    DebugScope block = { parent, parent->function, import_file(importer, LLVMDIScopeGetFile(node)),
                         .depth = parent->depth + 1 };
    bool only_discriminates = debug_node_is(node, LLVMDILexicalBlockFileMetadataKind) && block.file == parent->file;
    if (only_discriminates || parent->depth == DEBUG_MAX_NESTING)
        return remember(importer, node, (void *)parent);
    const char *printed = debug_node_print(importer, node);
    block.line = (uint32_t)debug_node_number(printed, "line");
    block.column = (uint32_t)debug_node_number(printed, "column");
    return remember(importer, node, arena_copy(importer->module->arena, &block, sizeof block));
}

static bool is_block(LLVMMetadataRef node)
{
    return debug_node_is(node, LLVMDILexicalBlockMetadataKind) ||
           debug_node_is(node, LLVMDILexicalBlockFileMetadataKind);
}

/* NULL for what is in no function. Each `else if` nests, so a chain of blocks may be long. */
static const DebugScope *import_scope(Importer *importer, LLVMMetadataRef node)
{
    DebugNodes blocks = { 0 };
    for (; is_block(node) && !recall(importer, node); node = debug_node_operand(importer, node, SCOPE_PARENT))
        VEC_PUSH(importer->module->arena, &blocks, node);
    if (!is_block(node) && !debug_node_is(node, LLVMDISubprogramMetadataKind))
        return NULL;
    const DebugScope *scope = recall(importer, node) ? recall(importer, node) : import_subprogram(importer, node);
    while (blocks.count) {
        node = VEC_POP(&blocks);
        scope = recall(importer, node) ? recall(importer, node) : import_block(importer, node, scope);
    }
    return scope;
}

const SourceLocation *import_debug_location(Importer *importer, LLVMMetadataRef node)
{
    const SourceLocation *result = NULL, **link = &result;
    for (; node && !(*link = recall(importer, node)); node = LLVMDILocationGetInlinedAt(node)) {
        const DebugScope *scope = import_scope(importer, LLVMDILocationGetScope(node));
        if (!scope)
            break;
        SourceLocation *location = remember(importer, node, ARENA_NEW(importer->module->arena, SourceLocation));
        *location =
            (SourceLocation){ scope->file->name, LLVMDILocationGetLine(node), LLVMDILocationGetColumn(node), scope };
        *link = location;
        link = &location->inlined_at;
    }
    return result;
}

const SourceLocation *import_debug_function(Importer *importer, LLVMValueRef function)
{
    const DebugScope *scope = import_scope(importer, LLVMGetSubprogram(function));
    if (!scope)
        return NULL;
    SourceLocation location = { scope->file->name, scope->line, .scope = scope };
    return arena_copy(importer->module->arena, &location, sizeof location);
}

/* Whether an expression leaves the address as it is. For SPIR clang adds the number of the address space. */
static bool is_plain_address(Importer *importer, LLVMMetadataRef expression)
{
    static const char opening[] = "(DW_OP_constu, ", closing[] = ", DW_OP_swap, DW_OP_xderef)";
    const char *operations = strchr(debug_node_print(importer, expression), '(');
    if (!operations || strncmp(operations, opening, strlen(opening)) != 0)
        return operations && operations[1] == ')';
    operations += strlen(opening);
    return strcmp(operations + strspn(operations, "0123456789"), closing) == 0;
}

static void declare(Importer *importer, IrValue *storage, SourceLocation location, const DebugVariable *variable)
{
    location.variable = variable;
    storage->location = arena_copy(importer->module->arena, &location, sizeof location);
    storage->flags |= IR_DECLARED;
}

void import_debug_declarations(Importer *importer, LLVMValueRef inst)
{
    for (LLVMDbgRecordRef record = LLVMGetFirstDbgRecord(inst); record; record = LLVMGetNextDbgRecord(record)) {
        if (LLVMDbgRecordGetKind(record) != LLVMDbgRecordDeclare ||
            !is_plain_address(importer, LLVMDbgVariableRecordGetExpression(record)))
            continue;
        IrValue *storage = map_get(&importer->locals, MAP_KEY(LLVMDbgVariableRecordGetValue(record, 0)));
        if (storage && storage->op == SpvOpPtrCastToGeneric)
            storage = ir_operand(storage, 0);
        if (!storage || (storage->op != SpvOpVariable && storage->op != SpvOpFunctionParameter))
            continue;
        const DebugVariable *variable = import_variable(importer, LLVMDbgVariableRecordGetVariable(record));
        const SourceLocation *location = import_debug_location(importer, LLVMDbgRecordGetDebugLoc(record));
        if (variable && location)
            declare(importer, storage, *location, variable);
    }
}

/* A string literal is described too, but has no name. */
void import_debug_global(Importer *importer, LLVMValueRef source, IrValue *global)
{
    size_t count = 0;
    LLVMValueMetadataEntry *entries = LLVMGlobalCopyAllMetadata(source, &count);
    LLVMMetadataRef node = NULL;
    for (unsigned i = 0; i < count; i++)
        if (debug_node_is(LLVMValueMetadataEntriesGetMetadata(entries, i), LLVMDIGlobalVariableExpressionMetadataKind))
            node = LLVMValueMetadataEntriesGetMetadata(entries, i);
    LLVMDisposeValueMetadataEntries(entries);
    if (!node || !is_plain_address(importer, LLVMDIGlobalVariableExpressionGetExpression(node)))
        return;
    const DebugVariable *variable = import_variable(importer, LLVMDIGlobalVariableExpressionGetVariable(node));
    if (variable && *variable->name)
        declare(importer, global, (SourceLocation){ variable->file->name, variable->line }, variable);
}
