# SPIR-V to OpenCL C, for libkiln-opencl and the kiln command.
noinst_LTLIBRARIES += libkiln-translate.la
libkiln_translate_la_CFLAGS = $(AM_CFLAGS) -fvisibility=hidden
libkiln_translate_la_SOURCES = \
	translate/arithmetic.c \
	translate/atomics.c \
	translate/choices.c \
	translate/composites.c \
	translate/constants.c \
	translate/conversions.c \
	translate/extended.c \
	translate/flow.c \
	translate/flow.h \
	translate/functions.c \
	translate/groups.c \
	translate/images.c \
	translate/memory.c \
	translate/pipes.c \
	translate/read.c \
	translate/statements.c \
	translate/support.c \
	translate/translate.c \
	translate/translate.h \
	translate/translator.h \
	translate/types.c \
	translate/values.c \
	translate/variables.c \
	translate/wrappers.c
