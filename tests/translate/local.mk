# The translation to OpenCL C. See docs/translation.md.
EXTRA_DIST += tests/translate/fuzz_translate.c tests/translate/test_translation.py
if HAVE_OPENCL
TESTS += tests/translate/test_translation.py
endif

# make check runs these on Debian's PoCL, and check-translation runs every test on every OpenCL driver.
translated_tests = cases cuda/barrier-arms.cu groups/flag-set-by-one.cl groups/repeated-test.cl images/samplers.cl printf
.PHONY: check-translation fuzz-translation
check-translation: $(suite_programs)
	$(AM_V_at)$(call run_suite,run_kernels.py) --translate --full

$(sanitized)/fuzz_translate: tests/translate/fuzz_translate.c $(libkiln_translate_la_SOURCES) spirv/opcodes.c \
		runtime/opencl/global_ids.c runtime/opencl/opaque_zeros.c spirv/instruction.c spirv/shapes.inc \
		target/feature_table.c util/error.c
	$(AM_V_CCLD)$(sanitize) -fsanitize=fuzzer,address,undefined

# The seeds are the kernel tests that give a small module.
fuzz-translation: $(sanitized)/fuzz_translate kiln$(EXEEXT)
	$(MKDIR_P) $(sanitized)/translate-corpus
	for source in $(srcdir)/tests/kernels/*/*.cl; do \
		./kiln -cl-std=CL3.0 --target opencl3.0+all --emit spirv "$$source" \
			-o "$(sanitized)/translate-corpus/$${source##*/}.spv" 2>/dev/null; done; true
	cd $(sanitized) && find translate-corpus -type f -size +3000c -delete && \
		./fuzz_translate -runs=$(FUZZ_RUNS) -max_len=3000 -verbosity=0 -print_final_stats=1 translate-corpus
