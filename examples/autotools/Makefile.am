KILN_KERNELS = histogram.cl
AM_KILN_FLAGS = --target opencl3.0+auto --embed-source

bin_PROGRAMS = entropy
entropy_SOURCES = entropy.c bins.h
nodist_entropy_SOURCES = histogram_kfb.c
entropy_CFLAGS = $(KILN_CFLAGS)
entropy_LDFLAGS = -Wl,-rpath,$(KILN_LIBDIR)
entropy_LDADD = $(KILN_LIBS) -lm

@KILN_RULES@
