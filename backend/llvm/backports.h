/* The parts of LLVM 22's C API that kiln uses and LLVM 19 lacks. LLVM 20 and 21 have some of them, but get all from
 * backports.cpp too, so that there are only two cases. */
#ifndef KILN_LLVM_BACKPORTS_H
#define KILN_LLVM_BACKPORTS_H

#include <llvm-c/Core.h>
#include <llvm/Config/llvm-config.h>

#if LLVM_VERSION_MAJOR < 22
LLVM_C_EXTERN_C_BEGIN

#define LLVMParseIRInContext2 backport_parse_ir
#define LLVMGetRawDataValues backport_raw_data_values
#define LLVMGetSwitchCaseValue backport_switch_case_value
#define LLVMGetSyncScopeID backport_sync_scope
#define LLVMGetAtomicSyncScopeID backport_atomic_sync_scope
#define LLVMGetFirstDbgRecord backport_first_record
#define LLVMGetNextDbgRecord backport_next_record
#define LLVMDbgRecordGetKind backport_record_kind
#define LLVMDbgRecordGetDebugLoc backport_record_location
#define LLVMDbgVariableRecordGetValue backport_record_value
#define LLVMDbgVariableRecordGetVariable backport_record_variable
#define LLVMDbgVariableRecordGetExpression backport_record_expression

typedef enum { LLVMDbgRecordLabel, LLVMDbgRecordDeclare, LLVMDbgRecordValue, LLVMDbgRecordAssign } LLVMDbgRecordKind;

LLVMBool LLVMParseIRInContext2(LLVMContextRef context, LLVMMemoryBufferRef buffer, LLVMModuleRef *module,
                               char **message);
const char *LLVMGetRawDataValues(LLVMValueRef constant, size_t *size);
LLVMValueRef LLVMGetSwitchCaseValue(LLVMValueRef inst, unsigned successor);
unsigned LLVMGetSyncScopeID(LLVMContextRef context, const char *name, size_t length);
unsigned LLVMGetAtomicSyncScopeID(LLVMValueRef inst);
LLVMDbgRecordRef LLVMGetFirstDbgRecord(LLVMValueRef inst);
LLVMDbgRecordRef LLVMGetNextDbgRecord(LLVMDbgRecordRef record);
LLVMDbgRecordKind LLVMDbgRecordGetKind(LLVMDbgRecordRef record);
LLVMMetadataRef LLVMDbgRecordGetDebugLoc(LLVMDbgRecordRef record);
LLVMValueRef LLVMDbgVariableRecordGetValue(LLVMDbgRecordRef record, unsigned index);
LLVMMetadataRef LLVMDbgVariableRecordGetVariable(LLVMDbgRecordRef record);
LLVMMetadataRef LLVMDbgVariableRecordGetExpression(LLVMDbgRecordRef record);

LLVM_C_EXTERN_C_END
#endif

#endif
