# An image filter whose kernels are bundle files. Needs GNU make.
KILN_KERNELS = blur.cl edges.cl
KILN_FLAGS = --embed-source
include $(shell kiln --data-dir)/kiln.mk

packages = kiln-opencl kiln-vulkan
CFLAGS = -O2 -Wall
CPPFLAGS += $(shell pkg-config --cflags $(packages))
LDLIBS += $(shell pkg-config --libs $(packages)) -Wl,-rpath,$(shell pkg-config --variable=libdir kiln)
objects = filter.o on_opencl.o on_vulkan.o

all: filter $(KILN_BUNDLES)

filter: $(objects)
$(objects): filter.h
filter.o: formulas.h

clean: clean-kiln
	$(RM) filter $(objects)

.PHONY: all clean
