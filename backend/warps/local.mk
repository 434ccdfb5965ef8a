libbackend_a_SOURCES += \
	backend/warps/divergence.c \
	backend/warps/emulate.c \
	backend/warps/lanes.c \
	backend/warps/lockstep.c \
	backend/warps/meet.c \
	backend/warps/native.c \
	backend/warps/warps.c \
	backend/warps/warps.h
