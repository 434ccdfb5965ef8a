# See docs/maths.md. make check takes a sample; check-accuracy gives each float function a million inputs.
.PHONY: check-accuracy

if HAVE_MPFR
check_PROGRAMS += tests/accuracy/oracle
tests_accuracy_oracle_CFLAGS = $(AM_CFLAGS) $(MPFR_CFLAGS)
tests_accuracy_oracle_LDADD = libbase.a $(MPFR_LIBS) -lm
tests_accuracy_oracle_SOURCES = \
	tests/accuracy/format.c \
	tests/accuracy/functions.c \
	tests/accuracy/inputs.c \
	tests/accuracy/oracle.c \
	tests/accuracy/oracle.h

TESTS += tests/harness/run_accuracy.py

accuracy_at_both_widths = $(call at_both_widths,run_accuracy.py,$(1))

check-accuracy: $(suite_programs) tests/accuracy/oracle$(EXEEXT)
	$(AM_V_at)$(call run_suite,run_accuracy.py) --type float --count 1000000
	$(AM_V_at)$(call run_suite,run_accuracy.py) --type double --type half --count 100000
	$(AM_V_at)$(call run_suite,run_accuracy.py) --type float --count 100000 --skew 1
	$(AM_V_at)$(call run_suite,run_accuracy.py) --type float --count 100000 --skew -1
endif
