/* Reading LLVM's debug metadata, for the files that import it. */
#ifndef KILN_LLVM_DEBUG_NODES_H
#define KILN_LLVM_DEBUG_NODES_H

#include <llvm-c/DebugInfo.h>

#include "backend/ir/debug.h"
#include "backend/llvm/importer.h"

/* debug_nodes.c */
/* Both take NULL for a node, and an operand is NULL past the last. */
bool debug_node_is(LLVMMetadataRef node, LLVMMetadataKind kind);
LLVMMetadataRef debug_node_operand(Importer *importer, LLVMMetadataRef node, unsigned index);
typedef Vec(LLVMMetadataRef) DebugNodes;
DebugNodes debug_node_operands(Importer *importer, LLVMMetadataRef node);
/* "" if that operand is no string. */
const char *debug_node_string(Importer *importer, LLVMMetadataRef node, unsigned index);
/* The C API has no getters for some fields, so they are read from the node as textual IR has it. */
const char *debug_node_print(Importer *importer, LLVMMetadataRef node);
/* What follows "name: " there, or "". */
const char *debug_node_field(const char *printed, const char *name);
int64_t debug_node_number(const char *printed, const char *name);

/* debug_types.c */
const DebugType *import_debug_type(Importer *importer, LLVMMetadataRef node);
/* The types that a subroutine type lists. */
DebugNodes debug_node_signature(Importer *importer, LLVMMetadataRef node);

#endif
