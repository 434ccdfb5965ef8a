EXTRA_DIST += tests/opencl/kernels.cl tests/opencl/library.cl tests/opencl/overloads.py tests/opencl/test_host.py
TESTS += tests/opencl/overloads.py

if HAVE_OPENCL
TESTS += tests/opencl/test_host.py
check_PROGRAMS += tests/opencl/host
tests_opencl_host_CFLAGS = $(AM_CFLAGS) $(OPENCL_CFLAGS)
tests_opencl_host_LDADD = libkiln-opencl-core.la libkiln-core.la
tests_opencl_host_SOURCES = tests/opencl/host.c
endif
