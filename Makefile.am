# One non-recursive build. Each folder lists its own files in a local.mk.
ACLOCAL_AMFLAGS = -I m4
AM_CPPFLAGS = -D_GNU_SOURCE -I$(top_srcdir) -I$(top_builddir) -I$(top_srcdir)/include
AM_CFLAGS = -std=c11 -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wno-missing-field-initializers \
	$(WERROR_CFLAGS)
ARFLAGS = cr
AR_FLAGS = cr

# For a recipe: $(call relative_path,FROM,TO).
relative_path = $$(realpath --canonicalize-missing --no-symlinks --relative-to='$(1)' '$(2)')

bin_PROGRAMS =
noinst_PROGRAMS =
check_PROGRAMS =
EXTRA_PROGRAMS =
lib_LTLIBRARIES =
noinst_LTLIBRARIES =
noinst_LIBRARIES =
pkginclude_HEADERS =
pkgconfig_DATA =
dist_man_MANS =
BUILT_SOURCES =
CLEANFILES =
EXTRA_DIST =
TESTS =

include fatbin/local.mk
if BUILD_COMPILER
include backend/local.mk
include driver/local.mk
include device/local.mk
include bench/local.mk
endif
include build-aux/local.mk
include examples/local.mk
include tests/local.mk

EXTRA_DIST += CHANGELOG.md README.md $(patsubst $(srcdir)/%,%,$(wildcard $(srcdir)/docs/*.md))
