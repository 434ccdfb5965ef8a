# make check only sees that each workaround changes the module of its test, and that IGC and ACO build a sample.
.PHONY: check-workarounds check-igc check-aco

check_PROGRAMS += tests/workarounds/table
tests_workarounds_table_SOURCES = tests/workarounds/table.c
tests_workarounds_table_LDADD = libbase.a

TESTS += tests/harness/run_aco.py tests/harness/run_igc.py tests/harness/run_workarounds.py

check-workarounds: $(suite_programs) $(check_PROGRAMS)
	$(AM_V_at)$(call run_suite,run_workarounds.py) --run

check-igc: kiln$(EXEEXT)
	$(AM_V_at)$(call run_suite,run_igc.py) -m default --darktable --seeds 500 $(srcdir)/tests/kernels

check-aco: $(suite_programs)
	$(AM_V_at)$(call run_suite,run_aco.py) --darktable --seeds 500 $(srcdir)/tests/kernels
