# Finding devices and launching kernels, for kiln-device and for the tests.
noinst_LIBRARIES += libdevice.a
libdevice_a_CFLAGS = $(AM_CFLAGS) $(OPENCL_CFLAGS) $(VULKAN_CFLAGS)
libdevice_a_SOURCES = \
	device/devices.c \
	device/devices.h \
	device/images.c \
	device/images.h \
	device/launch.c \
	device/launch.h \
	device/session.h \
	device/values.c \
	device/values.h

device_loaders =
if HAVE_OPENCL
libdevice_a_SOURCES += device/opencl.c
device_loaders += libkiln-opencl-core.la
endif
if HAVE_VULKAN
libdevice_a_SOURCES += device/vulkan_launch.c device/vulkan_session.c device/vulkan_session.h
device_loaders += libkiln-vulkan-core.la
endif
device_libraries = libdevice.a libcommands.a libbackend.a $(device_loaders) libkiln-core.la -lm

bin_PROGRAMS += kiln-device
kiln_device_LDADD = $(device_libraries)
kiln_device_SOURCES = \
	device/command_devices.c \
	device/command_select.c \
	device/main.c \
	device/run.c
