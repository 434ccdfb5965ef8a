libbackend_a_SOURCES += \
	backend/builtins/atomic.c \
	backend/builtins/builtin.c \
	backend/builtins/builtin.h \
	backend/builtins/constructors.c \
	backend/builtins/conversion.c \
	backend/builtins/enqueue.c \
	backend/builtins/group.c \
	backend/builtins/image.c \
	backend/builtins/mangling.c \
	backend/builtins/mangling.h \
	backend/builtins/memory.c \
	backend/builtins/numeric.c \
	backend/builtins/resolve.c \
	backend/builtins/spirv.c \
	backend/builtins/work_item.c \
	backend/opencl/forms.c \
	backend/opencl/operations.c
