# The device kit, which docs/device-kit.md describes.
EXTRA_DIST += tests/kit/make_kit.py tests/kit/test_kit.py
TESTS += tests/kit/test_kit.py

check_PROGRAMS += tests/kit/run
tests_kit_run_LDADD = libcompile.a libcommands.a libbase.a libkiln-common.la
tests_kit_run_SOURCES = tests/kit/child.c tests/kit/child.h tests/kit/run.c

.PHONY: device-kit clean-device-kit
device-kit: programs clean-device-kit
	$(AM_V_at)$(MAKE) $(AM_MAKEFLAGS) tests/launcher$(EXEEXT) tests/kit/run$(EXEEXT)
	$(AM_V_GEN)PYTHONPATH=$(srcdir)/tests/harness $(call run_suite,../kit/make_kit.py) --output $@

clean-local: clean-device-kit
clean-device-kit:
	$(AM_V_at)rm -rf device-kit
