# make check runs TESTS, to which each area's local.mk adds, and then the kernel tests. See docs/testing.md.
EXTRA_DIST += tests/README.md tests/driver-faults.txt tests/expected-leaks.txt tests/cross tests/instrumented tests/darktable tests/kernels $(wildcard $(srcdir)/tests/harness/*.py)

TEST_EXTENSIONS = .py
PY_LOG_COMPILER = $(PYTHON)
test_environment = KILN='$(abs_builddir)/kiln' CLANG='$(CLANG)' PYTHONDONTWRITEBYTECODE=1
AM_TESTS_ENVIRONMENT = export $(test_environment) PYTHONPATH='$(abs_srcdir)/tests/harness';

if BUILD_COMPILER
check_PROGRAMS += tests/launcher
tests_launcher_CFLAGS = $(AM_CFLAGS) $(OPENCL_CFLAGS) $(VULKAN_CFLAGS)
tests_launcher_LDADD = $(device_libraries)
tests_launcher_SOURCES = tests/harness/expect.c tests/harness/expect.h tests/harness/launcher.c

# $(call run_suite,SCRIPT). TESTFLAGS passes options to it.
TEST_JOBS = $(shell getconf _NPROCESSORS_ONLN)
run_suite = $(test_environment) $(PYTHON) $(srcdir)/tests/harness/$(1) --build . -j $(TEST_JOBS) $(TESTFLAGS)
# $(call at_both_widths,SCRIPT,ARGUMENTS), on the lavapipes only.
at_both_widths = status=0; for width in 128 256; do \
	$(call run_suite,$(1)) -d lavapipe -d lavapipe22 --width $$width $(2) || status=1; done; exit $$status
suite_programs = kiln$(EXEEXT) tests/launcher$(EXEEXT)

check-local: check-TESTS
	$(AM_V_at)$(call run_suite,run_kernels.py)
	$(AM_V_at)$(call run_suite,run_kernels.py) --translate -d pocl3 -m default $(translated_tests)
	$(AM_V_at)$(call run_suite,run_kernels.py) --debug -d intel -d lavapipe -m O0 cuda programs
	$(AM_V_at)$(call run_suite,run_graphs.py)
	$(AM_V_at)$(call run_suite,run_barriers.py -d pocl --count 2)
	$(AM_V_at)$(call run_suite,run_warps.py)
	$(AM_V_at)$(call run_suite,run_half_warps.py --width 1024 -d lavapipe)
	$(AM_V_at)$(call at_both_widths,run_kernels.py,maths/rounding-doubles.cl)
	$(AM_V_at)$(call accuracy_at_both_widths,--type double ceil floor fract modf rint round trunc '*_rte' exp sinpi)

.PHONY: check-debug
check-debug: $(suite_programs)
	$(AM_V_at)$(call run_suite,run_kernels.py) --debug
	$(AM_V_at)$(call run_suite,run_darktable.py) --debug

.PHONY: check-widths
check-widths: $(suite_programs) $(check_PROGRAMS)
	$(AM_V_at)$(call at_both_widths,run_kernels.py)
	$(AM_V_at)$(call at_both_widths,run_graphs.py)
	$(AM_V_at)$(call accuracy_at_both_widths)

.PHONY: check-kernels check-graphs check-barriers check-warps check-piglit check-darktable
check-kernels: $(suite_programs)
	$(AM_V_at)$(call run_suite,run_kernels.py)
check-graphs: $(suite_programs)
	$(AM_V_at)$(call run_suite,run_graphs.py --count 250 -d lavapipe)
check-barriers: $(suite_programs)
	$(AM_V_at)$(call run_suite,run_barriers.py --count 50)
	$(AM_V_at)$(call run_suite,run_barriers.py --count 50 --translate)
check-warps: $(suite_programs)
	$(AM_V_at)$(call run_suite,run_warps.py --count 25)
	$(AM_V_at)$(call run_suite,run_half_warps.py --width 1024 -d lavapipe --count 25)
check-piglit: $(suite_programs)
	$(AM_V_at)$(call run_suite,run_piglit.py)
check-darktable: $(suite_programs)
	$(AM_V_at)$(call run_suite,run_darktable.py)

# Each builds kiln again, in a folder of its own.
.PHONY: check-sanitizers check-threads
check-sanitizers check-threads:
	+$(AM_V_at)PKG_CONFIG_PATH='$(PKG_CONFIG_PATH)' $(srcdir)/tests/instrumented $(@:check-%=%)

.PHONY: check-cross check-windows check-aarch64
check-cross: check-windows check-aarch64
check-windows check-aarch64: kiln$(EXEEXT)
	+$(AM_V_at)$(srcdir)/tests/cross $(@:check-%=%)

include tests/accuracy/local.mk
include tests/backend/local.mk
include tests/cli/local.mk
include tests/kit/local.mk
include tests/loaders/local.mk
include tests/opencl/local.mk
include tests/workarounds/local.mk
include tests/harness/random_kernels/local.mk
endif

include tests/bundle/local.mk
if BUILD_COMPILER
include tests/translate/local.mk
endif
include tests/compute/local.mk
