# The reader is built once, for the installed library and for kiln's own programs.
noinst_LTLIBRARIES += libkiln-core.la
libkiln_core_la_CFLAGS = $(AM_CFLAGS) -fvisibility=hidden $(ZLIB_CFLAGS)
libkiln_core_la_LIBADD = libkiln-common.la $(ZLIB_LIBS)
libkiln_core_la_SOURCES = \
	fatbin/branch.c \
	fatbin/bundle.c \
	fatbin/bundle.h \
	fatbin/code.c \
	fatbin/cursor.c \
	fatbin/cursor.h \
	fatbin/decode.c \
	fatbin/directory.c \
	fatbin/explain.c \
	fatbin/format.h \
	fatbin/kernels.c \
	fatbin/parameters.c \
	fatbin/parameters.h \
	fatbin/profile.c \
	fatbin/section.h \
	fatbin/select.c \
	fatbin/select.h \
	fatbin/specialize.c \
	fatbin/streams.c \
	fatbin/streams.h \
	fatbin/translation.c \
	fatbin/version.c

# $(call library_ldflags,CURRENT:REVISION:AGE,SYMBOLS). A soname changes only if a released function or structure does.
library_ldflags = -version-info $(1) -no-undefined -Wl,--version-script=$(srcdir)/$(2)
EXTRA_DIST += fatbin/libkiln.map

lib_LTLIBRARIES += libkiln.la
libkiln_la_SOURCES =
libkiln_la_LIBADD = libkiln-core.la
libkiln_la_LDFLAGS = $(call library_ldflags,1:0:1,fatbin/libkiln.map)
pkginclude_HEADERS += include/kiln/kiln.h
pkgconfig_DATA += fatbin/kiln.pc
dist_man_MANS += man/kfb.5 man/libkiln.3
doc_DATA = LICENSE docs/format.md

if BUILD_COMPILER
# The writer also needs libbase.a.
noinst_LIBRARIES += libwriter.a
libwriter_a_CFLAGS = $(AM_CFLAGS) $(ZLIB_CFLAGS)
libwriter_a_SOURCES = \
	fatbin/buffer.c \
	fatbin/buffer.h \
	fatbin/delta.c \
	fatbin/delta.h \
	fatbin/encode.c \
	fatbin/encode.h \
	fatbin/pack.c \
	fatbin/pack.h \
	fatbin/writer.c \
	fatbin/writer.h
endif
