libbackend_a_SOURCES += \
	backend/warps/arguments.c \
	backend/warps/divergence.c \
	backend/warps/emulate.c \
	backend/warps/frame.c \
	backend/warps/general.c \
	backend/warps/guards.c \
	backend/warps/instructions.c \
	backend/warps/lanes.c \
	backend/warps/lockstep.c \
	backend/warps/native.c \
	backend/warps/rendezvous.c \
	backend/warps/volatile.c \
	backend/warps/warps.c \
	backend/warps/warps.h
