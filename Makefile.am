# One non-recursive build. Each folder lists its own files in a local.mk.
ACLOCAL_AMFLAGS = -I m4
AM_CPPFLAGS = -D_GNU_SOURCE -I$(top_srcdir) -I$(top_builddir) -I$(top_srcdir)/include $(SPIRV_HEADERS_CFLAGS)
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

# The four lowest folders make two libraries. libkiln, the loaders and the compiler each have a private copy of the first.
noinst_LTLIBRARIES += libkiln-common.la
libkiln_common_la_CFLAGS = $(AM_CFLAGS) -fvisibility=hidden
libkiln_common_la_SOURCES =
if BUILD_COMPILER
noinst_LIBRARIES += libbase.a
libbase_a_CPPFLAGS = $(AM_CPPFLAGS) $(SPIRV_TOOLS_CFLAGS:-I%=-isystem%)
libbase_a_SOURCES =
endif

include util/local.mk
include spirv/local.mk
include target/local.mk
include module/local.mk
include fatbin/local.mk
include translate/local.mk
include runtime/local.mk
include runtime/compute/local.mk
if BUILD_COMPILER
include backend/local.mk
include cuda/local.mk
include driver/local.mk
include driver/device/local.mk
include bench/local.mk
include build-aux/debian/local.mk
endif
include build-aux/local.mk
include examples/local.mk
include tests/local.mk

EXTRA_DIST += CHANGELOG.md LICENSE README.md $(patsubst $(srcdir)/%,%,$(wildcard $(srcdir)/docs/*.md))
