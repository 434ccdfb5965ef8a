# Launches written as text, for kiln run and for the tests.
noinst_LIBRARIES += libdevice.a
libdevice_a_SOURCES = \
	driver/device/images.c \
	driver/device/images.h \
	driver/device/launch.c \
	driver/device/launch.h \
	driver/device/launch_line.c \
	driver/device/launch_line.h \
	driver/device/values.c \
	driver/device/values.h
device_libraries = libdevice.a libcommands.a libbase.a libkiln-compute-core.la libkiln-core.la -lm

bin_PROGRAMS += kiln-device
kiln_device_LDADD = $(device_libraries)
kiln_device_SOURCES = \
	driver/device/command_devices.c \
	driver/device/command_run.c \
	driver/device/command_select.c \
	driver/device/main.c
