# See docs/random-testing.md. make check runs a sample, in which each batch of seeds gets two of the builds.
EXTRA_DIST += $(wildcard $(addprefix $(srcdir)/tests/harness/random_kernels/*.,c cl py))

.PHONY: check-random check-random-sample
check-random: $(suite_programs)
	$(AM_V_at)$(call run_suite,run_random.py --count 500)
	$(AM_V_at)$(call run_suite,run_random.py --count 500 --language ll)
check-random-sample: $(suite_programs)
	$(AM_V_at)$(call run_suite,run_random.py --runs 2)
	$(AM_V_at)$(call run_suite,run_random.py --runs 2 --count 24 --language ll)

check-local: check-random-sample
