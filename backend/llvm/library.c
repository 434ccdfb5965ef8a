#include "backend/llvm/library.h"

#include "backend/llvm/importer.h"
#include "backend/llvm/llvm.h"

extern const unsigned char library_bitcode[];
extern const size_t library_bitcode_size;

typedef struct LlvmLibrary {
    LlvmReader reader;
    Importer importer;
} LlvmLibrary;

static Importer *library_importer(IrModule *module)
{
    if (!module->library) {
        LlvmLibrary *library = module->library = ARENA_NEW(module->arena, LlvmLibrary);
        BackendInput input = { "the builtin library", (const char *)library_bitcode, library_bitcode_size, true };
        library->reader = (LlvmReader){ .arena = module->arena, .sink = module->sink };
        llvm_read(&library->reader, &input, 1, true);
        importer_open(&library->importer, module, library->reader.module);
        library->reader.importer = &library->importer;
    }
    return &module->library->importer;
}

IrFunction *library_function(IrModule *module, const char *name)
{
    Importer *importer = library_importer(module);
    LLVMValueRef source = LLVMGetNamedFunction(importer->source, name);
    if (!source || LLVMIsDeclaration(source))
        return NULL;
    IrFunction *function = import_function(importer, source);
    importer_finish_jobs(importer);
    return function;
}

void library_close(IrModule *module)
{
    if (module->library)
        llvm_close(&module->library->reader);
    module->library = NULL;
}
