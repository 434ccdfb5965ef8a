# The OpenCL and Vulkan loaders. Each is built once, for its installed library and for kiln's own programs.
loader_cflags = $(AM_CFLAGS) -fvisibility=hidden

if HAVE_OPENCL
noinst_LTLIBRARIES += libkiln-opencl-core.la
libkiln_opencl_core_la_CFLAGS = $(loader_cflags) $(OPENCL_CFLAGS)
libkiln_opencl_core_la_LIBADD = $(OPENCL_LIBS)
libkiln_opencl_core_la_SOURCES = \
	fatbin/opencl/build_log.h \
	fatbin/opencl/profile.c \
	fatbin/opencl/program.c

lib_LTLIBRARIES += libkiln-opencl.la
libkiln_opencl_la_SOURCES =
libkiln_opencl_la_LIBADD = libkiln-opencl-core.la libkiln-common.la libkiln.la
libkiln_opencl_la_LDFLAGS = $(library_ldflags)
pkginclude_HEADERS += include/kiln/opencl.h
pkgconfig_DATA += fatbin/kiln-opencl.pc
dist_man_MANS += man/libkiln-opencl.3
endif

if HAVE_VULKAN
noinst_LTLIBRARIES += libkiln-vulkan-core.la
libkiln_vulkan_core_la_CFLAGS = $(loader_cflags) $(VULKAN_CFLAGS)
libkiln_vulkan_core_la_LIBADD = $(VULKAN_LIBS)
libkiln_vulkan_core_la_SOURCES = \
	fatbin/reals.h \
	fatbin/vulkan/descriptors.c \
	fatbin/vulkan/dispatch.c \
	fatbin/vulkan/enable.c \
	fatbin/vulkan/formats.c \
	fatbin/vulkan/formats.h \
	fatbin/vulkan/kernel.c \
	fatbin/vulkan/memory.c \
	fatbin/vulkan/memory.h \
	fatbin/vulkan/printf.c \
	fatbin/vulkan/printf.h \
	fatbin/vulkan/profile.c \
	fatbin/vulkan/program.c \
	fatbin/vulkan/program.h \
	fatbin/vulkan/reflection.c \
	fatbin/vulkan/reflection.h \
	fatbin/vulkan/switches.c \
	fatbin/vulkan/switches.h

lib_LTLIBRARIES += libkiln-vulkan.la
libkiln_vulkan_la_SOURCES =
libkiln_vulkan_la_LIBADD = libkiln-vulkan-core.la libkiln-common.la libkiln.la
libkiln_vulkan_la_LDFLAGS = $(library_ldflags)
pkginclude_HEADERS += include/kiln/vulkan.h
pkgconfig_DATA += fatbin/kiln-vulkan.pc
dist_man_MANS += man/libkiln-vulkan.3
endif
