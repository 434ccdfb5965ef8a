/* Constrained floating point. A device has no exceptions and rounds to nearest, so such an intrinsic is the plain
 * operation. Only conversions can round another way. */
#include <string.h>

#include "backend/llvm/importer.h"

/* The text of the argument that is `back` from the last, or "" if that is no metadata. */
static const char *text_from_end(Importer *importer, LLVMValueRef call, unsigned back)
{
    LLVMValueRef argument = LLVMGetOperand(call, LLVMGetNumArgOperands(call) - 1 - back);
    unsigned length = 0;
    const char *text = LLVMGetMDString(argument, &length);
    return text ? arena_strndup(importer->module->arena, text, length) : "";
}

static IrValue *import_comparison(Importer *importer, LLVMValueRef call, const IrType *type, const char *name)
{
    static const char names[][4] = {
        [LLVMRealOEQ] = "oeq", [LLVMRealOGT] = "ogt", [LLVMRealOGE] = "oge", [LLVMRealOLT] = "olt",
        [LLVMRealOLE] = "ole", [LLVMRealONE] = "one", [LLVMRealORD] = "ord", [LLVMRealUNO] = "uno",
        [LLVMRealUEQ] = "ueq", [LLVMRealUGT] = "ugt", [LLVMRealUGE] = "uge", [LLVMRealULT] = "ult",
        [LLVMRealULE] = "ule", [LLVMRealUNE] = "une",
    };
    for (unsigned predicate = LLVMRealOEQ; predicate < COUNT_OF(names); predicate++)
        if (!strcmp(names[predicate], name))
            return import_float_comparison(importer, call, (LLVMRealPredicate)predicate, type);
    import_error(importer, "'%s' is no comparison", name);
}

static IrRounding rounding_of(Importer *importer, const char *mode, bool converts)
{
    static const char directed[][20] = {
        [IR_ROUND_ZERO] = "round.towardzero",
        [IR_ROUND_UP] = "round.upward",
        [IR_ROUND_DOWN] = "round.downward",
    };
    if (!*mode || !strcmp(mode, "round.tonearest") || !strcmp(mode, "round.dynamic"))
        return IR_ROUND_DEFAULT;
    for (unsigned rounding = IR_ROUND_ZERO; converts && rounding < COUNT_OF(directed); rounding++)
        if (!strcmp(directed[rounding], mode))
            return (IrRounding)rounding;
    import_error(importer, "SPIR-V cannot round this operation by '%s'", mode);
}

IrValue *import_constrained(Importer *importer, LLVMValueRef call, LLVMValueRef callee)
{
    static const struct {
        char name[8];
        LLVMOpcode opcode;
    } casts[] = { { "fpext", LLVMFPExt },     { "fptosi", LLVMFPToSI }, { "fptoui", LLVMFPToUI },
                  { "fptrunc", LLVMFPTrunc }, { "sitofp", LLVMSIToFP }, { "uitofp", LLVMUIToFP } };
    const IrType *type = import_type(importer, LLVMTypeOf(call));
    /* The behaviour of exceptions comes last, and a rounding mode or a predicate before it. */
    const char *mode = text_from_end(importer, call, 1);
    if (import_intrinsic_is(callee, "fcmp") || import_intrinsic_is(callee, "fcmps"))
        return import_comparison(importer, call, type, mode);
    for (size_t i = 0; i < COUNT_OF(casts); i++) {
        if (!import_intrinsic_is(callee, casts[i].name))
            continue;
        IrRounding rounding = rounding_of(importer, mode, true);
        IrValue *result = import_cast(importer, call, casts[i].opcode, type);
        if (result->op != SpvOpSelect) /* that of a bool is exact */
            result->rounding = (uint8_t)rounding;
        return result;
    }
    if (!import_intrinsic_is(callee, "frem")) /* which is exact */
        rounding_of(importer, mode, false);
    return NULL;
}
