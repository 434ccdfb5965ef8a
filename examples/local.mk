# Each example is a project of its own, built against an installed kiln. quickstart builds the filter from here.
EXTRA_DIST += \
	examples/README.md \
	examples/autotools/Makefile.am \
	examples/autotools/bins.h \
	examples/autotools/configure.ac \
	examples/autotools/entropy.c \
	examples/autotools/histogram.cl \
	examples/cmake/CMakeLists.txt \
	examples/cmake/primes.cpp \
	examples/cmake/segment.h \
	examples/cmake/sieve.cl \
	examples/cuda/Makefile \
	examples/cuda/draw.c \
	examples/cuda/mandelbrot.cu \
	examples/make/Makefile \
	examples/make/blur.cl \
	examples/make/edges.cl \
	examples/make/formulas.h \
	examples/make/pixels.h \
	examples/vulkan/Makefile \
	examples/vulkan/scale.c \
	examples/vulkan/scale.cl

EXTRA_PROGRAMS += examples/filter
CLEANFILES += examples/filter$(EXEEXT)
examples_filter_LDADD = libkiln-compute-core.la libkiln-core.la
examples_filter_SOURCES = examples/make/filter.c
