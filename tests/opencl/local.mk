EXTRA_DIST += tests/opencl/kernels.cl tests/opencl/library.cl tests/opencl/overloads.py tests/opencl/test_host.py
EXTRA_DIST += tests/opencl/released.kfb tests/opencl/test_loader.py tests/opencl/test_rewrites.py
TESTS += tests/opencl/overloads.py

if HAVE_OPENCL
TESTS += tests/opencl/test_host.py
check_PROGRAMS += tests/opencl/host
tests_opencl_host_CFLAGS = $(AM_CFLAGS) $(OPENCL_CFLAGS)
tests_opencl_host_LDADD = libkiln-opencl-core.la libkiln-core.la
tests_opencl_host_SOURCES = tests/opencl/host.c

TESTS += tests/opencl/test_loader.py
check_PROGRAMS += tests/opencl/devices
tests_opencl_devices_CFLAGS = $(tests_opencl_host_CFLAGS)
tests_opencl_devices_LDADD = $(tests_opencl_host_LDADD) -ldl
tests_opencl_devices_SOURCES = tests/opencl/devices.c

check_PROGRAMS += tests/opencl/some_kernels
tests_opencl_some_kernels_CFLAGS = $(AM_CFLAGS) $(OPENCL_CFLAGS)
tests_opencl_some_kernels_LDADD = libkiln-opencl-core.la libkiln-core.la
tests_opencl_some_kernels_SOURCES = tests/opencl/some_kernels.c

TESTS += tests/opencl/test_rewrites.py
check_PROGRAMS += tests/opencl/rewrite
tests_opencl_rewrite_LDADD = libkiln-opencl-core.la libkiln-core.la
tests_opencl_rewrite_SOURCES = tests/opencl/rewrite.c
endif
