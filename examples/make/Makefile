# An image filter whose kernels are bundle files. Needs GNU make.
KILN_KERNELS = blur.cl edges.cl
include $(shell kiln --data-dir)/kiln.mk

CFLAGS = -O2 -Wall
CPPFLAGS += $(shell pkg-config --cflags kiln-compute)
LDLIBS += $(shell pkg-config --libs kiln-compute) -Wl,-rpath,$(shell pkg-config --variable=libdir kiln)

all: filter $(KILN_BUNDLES)

filter: filter.o
filter.o: formulas.h

clean: clean-kiln
	$(RM) filter filter.o

.PHONY: all clean
