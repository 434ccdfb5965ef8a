# BENCH holds options for bench/run.py, such as BENCH='--part compile --suite darktable'.
run_bench = PYTHONPATH=$(srcdir)/tests/harness:$(srcdir)/tests/bundle $(PYTHON) -B $(srcdir)/bench/run.py --build .

EXTRA_PROGRAMS += bench/load
bench_load_LDADD = libkiln-core.la
CLEANFILES += bench/load$(EXEEXT)

.PHONY: bench check-growth
bench: all
	$(MAKE) $(AM_MAKEFLAGS) bench/load$(EXEEXT) tests/launcher$(EXEEXT)
	$(run_bench) $(BENCH)

check-growth: all
	$(run_bench) --part growth --check $(BENCH)

EXTRA_DIST += \
	bench/bundles.py \
	bench/compile_time.py \
	bench/gpu_code.py \
	bench/first_launch.py \
	bench/growth.py \
	bench/kernels \
	bench/measure.py \
	bench/one-line.cl \
	bench/real_programs.py \
	bench/run.py \
	bench/run_time.py
