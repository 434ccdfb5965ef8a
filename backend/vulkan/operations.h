/* What the files of vulkan_operations() share. */
#ifndef KILN_VULKAN_OPERATIONS_H
#define KILN_VULKAN_OPERATIONS_H

#include "backend/ir/builder.h"

typedef enum VulkanIdentity {
    VULKAN_IDENTITY_ZERO,
    VULKAN_IDENTITY_ONE,
    VULKAN_IDENTITY_ALL_ONES,
    VULKAN_IDENTITY_HIGHEST, /* of the signed integers or the floats */
    VULKAN_IDENTITY_LOWEST,
} VulkanIdentity;

/* One way in which a reduction or scan combines values. */
typedef struct VulkanReduction {
    IrOp uniform, non_uniform; /* the two group instructions */
    IrOp combine;              /* the binary operation */
    VulkanIdentity identity;
    bool is_signed, is_logical;
} VulkanReduction;

/* reductions.c. The row that has either group instruction, or NULL. */
const VulkanReduction *vulkan_find_reduction(IrOp op);
IrValue *vulkan_reduction_identity(IrModule *module, const VulkanReduction *reduction, const IrType *type);
/* A variable that starts at the identity, and into which vulkan_reduction_combine() puts further values. */
IrValue *vulkan_reduction_total(IrBuilder *b, const VulkanReduction *reduction, const IrType *type);
void vulkan_reduction_combine(IrBuilder *b, const VulkanReduction *reduction, IrValue *total, IrValue *value);

/* barriers.c. `memory` holds Vulkan's storage-class bits of SpvMemorySemantics. */
void vulkan_build_barrier(IrBuilder *b, uint32_t memory);
void vulkan_lower_barrier(IrValue *inst);

/* work_group.c. Returns the replacement of inst. `scratch` keeps the local arrays made so far, by type. */
IrValue *vulkan_lower_work_group(IrBuilder *b, Map *scratch, IrValue *inst);

/* subgroup.c. Returns the replacement of inst, or NULL if it needs none. */
IrValue *vulkan_lower_subgroup(IrBuilder *b, IrValue *inst);

/* work_items.c. A built-in in 32-bit lanes, which hold all of it on Vulkan. */
IrValue *vulkan_build_builtin(IrBuilder *b, SpvBuiltIn builtin, uint32_t lanes);
/* The number of work-items in this work-group. */
IrValue *vulkan_build_group_volume(IrBuilder *b);

#endif
