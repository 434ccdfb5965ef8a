/* Built only for LLVM 19 to 21, which offer these through their C++ API alone. */
#include <llvm-c/IRReader.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/DebugProgramInstruction.h>
#include <llvm/IR/Instructions.h>
#include <llvm/Support/MemoryBuffer.h>

#include "backend/llvm/backports.h"

using namespace llvm;

/* The older function takes its buffer over, so it is given a view of this one. */
LLVMBool LLVMParseIRInContext2(LLVMContextRef context, LLVMMemoryBufferRef buffer, LLVMModuleRef *module,
                               char **message)
{
    MemoryBuffer *view = MemoryBuffer::getMemBuffer(unwrap(buffer)->getMemBufferRef(), false).release();
    return LLVMParseIRInContext(context, wrap(view), module, message);
}

const char *LLVMGetRawDataValues(LLVMValueRef constant, size_t *size)
{
    StringRef data = unwrap<ConstantDataSequential>(constant)->getRawDataValues();
    *size = data.size();
    return data.data();
}

/* Successor 0 is the default. */
LLVMValueRef LLVMGetSwitchCaseValue(LLVMValueRef inst, unsigned successor)
{
    return wrap((unwrap<SwitchInst>(inst)->case_begin() + (successor - 1))->getCaseValue());
}

unsigned LLVMGetSyncScopeID(LLVMContextRef context, const char *name, size_t length)
{
    return unwrap(context)->getOrInsertSyncScopeID(StringRef(name, length));
}

unsigned LLVMGetAtomicSyncScopeID(LLVMValueRef inst)
{
    return getAtomicSyncScopeID(unwrap<Instruction>(inst)).value_or(SyncScope::System);
}

LLVMDbgRecordRef LLVMGetFirstDbgRecord(LLVMValueRef inst)
{
    auto records = unwrap<Instruction>(inst)->getDbgRecordRange();
    return records.empty() ? nullptr : wrap(&*records.begin());
}

LLVMDbgRecordRef LLVMGetNextDbgRecord(LLVMDbgRecordRef record)
{
    auto next = std::next(unwrap(record)->getIterator());
    return next == unwrap(record)->getMarker()->getDbgRecordRange().end() ? nullptr : wrap(&*next);
}

LLVMDbgRecordKind LLVMDbgRecordGetKind(LLVMDbgRecordRef record)
{
    auto *variable = dyn_cast<DbgVariableRecord>(unwrap(record));
    if (!variable)
        return LLVMDbgRecordLabel;
    if (variable->isDbgDeclare())
        return LLVMDbgRecordDeclare;
    return variable->isDbgAssign() ? LLVMDbgRecordAssign : LLVMDbgRecordValue;
}

LLVMMetadataRef LLVMDbgRecordGetDebugLoc(LLVMDbgRecordRef record)
{
    return wrap(unwrap(record)->getDebugLoc().get());
}

LLVMValueRef LLVMDbgVariableRecordGetValue(LLVMDbgRecordRef record, unsigned index)
{
    return wrap(cast<DbgVariableRecord>(unwrap(record))->getValue(index));
}

LLVMMetadataRef LLVMDbgVariableRecordGetVariable(LLVMDbgRecordRef record)
{
    return wrap(cast<DbgVariableRecord>(unwrap(record))->getRawVariable());
}

LLVMMetadataRef LLVMDbgVariableRecordGetExpression(LLVMDbgRecordRef record)
{
    return wrap(cast<DbgVariableRecord>(unwrap(record))->getRawExpression());
}
