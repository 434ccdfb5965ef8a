# The OpenCL and Vulkan loaders. Each is built once, for its installed library and for kiln's own programs. The
# unlinked part is all but linked.c: it names no function of its API, and so goes into libkiln-compute too.
loader_cflags = $(AM_CFLAGS) -fvisibility=hidden
EXTRA_DIST += runtime/opencl/libkiln-opencl.map runtime/vulkan/libkiln-vulkan.map

if HAVE_OPENCL
noinst_LTLIBRARIES += libkiln-opencl-core.la libkiln-opencl-unlinked.la
libkiln_opencl_core_la_CFLAGS = $(libkiln_opencl_unlinked_la_CFLAGS)
libkiln_opencl_core_la_LIBADD = libkiln-opencl-unlinked.la $(OPENCL_LIBS)
libkiln_opencl_core_la_SOURCES = runtime/opencl/linked.c
libkiln_opencl_unlinked_la_CFLAGS = $(loader_cflags) $(OPENCL_CFLAGS)
libkiln_opencl_unlinked_la_LIBADD = libkiln-translate.la $(SYSTEM_LIBS)
libkiln_opencl_unlinked_la_SOURCES = \
	runtime/opencl/binary.h \
	runtime/opencl/build_log.h \
	runtime/opencl/calls.h \
	runtime/opencl/debug.c \
	runtime/opencl/debug.h \
	runtime/opencl/global_ids.c \
	runtime/opencl/global_ids.h \
	runtime/opencl/kernel_list.c \
	runtime/opencl/kernel_list.h \
	runtime/opencl/kernel_names.c \
	runtime/opencl/kernel_names.h \
	runtime/opencl/opaque_zeros.c \
	runtime/opencl/opaque_zeros.h \
	runtime/opencl/profile.c \
	runtime/opencl/program.c \
	runtime/opencl/roles.h \
	runtime/opencl/translation.c \
	runtime/opencl/translation.h \
	runtime/opencl/vendor.c \
	runtime/opencl/vendor.h

lib_LTLIBRARIES += libkiln-opencl.la
libkiln_opencl_la_SOURCES =
libkiln_opencl_la_LIBADD = libkiln-opencl-core.la libkiln-common.la libkiln.la
libkiln_opencl_la_LDFLAGS = $(call library_ldflags,1:0:1,runtime/opencl/libkiln-opencl.map)
pkginclude_HEADERS += include/kiln/opencl.h
pkgconfig_DATA += runtime/opencl/kiln-opencl.pc
dist_man_MANS += man/libkiln-opencl.3
endif

if HAVE_VULKAN
noinst_LTLIBRARIES += libkiln-vulkan-core.la libkiln-vulkan-unlinked.la
libkiln_vulkan_core_la_CFLAGS = $(libkiln_vulkan_unlinked_la_CFLAGS)
libkiln_vulkan_core_la_LIBADD = libkiln-vulkan-unlinked.la $(VULKAN_LIBS)
libkiln_vulkan_core_la_SOURCES = runtime/vulkan/linked.c
libkiln_vulkan_unlinked_la_CFLAGS = $(loader_cflags) $(VULKAN_CFLAGS)
libkiln_vulkan_unlinked_la_SOURCES = \
	runtime/vulkan/buffers.c \
	runtime/vulkan/calls.c \
	runtime/vulkan/calls.h \
	runtime/vulkan/contraction.c \
	runtime/vulkan/contraction.h \
	runtime/vulkan/denormals.c \
	runtime/vulkan/denormals.h \
	runtime/vulkan/descriptors.c \
	runtime/vulkan/dispatch.c \
	runtime/vulkan/enable.c \
	runtime/vulkan/formats.c \
	runtime/vulkan/formats.h \
	runtime/vulkan/kernel.c \
	runtime/vulkan/memory.c \
	runtime/vulkan/memory.h \
	runtime/vulkan/printf.c \
	runtime/vulkan/printf.h \
	runtime/vulkan/profile.c \
	runtime/vulkan/program.c \
	runtime/vulkan/program.h \
	runtime/vulkan/reflection.c \
	runtime/vulkan/reflection.h \
	runtime/vulkan/subgroups.c \
	runtime/vulkan/subgroups.h \
	runtime/vulkan/switches.c \
	runtime/vulkan/switches.h \
	runtime/vulkan/usage.c \
	runtime/vulkan/usage.h

lib_LTLIBRARIES += libkiln-vulkan.la
libkiln_vulkan_la_SOURCES =
libkiln_vulkan_la_LIBADD = libkiln-vulkan-core.la libkiln-common.la libkiln.la
libkiln_vulkan_la_LDFLAGS = $(call library_ldflags,1:0:0,runtime/vulkan/libkiln-vulkan.map)
pkginclude_HEADERS += include/kiln/vulkan.h
pkgconfig_DATA += runtime/vulkan/kiln-vulkan.pc
dist_man_MANS += man/libkiln-vulkan.3
endif
