# What libkiln, the loaders and the compiler each need a private copy of.
noinst_LTLIBRARIES += libkiln-common.la
libkiln_common_la_CFLAGS = $(AM_CFLAGS) -fvisibility=hidden
libkiln_common_la_SOURCES = \
	fatbin/capabilities.h \
	fatbin/error.c \
	fatbin/error.h \
	fatbin/feature_table.c \
	fatbin/features.c \
	fatbin/features.h

pkginclude_HEADERS += include/kiln/kiln.h
