# What @KILN_RULES@ brings into a Makefile.am (see kiln.m4): kiln.mk, tied into Automake's silent rules, `make clean`
# and `make dist`. A project's own options go in AM_KILN_FLAGS, since KILN_FLAGS is the user's.

kiln_announce = $(if $(filter 0,$(or $(V),$(AM_DEFAULT_VERBOSITY))),@echo '  KILN    ' '$@';)
include $(dir $(lastword $(MAKEFILE_LIST)))kiln.mk

EXTRA_DIST += $(KILN_KERNELS)
clean-am: clean-kiln

# On the first build nothing says yet which objects include a generated header, so all wait for those.
kiln_objects = $(foreach name,$(filter %_OBJECTS,$(.VARIABLES)),$($(name)))
kiln_sources = $(foreach name,$(filter nodist_%_SOURCES,$(.VARIABLES)),$($(name)))
$(sort $(kiln_objects)): | $(patsubst %.c,%.h,$(filter $(KILN_C_FILES),$(kiln_sources)))
