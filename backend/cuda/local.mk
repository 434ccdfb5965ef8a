libbackend_a_SOURCES += \
	backend/cuda/arguments.c \
	backend/cuda/barriers.c \
	backend/cuda/calls.c \
	backend/cuda/constants.c \
	backend/cuda/cuda.h \
	backend/cuda/intrinsics.c \
	backend/cuda/kernels.c \
	backend/cuda/refusals.c \
	backend/cuda/source_names.c \
	backend/cuda/variables.c \
	backend/cuda/vectors.c
