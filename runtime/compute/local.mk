# libkiln-compute. It holds its own copy of the loaders, and is linked with neither API.
noinst_LTLIBRARIES += libkiln-compute-core.la
libkiln_compute_core_la_CFLAGS = $(loader_cflags) $(OPENCL_CFLAGS) $(VULKAN_CFLAGS)
libkiln_compute_core_la_LIBADD = $(SYSTEM_LIBS)
libkiln_compute_core_la_SOURCES = \
	runtime/compute/buffers.c \
	runtime/compute/cache.c \
	runtime/compute/cache.h \
	runtime/compute/devices.c \
	runtime/compute/images.c \
	runtime/compute/kernels.c \
	runtime/compute/queue.c \
	runtime/compute/queue.h \
	runtime/compute/system.c \
	runtime/compute/system.h

if HAVE_OPENCL
libkiln_compute_core_la_LIBADD += libkiln-opencl-unlinked.la
libkiln_compute_core_la_SOURCES += \
	runtime/compute/opencl.c \
	runtime/compute/opencl.h \
	runtime/compute/opencl_library.c \
	runtime/compute/opencl_programs.c
endif
if HAVE_VULKAN
libkiln_compute_core_la_LIBADD += libkiln-vulkan-unlinked.la
libkiln_compute_core_la_SOURCES += \
	runtime/compute/vulkan.c \
	runtime/compute/vulkan.h \
	runtime/compute/vulkan_buffers.c \
	runtime/compute/vulkan_devices.c \
	runtime/compute/vulkan_images.c \
	runtime/compute/vulkan_memory.c \
	runtime/compute/vulkan_submissions.c
endif

lib_LTLIBRARIES += libkiln-compute.la
libkiln_compute_la_SOURCES =
libkiln_compute_la_LIBADD = libkiln-compute-core.la libkiln-common.la libkiln.la
libkiln_compute_la_LDFLAGS = $(call library_ldflags,0:0:0,runtime/compute/libkiln-compute.map)
EXTRA_DIST += runtime/compute/libkiln-compute.map
pkginclude_HEADERS += include/kiln/compute.h
pkgconfig_DATA += runtime/compute/kiln-compute.pc
dist_man_MANS += man/libkiln-compute.3
