library_sources = \
	backend/vulkan/lib/constants.h \
	backend/vulkan/lib/exact.cl \
	backend/vulkan/lib/exponential.cl \
	backend/vulkan/lib/half.cl \
	backend/vulkan/lib/library.cl \
	backend/vulkan/lib/real.h \
	backend/vulkan/lib/roots.cl \
	backend/vulkan/lib/rounding.cl \
	backend/vulkan/lib/special.cl \
	backend/vulkan/lib/trigonometric.cl \
	backend/vulkan/lib/wide.h

# The optimiser must keep to what the source says: no fusing, no tables, no vectors, no float instruction in place of a
# test of bits, and no assumption about denormals. Short branches are worth flattening, since lanes run in step.
library_compile = $(CLANG) -target spir64 -cl-std=CL1.2 -c -emit-llvm -O2 -Wall -Wextra -ffp-contract=off \
	-fno-jump-tables -fno-vectorize -fno-slp-vectorize -fno-unroll-loops -mllvm -disable-vector-combine \
	-mllvm -phi-node-folding-threshold=12 -mllvm -two-entry-phi-node-folding-threshold=12 \
	-Xclang -no-implicit-float -fdenormal-fp-math=dynamic -fno-ident $(srcdir)/backend/vulkan/lib/library.cl

nodist_libbackend_a_SOURCES += backend/vulkan/lib/bitcode.c
CLEANFILES += backend/vulkan/lib/bitcode.c backend/vulkan/lib/double.bc backend/vulkan/lib/library.bc
EXTRA_DIST += $(library_sources) backend/vulkan/lib/fit.py

backend/vulkan/lib/double.bc: $(library_sources)
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(library_compile) -DBITS=64 -o $@

backend/vulkan/lib/library.bc: $(library_sources) backend/vulkan/lib/double.bc
	$(AM_V_GEN)$(library_compile) -DBITS=32 -cl-single-precision-constant -o $@ \
	    -Xclang -mlink-bitcode-file -Xclang backend/vulkan/lib/double.bc

backend/vulkan/lib/bitcode.c: backend/vulkan/lib/library.bc
	$(AM_V_GEN){ echo '#include <stddef.h>' && \
	    echo '_Alignas(4) const unsigned char library_bitcode[] = {' && \
	    od -An -v -tu1 backend/vulkan/lib/library.bc | sed 's/[0-9][0-9]*/&,/g' && \
	    echo '};' && \
	    echo 'const size_t library_bitcode_size = sizeof library_bitcode;'; } > $@.new && mv $@.new $@
