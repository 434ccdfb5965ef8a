libbackend_a_SOURCES += \
	backend/lower/aggregates.c \
	backend/lower/copies.c \
	backend/lower/float_format.h \
	backend/lower/initialisers.c \
	backend/lower/integer_builtins.c \
	backend/lower/integer_division.c \
	backend/lower/integer_floats.c \
	backend/lower/integers.c \
	backend/lower/integers.h \
	backend/lower/legality.c \
	backend/lower/legality.h \
	backend/lower/limbs.c \
	backend/lower/long_division.c \
	backend/lower/narrow.c \
	backend/lower/parts.c \
	backend/lower/parts.h \
	backend/lower/traps.c \
	backend/lower/vectors.c
