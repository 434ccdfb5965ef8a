libbackend_a_SOURCES += \
	backend/workarounds/divergent_loops.c \
	backend/workarounds/divergent_loops.h \
	backend/workarounds/events.c \
	backend/workarounds/joins.c \
	backend/workarounds/loop_exits.c \
	backend/workarounds/loop_guards.c \
	backend/workarounds/masked_loads.c \
	backend/workarounds/one_barrier.c \
	backend/workarounds/opaque_offsets.c \
	backend/workarounds/opencl_instructions.c \
	backend/workarounds/phis.c \
	backend/workarounds/pinned_loads.c \
	backend/workarounds/private_arrays.c \
	backend/workarounds/private_arrays.h \
	backend/workarounds/returns.c \
	backend/workarounds/shared_variables.c \
	backend/workarounds/single_tasks.c \
	backend/workarounds/subgroup_masks.c \
	backend/workarounds/swiftshader.c \
	backend/workarounds/vulkan_instructions.c \
	backend/workarounds/warp_barriers.c \
	backend/workarounds/workarounds.h
