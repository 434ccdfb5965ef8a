libbackend_a_SOURCES += \
	backend/vulkan/arguments.c \
	backend/vulkan/arithmetic.c \
	backend/vulkan/barriers.c \
	backend/vulkan/conversions.c \
	backend/vulkan/floats.c \
	backend/vulkan/images.c \
	backend/vulkan/interface.c \
	backend/vulkan/interface.h \
	backend/vulkan/maths.c \
	backend/vulkan/maths.h \
	backend/vulkan/operations.c \
	backend/vulkan/operations.h \
	backend/vulkan/literals.c \
	backend/vulkan/literals.h \
	backend/vulkan/printf.c \
	backend/vulkan/probes.c \
	backend/vulkan/read_only.c \
	backend/vulkan/reductions.c \
	backend/vulkan/reflect.c \
	backend/vulkan/samplers.c \
	backend/vulkan/sampling.c \
	backend/vulkan/sampling.h \
	backend/vulkan/subgroup.c \
	backend/vulkan/work_group.c \
	backend/vulkan/work_items.c
