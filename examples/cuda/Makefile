# A CUDA kernel that is linked into a C program. Needs GNU make.
KILN_KERNELS = mandelbrot.cu
include $(shell kiln --data-dir)/kiln.mk

CFLAGS = -O2 -Wall
CPPFLAGS += $(shell pkg-config --cflags kiln-compute)
LDLIBS += $(shell pkg-config --libs kiln-compute) -Wl,-rpath,$(shell pkg-config --variable=libdir kiln)
objects = draw.o mandelbrot_kfb.o

draw: $(objects)
draw.o: mandelbrot_kfb.h

.DEFAULT_GOAL = draw

clean: clean-kiln
	$(RM) draw $(objects)

.PHONY: clean
