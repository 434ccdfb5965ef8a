/* What the files that import LLVM IR share. */
#ifndef KILN_LLVM_IMPORTER_H
#define KILN_LLVM_IMPORTER_H

#include <llvm-c/Core.h>

#include "backend/ir/builder.h"
#include "backend/llvm/backports.h"

/* How deep a type or a constant may nest. SPIR-V allows structs 255 deep. */
enum { IMPORT_MAX_NESTING = 255 };

typedef struct ImportJob {
    LLVMValueRef source;
    IrValue *value; /* a function without its body, or a global without its initialiser */
} ImportJob;

/* Functions and globals are imported when first named, so what no kernel reaches is never parsed. */
typedef struct Importer {
    IrModule *module;
    LLVMModuleRef source;
    LLVMContextRef context;
    LLVMPassManagerRef materialiser;
    bool keeps_exports;
    Map types, constants, callees, intrinsics, alias_numbers;
    Vec(ImportJob) jobs;
    uint32_t jobs_done, nesting;
    Map debug_nodes, debug_types;
    uint32_t debug_nesting;

    /* While a body or an initialiser is imported: */
    IrBuilder b;
    IrBlock *prologue; /* takes the instructions of constant expressions */
    Map locals;
    const IrValue *current; /* the function or global, for errors */
    LLVMMetadataRef last_location;
    bool has_inner_alias_scope; /* one that may start anew in each turn of a loop, which SPIR-V cannot say */
} Importer;

/* import.c */
void importer_open(Importer *importer, IrModule *module, LLVMModuleRef source);
void importer_close(Importer *importer);
void importer_finish_jobs(Importer *importer);
bool import_is_kernel(LLVMValueRef function);
IrFunction *import_function(Importer *importer, LLVMValueRef source);
/* As import_function(), but a kernel gives a plain copy of itself. */
IrFunction *import_callee(Importer *importer, LLVMValueRef source);
IrValue *import_global(Importer *importer, LLVMValueRef source);
_Noreturn void import_error(Importer *importer, const char *format, ...) PRINTF_LIKE(2, 3);

/* unreadable.c: parses the body of a function of a lazy module. */
void import_materialise(Importer *importer, LLVMValueRef function);

/* values.c */
const IrType *import_type(Importer *importer, LLVMTypeRef type);
IrValue *import_value(Importer *importer, LLVMValueRef source);
IrValue *import_operand(Importer *importer, LLVMValueRef user, unsigned index);
const char *import_name(Importer *importer, LLVMValueRef value);

/* body.c */
void import_body(Importer *importer, LLVMValueRef source, IrFunction *function);

/* operations.c: instructions other than phis and terminators, and constant expressions. NULL if there is no value. */
IrValue *import_operation(Importer *importer, LLVMValueRef source, LLVMOpcode opcode);
uint32_t import_fast_math(LLVMValueRef inst);
/* These two read the first operands of any instruction or call. */
IrValue *import_cast(Importer *importer, LLVMValueRef source, LLVMOpcode opcode, const IrType *type);
IrValue *import_float_comparison(Importer *importer, LLVMValueRef source, LLVMRealPredicate predicate,
                                 const IrType *type);
/* Calls a new declaration that has just the types of this call. */
IrValue *import_build_builtin_call(IrBuilder *b, const char *name, const IrType *type, IrValue *const *arguments,
                                   uint32_t count);
/* An integer operation that, unlike SPIR-V's, also takes bools. */
IrValue *import_integer_operation(IrBuilder *b, IrOp op, IrValue *x, IrValue *y);

/* memory.c: the same, for what touches memory or addresses. */
IrValue *import_memory_operation(Importer *importer, LLVMValueRef source, LLVMOpcode opcode, const IrType *type);

/* atomics.c: the same, for fences and all that is atomic. */
IrValue *import_atomic(Importer *importer, LLVMValueRef source, LLVMOpcode opcode, const IrType *type);

/* intrinsics.c */
bool import_is_intrinsic(LLVMValueRef function);
/* Whether its name, after "llvm." or "llvm.experimental.constrained.", starts with these whole words. */
bool import_intrinsic_is(LLVMValueRef callee, const char *name);
IrValue *import_intrinsic(Importer *importer, LLVMValueRef source, LLVMValueRef callee);

/* debug_scopes.c, for -g. The first two give NULL if there is no description. */
const SourceLocation *import_debug_location(Importer *importer, LLVMMetadataRef node);
const SourceLocation *import_debug_function(Importer *importer, LLVMValueRef function);
/* Of the variables that are declared just before an instruction. */
void import_debug_declarations(Importer *importer, LLVMValueRef inst);
void import_debug_global(Importer *importer, LLVMValueRef source, IrValue *global);

/* constrained.c and spv_intrinsics.c. NULL leaves the call to the table in intrinsics.c. */
IrValue *import_constrained(Importer *importer, LLVMValueRef call, LLVMValueRef callee);
IrValue *import_spv_intrinsic(Importer *importer, LLVMValueRef call, LLVMValueRef callee);

/* metadata.c */
/* 24 bits that tell apart the layouts of the structs that the arguments are or point to; 0 if there are none. */
uint32_t import_layout_digest(Importer *importer, LLVMValueRef source, const BackendKernel *kernel);
void import_kernel(Importer *importer, LLVMValueRef source, IrFunction *function);
/* Fills in what the parameter's type says of a kernel's argument. */
void import_classify_argument(BackendArgument *argument, const IrValue *parameter);
void import_attached_metadata(Importer *importer, LLVMValueRef source, IrValue *value);
void import_instruction_metadata(Importer *importer, LLVMValueRef source, IrValue *inst);
/* The pointer that a GEP gave, or a decorated copy of it. */
IrValue *import_pointer_decorations(Importer *importer, LLVMValueRef source, IrValue *pointer);
void import_loop_hint(Importer *importer, LLVMValueRef branch, IrBlock *header);
void import_module_metadata(Importer *importer);
const SourceLocation *import_location(Importer *importer, LLVMValueRef source);
/* NULL if absent. index is an LLVMAttributeIndex. */
LLVMAttributeRef import_attribute(LLVMValueRef function_or_call, unsigned index, const char *name);

#endif
