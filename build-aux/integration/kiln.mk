# Rules for GNU make that compile kernels with kiln. Set the variables, then include this file:
#
#   KILN_KERNELS = blur.cl
#   include $(shell kiln --data-dir)/kiln.mk
#
# KILN_KERNELS  the sources
# KILN_FLAGS    options for kiln compile; it may also be set for one target
# KILN          the program
#
# NAME.cl gives the bundle NAME.kfb, or NAME_kfb.c and NAME_kfb.h to link it into a program. They are listed in
# KILN_BUNDLES, KILN_C_FILES and KILN_C_HEADERS. `make clean-kiln` removes them.

KILN ?= kiln
KILN_BUNDLES = $(addsuffix .kfb,$(basename $(KILN_KERNELS)))
KILN_C_FILES = $(KILN_BUNDLES:.kfb=_kfb.c)
KILN_C_HEADERS = $(KILN_BUNDLES:.kfb=_kfb.h)

kiln_saved_goal := $(.DEFAULT_GOAL)
kiln_dependencies = $(addsuffix .d,$(KILN_BUNDLES) $(KILN_C_FILES))
# "+" lends make's job slots to kiln. It would also run the command under -n, -q and -t.
kiln_lend = $(if $(strip $(foreach flag,n q t,$(findstring $(flag),$(firstword -$(MAKEFLAGS))))),,+)
kiln_compile = $(kiln_lend)$(kiln_announce)$(if $(filter-out .,$(@D)),mkdir -p '$(@D)' && )$(KILN) compile -q \
	$(AM_KILN_FLAGS) $(KILN_FLAGS) -MMD -MP

# The arguments are a pattern's name, its dot, and the source's extension.
define kiln_rules
$(1)$(2)kfb: $(1)$(2)$(3)
	$$(kiln_compile) -MF '$$@.d' '$$<' -o '$$@'

$(1)_kfb$(2)c $(1)_kfb$(2)h: $(1)$(2)$(3)
	$$(kiln_compile) -MF '$$(kiln_c_file).d' -MQ '$$(kiln_c_file)' -MQ '$$(kiln_c_file:.c=.h)' --emit c '$$<' \
		-o '$$(kiln_c_file)'
endef
kiln_c_file = $(basename $@).c
# make prefers the shortest stem and then the first rule, so a listed NAME.cu wins over a NAME.cl beside it.
$(foreach source,$(filter-out %.cl,$(KILN_KERNELS)),\
	$(eval $(call kiln_rules,$(basename $(source)),%,$(subst .,,$(suffix $(source))))))
$(foreach extension,cl clcpp cu hip ll bc,$(eval $(call kiln_rules,%,.,$(extension))))

# Naming them keeps make from deleting them as intermediate files.
$(KILN_C_FILES) $(KILN_C_HEADERS):

.PHONY: clean-kiln
clean-kiln:
	$(RM) $(KILN_BUNDLES) $(KILN_C_FILES) $(KILN_C_HEADERS) $(kiln_dependencies)

-include $(wildcard $(kiln_dependencies))
.DEFAULT_GOAL := $(kiln_saved_goal)
