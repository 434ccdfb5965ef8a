/* Reading LLVM IR. LLVM parses and links; none of its passes run. */
#ifndef KILN_LLVM_LLVM_H
#define KILN_LLVM_LLVM_H

#include "backend/ir/ir.h"

/* Start from { .arena, .sink }, and close it whether or not reading succeeded. */
typedef struct LlvmReader {
    Arena *arena;
    DiagnosticSink *sink;
    struct LLVMOpaqueContext *context;
    struct LLVMOpaqueModule *module;
    struct Importer *importer;
    const char *error; /* the first that LLVM reported */
} LlvmReader;

/* Parses and links the inputs. With `lazy`, a lone trusted input is parsed a function at a time as import asks. */
void llvm_read(LlvmReader *reader, const BackendInput *inputs, size_t count, bool lazy);
/* Reports what LLVM's parser said of clang's textual IR, at the place in the source. */
_Noreturn void llvm_refuse_clang_text(LlvmReader *reader, const BackendInput *input, const char *report);
const char *llvm_print(LlvmReader *reader, Arena *arena);
/* The kernels, the exports if a library is being made, and all that they need. */
IrModule *llvm_import(LlvmReader *reader, const BackendOptions *options);
/* A pass: images, samplers and events that the input holds as plain pointers get their own types. */
void llvm_type_handles(IrModule *module);
void llvm_close(LlvmReader *reader);

#endif
