/* Parsing, checking and linking LLVM modules. */
#include <llvm-c/Analysis.h>
#include <llvm-c/BitReader.h>
#include <llvm-c/IRReader.h>
#include <llvm-c/Linker.h>
#include <llvm/Config/llvm-config.h>
#include <string.h>

#include "backend/llvm/importer.h"
#include "backend/llvm/llvm.h"

unsigned backend_llvm_major_version(void)
{
    return LLVM_VERSION_MAJOR;
}

static const char *take_message(Arena *arena, char *message)
{
    size_t length = message ? strlen(message) : 0;
    while (length && message[length - 1] == '\n')
        length--;
    const char *copy = arena_strndup(arena, message, length);
    LLVMDisposeMessage(message);
    return copy;
}

static void record_error(LLVMDiagnosticInfoRef info, void *context)
{
    LlvmReader *reader = context;
    if (LLVMGetDiagInfoSeverity(info) == LLVMDSError && !reader->error)
        reader->error = take_message(reader->arena, LLVMGetDiagInfoDescription(info));
}

static _Noreturn void refuse(LlvmReader *reader, const BackendInput *input, const char *what, const char *detail)
{
    const char *message = arena_printf(reader->arena, "%s: %s", what, detail ? detail : "no reason given");
    diagnostic_raise(reader->sink, false, &(SourceLocation){ .file = input->name }, NULL, message);
}

/* 0 for a triple that is not ours. */
static uint32_t pointer_bits_of(LLVMModuleRef module)
{
    static const struct {
        char prefix[8];
        uint32_t bits;
    } architectures[] = { { "spir64", 64 }, { "spirv64", 64 }, { "spirv32", 32 }, { "spirv", 64 }, { "spir", 32 } };
    const char *triple = LLVMGetTarget(module);
    for (size_t i = 0; i < COUNT_OF(architectures); i++)
        if (!strncmp(triple, architectures[i].prefix, strlen(architectures[i].prefix)))
            return architectures[i].bits;
    return 0;
}

/* Before version 21 clang let a kernel call another, which LLVM's verifier now refuses. Import gives such a call a
 * plain copy of the kernel. */
static void allow_calls_of_kernels(LLVMModuleRef module)
{
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function; function = LLVMGetNextFunction(function)) {
        if (LLVMGetFunctionCallConv(function) != LLVMSPIRKERNELCallConv)
            continue;
        for (LLVMUseRef use = LLVMGetFirstUse(function); use; use = LLVMGetNextUse(use))
            if (LLVMIsACallInst(LLVMGetUser(use)))
                LLVMSetInstructionCallConv(LLVMGetUser(use), LLVMSPIRFUNCCallConv);
    }
}

static bool is_bitcode(const BackendInput *input)
{
    return strncmp(input->data, "BC", strlen("BC")) == 0;
}

static LLVMModuleRef parse(LlvmReader *reader, const BackendInput *input, bool lazy)
{
    LLVMMemoryBufferRef buffer = LLVMCreateMemoryBufferWithMemoryRange(input->data, input->size, input->name, !lazy);
    LLVMModuleRef module = NULL;
    char *message = NULL;
    if (lazy) {
        if (LLVMGetBitcodeModuleInContext2(reader->context, buffer, &module)) {
            LLVMDisposeMemoryBuffer(buffer);
            refuse(reader, input, "cannot read the bitcode", reader->error);
        }
        return module;
    }
    bool failed = LLVMParseIRInContext2(reader->context, buffer, &module, &message);
    LLVMDisposeMemoryBuffer(buffer);
    reader->sink->diagnostic.is_unreadable = failed && input->trusted;
    if (failed && input->trusted && !is_bitcode(input))
        llvm_refuse_clang_text(reader, input, take_message(reader->arena, message));
    if (failed)
        refuse(reader, input, "cannot read the LLVM IR", take_message(reader->arena, message));
    if (!input->trusted) {
        allow_calls_of_kernels(module);
        failed = LLVMVerifyModule(module, LLVMReturnStatusAction, &message);
        const char *report = take_message(reader->arena, message);
        if (failed)
            refuse(reader, input, "invalid LLVM IR", report);
    }
    return module;
}

static void check_triple(LlvmReader *reader, const BackendInput *input, LLVMModuleRef module)
{
    uint32_t bits = pointer_bits_of(module);
    if (!bits)
        refuse(reader, input, arena_printf(reader->arena, "unsupported target triple '%s'", LLVMGetTarget(module)),
               "kiln takes spir, spir64, spirv32, spirv64 and spirv-unknown-vulkan");
    if (reader->module && bits != pointer_bits_of(reader->module))
        refuse(reader, input, "cannot link", "the inputs disagree on the size of a pointer");
}

/* clang marks each HIP source with a variable of the same name. */
static void hide_hip_marker(LLVMModuleRef module)
{
    LLVMValueRef marker = LLVMGetNamedGlobal(module, "__hip_cuid_");
    if (marker)
        LLVMSetLinkage(marker, LLVMInternalLinkage);
}

/* The context owns every module made in it, so an error may unwind from anywhere. */
void llvm_read(LlvmReader *reader, const BackendInput *inputs, size_t count, bool lazy)
{
    reader->context = LLVMContextCreate();
    LLVMContextSetDiagnosticHandler(reader->context, record_error, reader);
    for (size_t i = 0; i < count; i++) {
        LLVMModuleRef module =
            parse(reader, &inputs[i], lazy && count == 1 && inputs[i].trusted && is_bitcode(&inputs[i]));
        check_triple(reader, &inputs[i], module);
        hide_hip_marker(module);
        if (!reader->module)
            reader->module = module;
        else if (LLVMLinkModules2(reader->module, module))
            refuse(reader, &inputs[i], "cannot link", reader->error);
    }
}

const char *llvm_print(LlvmReader *reader, Arena *arena)
{
    char *text = LLVMPrintModuleToString(reader->module);
    const char *copy = arena_strdup(arena, text);
    LLVMDisposeMessage(text);
    return copy;
}

static bool is_root(const Importer *importer, LLVMValueRef value)
{
    if (LLVMIsDeclaration(value))
        return false;
    if (LLVMIsAFunction(value) && import_is_kernel(value))
        return true;
    LLVMLinkage linkage = LLVMGetLinkage(value);
    return importer->keeps_exports && (linkage == LLVMExternalLinkage || linkage == LLVMWeakODRLinkage ||
                                       linkage == LLVMWeakAnyLinkage || linkage == LLVMCommonLinkage);
}

IrModule *llvm_import(LlvmReader *reader, const BackendOptions *options)
{
    IrModule *module = ir_module_new(reader->arena, reader->sink, options, pointer_bits_of(reader->module));
    Importer *importer = reader->importer = ARENA_NEW(reader->arena, Importer);
    importer_open(importer, module, reader->module);
    importer->keeps_exports = options->create_library;
    for (LLVMValueRef function = LLVMGetFirstFunction(reader->module); function;
         function = LLVMGetNextFunction(function))
        if (is_root(importer, function))
            import_function(importer, function);
    for (LLVMValueRef global = LLVMGetFirstGlobal(reader->module); global; global = LLVMGetNextGlobal(global))
        if (is_root(importer, global))
            import_global(importer, global);
    importer_finish_jobs(importer);
    import_module_metadata(importer);
    return module;
}

void llvm_close(LlvmReader *reader)
{
    if (reader->importer)
        importer_close(reader->importer);
    if (reader->context)
        LLVMContextDispose(reader->context);
    reader->importer = NULL;
    reader->context = NULL;
}
