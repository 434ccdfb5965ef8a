/* The passes. pipeline.c gives their order, and what each needs and removes. */
#ifndef KILN_PASSES_H
#define KILN_PASSES_H

#include "backend/ir/builder.h"

/* builtins/: calls to OpenCL C builtins and __spirv_ functions become instructions, as for an OpenCL device. */
void builtins_resolve(IrModule *module);
void builtins_resolve_function(IrFunction *function);
void builtins_constructors(IrModule *module);
/* Makes the first work-item of the first launch call these, before any other goes on. */
void builtins_run_once(IrModule *module, const IrFunctions *constructors);

/* cuda/: they leave other languages alone. */
void cuda_kernels(IrModule *module);
void cuda_direct_calls(IrModule *module);
void cuda_barriers(IrModule *module);
void cuda_constants(IrModule *module);
void cuda_vector_loads(IrModule *module);
void cuda_refusals(IrModule *module);
void cuda_bound_intrinsics(IrModule *module);

/* opt/ */
void opt_promote(IrModule *module);
void opt_drop_shadow_addresses(IrModule *module);
void opt_name_shadow_addresses(IrModule *module);
void opt_simplify(IrModule *module);
void opt_inline(IrModule *module);
void opt_unroll(IrModule *module);
void opt_tables(IrModule *module);
void opt_rotate(IrModule *module);
void opt_hoist(IrModule *module);
void opt_branches(IrModule *module);
bool opt_promote_function(IrFunction *function); /* returns whether it changed anything */
void opt_simplify_function(IrFunction *function);
void opt_unroll_function(IrFunction *function);
void opt_inline_call(IrValue *call);

/* lower/: shared by both environments, and told by the target what it has. */
void lower_check_links(IrModule *module);
void lower_traps(IrModule *module);
void lower_printf_strings(IrModule *module);
void lower_initialisers(IrModule *module);
void lower_extensions(IrModule *module);
/* Part of lower_extensions(): an instruction that tells the raw10 or raw12 image format from others, or NULL. */
const IrValue *lower_find_raw_format_test(IrModule *module);
void lower_copies(IrModule *module);
/* Makes plain pointers of byval and sret parameters. The function then copies what it was given by value. */
void lower_parameter_pointees(IrFunction *function);
void lower_aggregates(IrModule *module);
void lower_vectors(IrModule *module);
void lower_integer_builtins(IrModule *module);
void lower_narrow(IrModule *module);
void lower_integers(IrModule *module);

/* structure/ */
void structure_all_flow(IrModule *module);
void structure_irreducible_flow(IrModule *module);

/* warps/ */
void warps_lower(IrModule *module);
bool warps_are_used(const IrModule *module);

/* opencl/ */
void opencl_work_item_globals(IrModule *module);
void opencl_indices(IrModule *module);
void opencl_operations(IrModule *module);
void opencl_forms(IrModule *module);
void opencl_pointees(IrModule *module);
void opencl_hints(IrModule *module);

/* vulkan/ */
void vulkan_operations(IrModule *module);
void vulkan_maths(IrModule *module);
void vulkan_specialise(IrModule *module);
void vulkan_interface(IrModule *module);
void vulkan_memory(IrModule *module);
void vulkan_read_only(IrModule *module);
void vulkan_merge(IrModule *module);
void vulkan_probes(IrModule *module);
void vulkan_arithmetic(IrModule *module);
void vulkan_reflect(IrModule *module);

/* workarounds/ */
void workaround_inline_events(IrModule *module);
void workaround_merge_barriers(IrFunction *kernel); /* warps_lower() calls these two */
void workaround_avoid_regions(IrFunction *kernel);
void workaround_opaque_offsets(IrModule *module);
void workaround_add_joins(IrModule *module);
void workaround_guard_loops(IrModule *module);
void workaround_pin_loads(IrModule *module);
void workaround_shared_variables(IrModule *module);
void workaround_opencl_instructions(IrModule *module);
bool workaround_forbids_run_time_lanes(IrModule *module); /* lower_vectors() asks */
void workaround_cut_pointer_cycles(IrFunction *function); /* after structure_irreducible_flow() has rebuilt it */
void workaround_merge_returns(IrModule *module);
void workaround_phis(IrModule *module);
void workaround_mask_loads(IrModule *module);
void workaround_vulkan_instructions(IrModule *module);
void workaround_single_tasks(IrModule *module);
void workaround_subgroup_masks(IrModule *module);
void workaround_swiftshader(IrModule *module);
bool workaround_add_loop_exits(IrFunction *function); /* structure_all_flow() asks; returns whether it added any */

#endif
