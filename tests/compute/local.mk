EXTRA_DIST += tests/compute/kernels.cl tests/compute/test_compute.py tests/compute/typed.c tests/compute/typed.cl \
	tests/compute/variables.cl

check_PROGRAMS += tests/compute/interface
tests_compute_interface_LDADD = libkiln-compute-core.la libkiln-core.la
tests_compute_interface_SOURCES = tests/compute/interface.c

if HAVE_VULKAN
check_PROGRAMS += tests/compute/failures
tests_compute_failures_CFLAGS = $(AM_CFLAGS) $(VULKAN_CFLAGS)
tests_compute_failures_LDADD = $(tests_compute_interface_LDADD)
tests_compute_failures_SOURCES = tests/compute/failures.c
if BUILD_COMPILER
TESTS += tests/compute/test_compute.py
AM_TESTS_ENVIRONMENT += export HOST_FLAGS='$(CFLAGS) $(LDFLAGS)';
endif
endif
