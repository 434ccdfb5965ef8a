libkiln_common_la_SOURCES += \
	spirv/enumerants.h \
	spirv/instruction.c \
	spirv/instruction.h \
	spirv/interface.h \
	spirv/numbers.h \
	spirv/opcodes.c \
	spirv/opcodes.h

grammar_generator = $(srcdir)/spirv/generate_grammar.py
grammar_folder = $(SPIRV_HEADERS_INCLUDEDIR)/spirv/unified1
BUILT_SOURCES += spirv/shapes.inc
CLEANFILES += spirv/shapes.inc
EXTRA_DIST += spirv/generate_grammar.py spirv/generate_shapes.py

spirv/shapes.inc: $(srcdir)/spirv/generate_shapes.py $(grammar_generator) $(grammar_folder)/spirv.core.grammar.json
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(PYTHON) -B $< $(grammar_folder) > $@.new && mv $@.new $@

if BUILD_COMPILER
libbase_a_SOURCES += \
	spirv/grammar.c \
	spirv/grammar.h

grammar_files = spirv/grammar_kinds.h spirv/grammar_tables.inc
BUILT_SOURCES += $(grammar_files)
CLEANFILES += $(grammar_files)

$(grammar_files): $(grammar_generator) $(grammar_folder)/spirv.core.grammar.json
	$(AM_V_GEN)$(MKDIR_P) $(@D) && \
	$(PYTHON) $(grammar_generator) $(if $(filter %.h,$@),kinds,tables) $(grammar_folder) > $@.new && mv $@.new $@
endif
