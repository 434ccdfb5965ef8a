/* The builtin library: OpenCL C in vulkan/lib, compiled to bitcode when kiln is built. */
#ifndef KILN_LLVM_LIBRARY_H
#define KILN_LLVM_LIBRARY_H

#include "backend/ir/ir.h"

/* The library's function of this name, or NULL if it has none. On first use it is imported, with all that it needs,
 * to the end of module->functions; its calls to builtins are still calls. Notes are untouched. */
IrFunction *library_function(IrModule *module, const char *name);

/* Frees what the first call set up. */
void library_close(IrModule *module);

#endif
