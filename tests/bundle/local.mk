bundle_tests = $(srcdir)/tests/bundle
EXTRA_DIST += $(wildcard $(bundle_tests)/*.py $(bundle_tests)/fuzz_*.c $(bundle_tests)/version-1.*) tests/bundle/sample.cl

bundle_support = tests/bundle/support.c tests/bundle/support.h
TESTS += tests/bundle/test_library.py
check_PROGRAMS += tests/bundle/damage tests/bundle/library
tests_bundle_damage_SOURCES = tests/bundle/damage.c $(bundle_support)
tests_bundle_damage_LDADD = libkiln-core.la
tests_bundle_library_SOURCES = tests/bundle/library.c $(bundle_support)
tests_bundle_library_LDADD = libkiln-core.la
tests_bundle_library_LDFLAGS = -pthread

if HAVE_OPENCL
TESTS += tests/bundle/opencl_profile$(EXEEXT)
check_PROGRAMS += tests/bundle/opencl_profile
tests_bundle_opencl_profile_CFLAGS = $(AM_CFLAGS) $(OPENCL_CFLAGS)
tests_bundle_opencl_profile_SOURCES = tests/bundle/opencl_profile.c $(bundle_support)
tests_bundle_opencl_profile_LDADD = libkiln-opencl-core.la libkiln-core.la
endif

if HAVE_VULKAN
check_PROGRAMS += tests/bundle/vulkan_features
tests_bundle_vulkan_features_CFLAGS = $(AM_CFLAGS) $(VULKAN_CFLAGS)
tests_bundle_vulkan_features_SOURCES = tests/bundle/vulkan_features.c $(bundle_support)
tests_bundle_vulkan_features_LDADD = libkiln-vulkan-core.la libkiln-core.la
endif

if BUILD_COMPILER
TESTS += tests/bundle/tables$(EXEEXT) tests/bundle/test_commands.py tests/bundle/test_format.py tests/bundle/test_selection.py
check_PROGRAMS += tests/bundle/tables
tests_bundle_tables_SOURCES = tests/bundle/tables.c $(bundle_support)
tests_bundle_tables_LDADD = libbase.a libkiln-core.la

# ---- Under clang's sanitizers and libFuzzer, whatever the rest is built with ----

sanitized = tests/bundle/sanitized
reader_sources = $(libkiln_core_la_SOURCES) $(libkiln_common_la_SOURCES) spirv/shapes.inc $(bundle_support)
compiler_sources = spirv/grammar.c util/arena.c util/map.c util/text.c
sanitize = $(MKDIR_P) $(@D) && $(CLANG) -std=c11 -O2 -g -fno-sanitize-recover=all $(AM_CPPFLAGS) $(ZLIB_CFLAGS) \
	$(filter %.c,$^) $(ZLIB_LIBS) -o $@

$(sanitized)/damage $(sanitized)/library: $(sanitized)/%: tests/bundle/%.c $(reader_sources)
	$(AM_V_CCLD)$(sanitize) -fsanitize=address,undefined
$(sanitized)/threads: tests/bundle/library.c $(reader_sources)
	$(AM_V_CCLD)$(sanitize) -fsanitize=thread
$(sanitized)/fuzz_%: tests/bundle/fuzz_%.c $(reader_sources)
	$(AM_V_CCLD)$(sanitize) -fsanitize=fuzzer,address,undefined -DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
$(sanitized)/fuzz_module: $(libwriter_a_SOURCES) $(compiler_sources) $(grammar_files) module/declared.c module/limits.c \
	module/parsed.c module/requirements.c module/signatures.c
$(sanitized)/fuzz_profile: $(compiler_sources) $(grammar_files) driver/file.c driver/json.c driver/profile_json.c \
	driver/quote.c driver/report.c

.PHONY: check-damage fuzz-bundle clean-sanitized
check-damage: $(sanitized)/damage $(sanitized)/library $(sanitized)/threads
	cd $(sanitized) && for program in library threads; do \
		rm -f fifo && ./$$program '$(abs_srcdir)/tests/bundle/version-1.kfb' || exit; done
	$(sanitized)/damage --all $(bundle_tests)/version-1.kfb

FUZZERS = reader decoder cutter module profile
FUZZ_RUNS = 100000
fuzz-bundle: $(FUZZERS:%=$(sanitized)/fuzz_%)
	$(PYTHON) -B $(bundle_tests)/seeds.py $(sanitized)
	cd $(sanitized) && for name in $(FUZZERS); do \
		./fuzz_$$name -runs=$(FUZZ_RUNS) -max_len=3000 -verbosity=0 -print_final_stats=1 $$name-corpus || exit; done

clean-local: clean-sanitized
clean-sanitized:
	rm -rf $(sanitized)
endif
