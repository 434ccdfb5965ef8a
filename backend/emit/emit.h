/* Writes a fully lowered module as SPIR-V. */
#ifndef KILN_BACKEND_EMIT_EMIT_H
#define KILN_BACKEND_EMIT_EMIT_H

#include "backend/ir/ir.h"

/* Declares just the capabilities and extensions that the module uses, at the lowest version that has them, and reports
 * any that the target lacks. The words are allocated in arena. */
const uint32_t *spirv_emit(IrModule *module, Arena *arena, size_t *word_count);

#endif
