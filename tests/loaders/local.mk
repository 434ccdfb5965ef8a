EXTRA_DIST += tests/loaders/demands.cl tests/loaders/foreign.spvasm tests/loaders/kernels.cl $(loader_tests)
loader_tests = tests/loaders/test_run.py tests/loaders/test_runner.py tests/loaders/test_vulkan.py

if HAVE_VULKAN
TESTS += $(loader_tests)
check_PROGRAMS += tests/loaders/vulkan
tests_loaders_vulkan_CFLAGS = $(AM_CFLAGS) $(VULKAN_CFLAGS)
tests_loaders_vulkan_LDADD = libkiln-vulkan-core.la libkiln-core.la
tests_loaders_vulkan_SOURCES = tests/loaders/vulkan.c
check_PROGRAMS += tests/loaders/mock_vulkan
tests_loaders_mock_vulkan_CFLAGS = $(tests_loaders_vulkan_CFLAGS)
tests_loaders_mock_vulkan_LDADD = $(tests_loaders_vulkan_LDADD)
tests_loaders_mock_vulkan_SOURCES = tests/loaders/mock_vulkan.c
endif
