/* Compares the results of a launch with what a test expects. */
#ifndef KILN_TESTS_HARNESS_EXPECT_H
#define KILN_TESTS_HARNESS_EXPECT_H

#include "driver/device/launch_line.h"

/* The results that "out" or "out[8]" stands for. */
KilnStatus expect_select(Arena *arena, const Launch *launch, const char *selector, Values *results, KilnError *error);

/* words are those of an expect directive. Fails if the results differ, and says where. */
KilnStatus expect_check(Arena *arena, const Launch *launch, const Words *words, KilnError *error);

#endif
