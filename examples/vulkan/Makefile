# Needs GNU make.
KILN_KERNELS = scale.cl
KILN_FLAGS = --target vulkan1.1+auto
include $(shell kiln --data-dir)/kiln.mk

CFLAGS = -O2 -Wall
CPPFLAGS += $(shell pkg-config --cflags kiln-vulkan)
LDLIBS += $(shell pkg-config --libs kiln-vulkan) -Wl,-rpath,$(shell pkg-config --variable=libdir kiln)

all: scale $(KILN_BUNDLES)

scale: scale.o

clean: clean-kiln
	$(RM) scale scale.o

.PHONY: all clean
