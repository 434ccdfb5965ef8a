cli_tests = \
	tests/cli/test_auto.py \
	tests/cli/test_builds.py \
	tests/cli/test_configure.py \
	tests/cli/test_cuda.py \
	tests/cli/test_debug.py \
	tests/cli/test_documents.py \
	tests/cli/test_installed.py \
	tests/cli/test_joins.py \
	tests/cli/test_single_tasks.py \
	tests/cli/test_options.py \
	tests/cli/test_parameters.py \
	tests/cli/test_variants.py
TESTS += $(cli_tests) tests/cli/declared_names
EXTRA_DIST += $(cli_tests) tests/cli/cli_support.py

check_PROGRAMS += tests/cli/declared_names
tests_cli_declared_names_SOURCES = tests/cli/declared_names.c
nodist_EXTRA_tests_cli_declared_names_SOURCES = driver/link_as.cpp
tests_cli_declared_names_LDADD = $(kiln_LDADD)
tests_cli_declared_names_LDFLAGS = $(kiln_LDFLAGS)

check_PROGRAMS += tests/cli/parameters
tests_cli_parameters_LDADD = libkiln-compute-core.la libkiln-core.la

parser_sources = tests/cli/fuzz_parsers.c spirv/grammar.c target/target.c target/tables.c target/workarounds.c \
	$(addprefix util/,arena.c map.c suggest.c text.c) target/feature_table.c target/features.c \
	$(addprefix driver/,file.c options.c quote.c report.c words.c) \
	$(addprefix driver/compile/,bitcode.c depfile.c lexer.c messages.c vocabulary.c)
EXTRA_DIST += tests/cli/fuzz_parsers.c tests/cli/fuzz_parsers.dict
CLEANFILES += tests/cli/fuzz_parsers

tests/cli/fuzz_parsers: $(parser_sources) $(grammar_files)
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(CLANG) $(AM_CPPFLAGS) -g -O1 \
		-fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all $(filter %.c,$^) -o $@

.PHONY: fuzz-parsers
fuzz-parsers: tests/cli/fuzz_parsers
	$< -dict=$(srcdir)/tests/cli/fuzz_parsers.dict -close_fd_mask=2 -max_len=256 -runs=1000000 $(TESTFLAGS)
