cli_tests = \
	tests/cli/test_builds.py \
	tests/cli/test_documents.py \
	tests/cli/test_installed.py \
	tests/cli/test_options.py \
	tests/cli/test_variants.py
TESTS += $(cli_tests) tests/cli/footprints
EXTRA_DIST += $(cli_tests) tests/cli/cli_support.py

check_PROGRAMS += tests/cli/footprints
tests_cli_footprints_SOURCES = tests/cli/footprints.c
nodist_EXTRA_tests_cli_footprints_SOURCES = driver/link_as.cpp
tests_cli_footprints_LDADD = $(kiln_LDADD)
tests_cli_footprints_LDFLAGS = $(kiln_LDFLAGS)
