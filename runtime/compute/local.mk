# Finding devices and launching kernels on either API, for kiln-device and for the tests.
noinst_LIBRARIES += libcompute.a
libcompute_a_CFLAGS = $(AM_CFLAGS) $(OPENCL_CFLAGS) $(VULKAN_CFLAGS)
libcompute_a_SOURCES = \
	runtime/compute/devices.c \
	runtime/compute/devices.h \
	runtime/compute/launch.c \
	runtime/compute/launch.h \
	runtime/compute/session.c \
	runtime/compute/session.h

compute_loaders =
if HAVE_OPENCL
libcompute_a_SOURCES += runtime/compute/opencl.c
compute_loaders += libkiln-opencl-core.la
endif
if HAVE_VULKAN
libcompute_a_SOURCES += \
	runtime/compute/vulkan_launch.c \
	runtime/compute/vulkan_session.c \
	runtime/compute/vulkan_session.h
compute_loaders += libkiln-vulkan-core.la
endif
