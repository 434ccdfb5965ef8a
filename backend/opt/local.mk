libbackend_a_SOURCES += \
	backend/opt/branches.c \
	backend/opt/fold.h \
	backend/opt/fold_blocks.c \
	backend/opt/fold_composites.c \
	backend/opt/fold_constants.c \
	backend/opt/fold_integers.c \
	backend/opt/fold_pointers.c \
	backend/opt/hoist.c \
	backend/opt/inline.c \
	backend/opt/promote.c \
	backend/opt/shadows.c \
	backend/opt/shadows.h \
	backend/opt/rotate.c \
	backend/opt/simplify.c \
	backend/opt/ssa.c \
	backend/opt/ssa.h \
	backend/opt/subvalues.c \
	backend/opt/subvalues.h \
	backend/opt/tables.c \
	backend/opt/unroll.c
