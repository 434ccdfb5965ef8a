# What kiln and kiln-device share: commands, options, messages and files. It needs backend/util from libbackend.a.
noinst_LIBRARIES += libcommands.a
libcommands_a_SOURCES = \
	driver/commands.c \
	driver/commands.h \
	driver/file.c \
	driver/file.h \
	driver/options.c \
	driver/options.h \
	driver/quote.c \
	driver/quote.h \
	driver/report.c \
	driver/report.h \
	driver/words.c \
	driver/words.h

bin_PROGRAMS += kiln
kiln_CPPFLAGS = $(AM_CPPFLAGS) $(SPIRV_HEADERS_CFLAGS) $(SPIRV_TOOLS_CFLAGS:-I%=-isystem%)
kiln_LDADD = libcommands.a libbackend.a
kiln_LDADD += $(LLVM_LIBS) $(SPIRV_TOOLS_LIBS) $(ZLIB_LIBS)
kiln_LDFLAGS = -pthread $(COMPILER_LDFLAGS)
# LLVM and SPIRV-Tools are C++. Naming a C++ source, which is never built, selects that linker.
nodist_EXTRA_kiln_SOURCES = driver/link_as.cpp

kiln_SOURCES = \
	driver/main.c \
	driver/validate.c \
	driver/validate.h
