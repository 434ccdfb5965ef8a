# make check only sees that each workaround changes the module of its test.
.PHONY: check-workarounds

check_PROGRAMS += tests/workarounds/table
tests_workarounds_table_SOURCES = tests/workarounds/table.c
tests_workarounds_table_LDADD = libbase.a

TESTS += tests/harness/run_workarounds.py

check-workarounds: $(suite_programs) $(check_PROGRAMS)
	$(AM_V_at)$(call run_suite,run_workarounds.py) --run
