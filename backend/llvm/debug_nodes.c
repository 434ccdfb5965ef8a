/* The operands and fields of debug metadata. */
#include "backend/llvm/debug_nodes.h"

#include <stdlib.h>
#include <string.h>

bool debug_node_is(LLVMMetadataRef node, LLVMMetadataKind kind)
{
    return node && LLVMGetMetadataKind(node) == kind;
}

DebugNodes debug_node_operands(Importer *importer, LLVMMetadataRef node)
{
    DebugNodes operands = { 0 };
    LLVMValueRef value = node ? LLVMMetadataAsValue(importer->context, node) : NULL;
    if (!value || !LLVMIsAMDNode(value))
        return operands;
    for (unsigned i = 0, count = LLVMGetMDNodeNumOperands(value); i < count; i++) {
        LLVMValueRef operand = LLVMGetOperand(value, i);
        VEC_PUSH(importer->module->arena, &operands, operand ? LLVMValueAsMetadata(operand) : NULL);
    }
    return operands;
}

LLVMMetadataRef debug_node_operand(Importer *importer, LLVMMetadataRef node, unsigned index)
{
    DebugNodes operands = debug_node_operands(importer, node);
    return index < operands.count ? operands.items[index] : NULL;
}

const char *debug_node_string(Importer *importer, LLVMMetadataRef node, unsigned index)
{
    LLVMMetadataRef operand = debug_node_operand(importer, node, index);
    unsigned length = 0;
    const char *text = operand ? LLVMGetMDString(LLVMMetadataAsValue(importer->context, operand), &length) : NULL;
    return text ? arena_strndup(importer->module->arena, text, length) : "";
}

const char *debug_node_print(Importer *importer, LLVMMetadataRef node)
{
    char *printed = LLVMPrintValueToString(LLVMMetadataAsValue(importer->context, node));
    const char *copy = arena_strdup(importer->module->arena, printed);
    LLVMDisposeMessage(printed);
    return copy;
}

/* LLVM prints a quotation mark within a string as \22. */
const char *debug_node_field(const char *printed, const char *name)
{
    size_t length = strlen(name);
    bool is_quoted = false;
    for (const char *at = printed; *at; at++) {
        is_quoted ^= *at == '"';
        if (!is_quoted && (*at == '(' || *at == ' ') && strncmp(at + 1, name, length) == 0 &&
            strncmp(at + 1 + length, ": ", 2) == 0)
            return at + 1 + length + 2;
    }
    return "";
}

int64_t debug_node_number(const char *printed, const char *name)
{
    return strtoll(debug_node_field(printed, name), NULL, 10);
}
