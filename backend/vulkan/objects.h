/* Memory objects: what vulkan_interface() hands to vulkan_memory().
 *
 * An object is a Variable, or an IR_GLOBAL whose pointer type has no pointee yet. It is used through ordinary pointers:
 * offsets, loads, stores and atomics of any type. vulkan_memory() replaces it with SPIR-V variables of the element
 * types that it chooses, which inherit its decorations. The globals that are objects:
 * - a storage buffer: DescriptorSet and Binding decorations, in CrossWorkgroup or UniformConstant space; IR_NO_ALIAS
 *   if it is restrict. Each belongs to one kernel. If the host describes it, its only user is an IR_BOUND_RANGE.
 * - a kernel's push constants: in PushConstant space, `element` as large as the whole range.
 * - a local argument: in Workgroup space, `element` an array whose `length` is a specialization constant.
 * - the program's own constants, local variables and private variables.
 * - the program's global variables. vulkan_place_globals() says where they go.
 * A global whose pointer type has a pointee (an image, a sampler, a built-in input) is final, and is left alone. */
#ifndef KILN_VULKAN_OBJECTS_H
#define KILN_VULKAN_OBJECTS_H

#include "backend/ir/ir.h"

/* Called by vulkan_memory() if the program has global variables, which all lie in one storage buffer that starts as
 * `bytes`. Records that for the host, and returns the buffer's DescriptorSet and Binding decorations. */
const IrAnnotation *vulkan_place_globals(IrModule *module, const uint8_t *bytes, uint64_t size);

#endif
