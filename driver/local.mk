# What kiln and kiln-device share: commands, options, messages and files. It needs libbase.a.
noinst_LIBRARIES += libcommands.a
libcommands_a_SOURCES = \
	driver/bundle_file.c \
	driver/bundle_file.h \
	driver/commands.c \
	driver/commands.h \
	driver/file.c \
	driver/file.h \
	driver/json.c \
	driver/json.h \
	driver/needs.c \
	driver/needs.h \
	driver/options.c \
	driver/options.h \
	driver/profile_json.c \
	driver/profile_json.h \
	driver/quote.c \
	driver/quote.h \
	driver/report.c \
	driver/report.h \
	driver/variants.c \
	driver/variants.h \
	driver/words.c \
	driver/words.h

# kiln compile.
noinst_LIBRARIES += libcompile.a
data_dir_flag = -DKILN_DATA_DIR="\"$(call relative_path,$(bindir),$(pkgdatadir))\""
libcompile_a_CPPFLAGS = $(AM_CPPFLAGS) $(data_dir_flag)
libcompile_a_SOURCES = \
	driver/command_compile.c \
	driver/compile/bitcode.c \
	driver/compile/bitcode.h \
	driver/compile/branches.c \
	driver/compile/branches.h \
	driver/compile/build.c \
	driver/compile/build.h \
	driver/compile/c_launches.c \
	driver/compile/c_launches.h \
	driver/compile/c_source.c \
	driver/compile/c_source.h \
	driver/compile/c_types.c \
	driver/compile/c_types.h \
	driver/compile/choices.c \
	driver/compile/choices.h \
	driver/compile/cuda.c \
	driver/compile/cuda.h \
	driver/compile/debug_types.c \
	driver/compile/debug_types.h \
	driver/compile/declarations.c \
	driver/compile/declarations.h \
	driver/compile/depfile.c \
	driver/compile/depfile.h \
	driver/compile/embedded.c \
	driver/compile/embedded.h \
	driver/compile/fallbacks.c \
	driver/compile/fallbacks.h \
	driver/compile/families.c \
	driver/compile/families.h \
	driver/compile/flatten.c \
	driver/compile/flatten.h \
	driver/compile/float_controls.c \
	driver/compile/float_controls.h \
	driver/compile/frontend.c \
	driver/compile/frontend.h \
	driver/compile/heap.c \
	driver/compile/heap.h \
	driver/compile/jobs.c \
	driver/compile/jobs.h \
	driver/compile/lexer.c \
	driver/compile/lexer.h \
	driver/compile/messages.c \
	driver/compile/messages.h \
	driver/compile/names.c \
	driver/compile/names.h \
	driver/compile/ocloc.c \
	driver/compile/ocloc.h \
	driver/compile/outcome.c \
	driver/compile/outcome.h \
	driver/compile/pack.c \
	driver/compile/pack.h \
	driver/compile/parameters.c \
	driver/compile/parameters.h \
	driver/compile/plan.c \
	driver/compile/plan.h \
	driver/compile/probe.c \
	driver/compile/probe.h \
	driver/compile/process.c \
	driver/compile/process.h \
	driver/compile/product.c \
	driver/compile/product.h \
	driver/compile/prototypes.c \
	driver/compile/prototypes.h \
	driver/compile/rejections.c \
	driver/compile/rejections.h \
	driver/compile/request.c \
	driver/compile/request.h \
	driver/compile/sharing.c \
	driver/compile/sharing.h \
	driver/compile/signals.c \
	driver/compile/signals.h \
	driver/compile/specs.c \
	driver/compile/specs.h \
	driver/compile/vocabulary.c \
	driver/compile/vocabulary.h

bin_PROGRAMS += cl_offline_compiler
cl_offline_compiler_SOURCES = driver/cl_offline_compiler.c
cl_offline_compiler_LDADD = libcommands.a libbase.a libkiln-common.la

bin_PROGRAMS += kiln
kiln_CPPFLAGS = $(AM_CPPFLAGS) $(SPIRV_TOOLS_CFLAGS:-I%=-isystem%)
kiln_CPPFLAGS += $(data_dir_flag)
kiln_LDADD = libcompile.a libcommands.a libwriter.a libbackend.a libbase.a libkiln-translate.la libkiln-core.la
kiln_LDADD += $(LLVM_LIBS) $(SPIRV_TOOLS_LIBS) $(ZLIB_LIBS)
kiln_LDFLAGS = -pthread $(COMPILER_LDFLAGS)
# LLVM and SPIRV-Tools are C++. Naming a C++ source, which is never built, selects that linker.
nodist_EXTRA_kiln_SOURCES = driver/link_as.cpp

kiln_SOURCES = \
	driver/command_bundle.c \
	driver/command_extract.c \
	driver/command_list.c \
	driver/command_targets.c \
	driver/command_verify.c \
	driver/main.c \
	driver/translation.c \
	driver/translation.h

# Rewrites the end of docs/targets.md, which is what `kiln targets` prints.
.PHONY: update-docs
update-docs: kiln$(EXEEXT)
	$(AM_V_GEN){ sed '/^```text$$/q' $(srcdir)/docs/targets.md && ./kiln targets && echo '```'; } > targets.md.new && \
	mv targets.md.new $(srcdir)/docs/targets.md

# The commands, without the installed libraries.
.PHONY: programs
programs: $(BUILT_SOURCES) config.h
	$(AM_V_at)$(MAKE) $(AM_MAKEFLAGS) $(bin_PROGRAMS)
