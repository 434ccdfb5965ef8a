# BENCH holds options for bench/run.py, such as BENCH='--part compile --suite darktable'.
run_bench = PYTHONPATH=$(srcdir)/tests/harness:$(srcdir)/tests/bundle $(PYTHON) -B $(srcdir)/bench/run.py --build .

EXTRA_PROGRAMS += bench/load
bench_load_LDADD = libkiln-core.la
CLEANFILES += bench/load$(EXEEXT)
EXTRA_PROGRAMS += bench/compute
bench_compute_CFLAGS = $(AM_CFLAGS) $(OPENCL_CFLAGS) $(VULKAN_CFLAGS)
bench_compute_LDADD = libkiln-compute-core.la libkiln-core.la
CLEANFILES += bench/compute$(EXEEXT)

.PHONY: bench check-growth
bench: all
	$(MAKE) $(AM_MAKEFLAGS) bench/compute$(EXEEXT) bench/load$(EXEEXT) tests/launcher$(EXEEXT)
	$(run_bench) $(BENCH)

check-growth: all
	$(run_bench) --part growth --check $(BENCH)

EXTRA_DIST += \
	bench/bundles.py \
	bench/compile_time.py \
	bench/gpu_code.py \
	bench/first_launch.py \
	bench/growth.py \
	bench/host.py \
	bench/kernels \
	bench/measure.py \
	bench/one-line.cl \
	bench/parameters \
	bench/parameters.py \
	bench/real_programs.py \
	bench/run.py \
	bench/run_time.py \
	bench/translation.py
