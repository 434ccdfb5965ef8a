/* The forms in which types and initialisers lie in memory on OpenCL. */
#ifndef KILN_OPENCL_STORAGE_H
#define KILN_OPENCL_STORAGE_H

#include "backend/ir/builder.h"

/* A type that SPIR-V can express, with the same size and member offsets. It is the type itself where that will do,
 * but that pointers point to bytes. */
const IrType *storage_type(IrModule *module, const IrType *type);

/* What a pointer to the function points to. */
const IrType *storage_function_type(IrModule *module, const IrFunction *function);

/* A constant or constant expression as `type`: the storage type of its own, or for a pointer any pointer type.
 * Globals must have their pointees. */
IrValue *storage_constant(IrModule *module, IrValue *constant, const IrType *type);

#endif
