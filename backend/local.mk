noinst_LIBRARIES += libbackend.a
libbackend_a_CPPFLAGS = $(AM_CPPFLAGS) $(SPIRV_HEADERS_CFLAGS) $(LLVM_CFLAGS)
nodist_libbackend_a_SOURCES =
libbackend_a_SOURCES = \
	backend/backend.h \
	backend/ir/builder.c \
	backend/ir/builder.h \
	backend/ir/clone.c \
	backend/ir/constant.c \
	backend/ir/edit.c \
	backend/ir/flow.c \
	backend/ir/image.h \
	backend/ir/ir.h \
	backend/ir/module.c \
	backend/ir/op.c \
	backend/ir/print.c \
	backend/ir/type.c \
	backend/ir/type.h \
	backend/ir/uses.c \
	backend/ir/verify.c \
	backend/llvm/atomics.c \
	backend/llvm/body.c \
	backend/llvm/handles.c \
	backend/llvm/import.c \
	backend/llvm/importer.h \
	backend/llvm/intrinsics.c \
	backend/llvm/library.c \
	backend/llvm/library.h \
	backend/llvm/llvm.h \
	backend/llvm/memory.c \
	backend/llvm/metadata.c \
	backend/llvm/operations.c \
	backend/llvm/read.c \
	backend/llvm/values.c \
	backend/lower/extensions.c \
	backend/lower/float_atomics.c \
	backend/lower/float_atomics.h \
	backend/lower/links.c \
	backend/lower/raw_formats.c \
	backend/opencl/hidden_offsets.c \
	backend/opencl/hints.c \
	backend/opencl/indices.c \
	backend/opencl/pinned_loads.c \
	backend/opencl/pointees.c \
	backend/opencl/storage.c \
	backend/opencl/storage.h \
	backend/opencl/work_item_globals.c \
	backend/passes.h \
	backend/pipeline.c \
	backend/spirv/declare.c \
	backend/spirv/decorate.c \
	backend/spirv/emit.c \
	backend/spirv/emit.h \
	backend/spirv/emitter.h \
	backend/spirv/entry_points.c \
	backend/spirv/grammar.c \
	backend/spirv/grammar.h \
	backend/spirv/limits.c \
	backend/spirv/limits.h \
	backend/spirv/numbers.h \
	backend/spirv/parsed.c \
	backend/spirv/parsed.h \
	backend/spirv/require.c \
	backend/spirv/requirements.c \
	backend/spirv/requirements.h \
	backend/spirv/signatures.c \
	backend/spirv/signatures.h \
	backend/spirv/writer.c \
	backend/target.c \
	backend/target.h \
	backend/target_tables.c \
	backend/target_tables.h \
	backend/util/arena.c \
	backend/util/arena.h \
	backend/util/diagnostic.c \
	backend/util/diagnostic.h \
	backend/util/map.c \
	backend/util/map.h \
	backend/util/suggest.c \
	backend/util/suggest.h \
	backend/util/text.c \
	backend/util/text.h \
	backend/util/vec.h \
	backend/vulkan/accesses.c \
	backend/vulkan/atomics.c \
	backend/vulkan/memory.c \
	backend/vulkan/memory.h \
	backend/vulkan/objects.h \
	backend/vulkan/pointers.c \
	backend/vulkan/points_to.c \
	backend/vulkan/regions.c \
	backend/vulkan/short_addresses.c \
	backend/vulkan/specialise.c

grammar_generator = $(srcdir)/backend/spirv/generate_grammar.py
grammar_folder = $(SPIRV_HEADERS_INCLUDEDIR)/spirv/unified1
grammar_files = backend/spirv/grammar_kinds.h backend/spirv/grammar_tables.inc
BUILT_SOURCES += $(grammar_files)
CLEANFILES += $(grammar_files)
EXTRA_DIST += backend/spirv/generate_grammar.py

$(grammar_files): $(grammar_generator) $(grammar_folder)/spirv.core.grammar.json
	$(AM_V_GEN)$(MKDIR_P) $(@D) && \
	$(PYTHON) $(grammar_generator) $(if $(filter %.h,$@),kinds,tables) $(grammar_folder) > $@.new && mv $@.new $@

include backend/builtins/local.mk
include backend/lower/local.mk
include backend/opt/local.mk
include backend/structure/local.mk
include backend/vulkan/local.mk
include backend/vulkan/lib/local.mk
