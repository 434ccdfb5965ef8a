/* The faults of drivers that kiln works around. The table is here because targets name its rows; the code is in
 * backend/workarounds/. */
#ifndef KILN_TARGET_WORKAROUNDS_H
#define KILN_TARGET_WORKAROUNDS_H

#include <stdbool.h>

typedef enum WorkaroundId {
    /* OpenCL */
    WORKAROUND_ABS,
    WORKAROUND_BARRIER_REGIONS,
    WORKAROUND_CHAR3,
    WORKAROUND_ELECT,
    WORKAROUND_EVENTS,
    WORKAROUND_EXPLICIT_CASTS,
    WORKAROUND_EXTENDED_ARITHMETIC,
    WORKAROUND_FLOAT_MIN_MAX,
    WORKAROUND_GENERIC_ATOMICS,
    WORKAROUND_INITIALISER_ADDRESSES,
    WORKAROUND_IRREDUCIBLE_LOOPS,
    WORKAROUND_JOINS,
    WORKAROUND_LOCAL_STORES,
    WORKAROUND_LOGICAL_NOT,
    WORKAROUND_LOOP_GUARDS,
    WORKAROUND_MAD_SAT,
    WORKAROUND_ONE_BARRIER,
    WORKAROUND_PINNED_LOADS,
    WORKAROUND_POINTER_CYCLES,
    WORKAROUND_PRIVATE_ADDRESSES,
    WORKAROUND_REPEATED_EDGES,
    WORKAROUND_RETURNS,
    WORKAROUND_RUN_TIME_LANES,
    WORKAROUND_SHARED_VARIABLES,
    WORKAROUND_SINGLE_TASKS,
    WORKAROUND_STEP,
    WORKAROUND_SUBGROUP_MASKS,
    WORKAROUND_UNDEFINED_PHIS,
    WORKAROUND_VOLATILE_LOADS,
    WORKAROUND_VOLATILE_POINTERS,
    WORKAROUND_VSTOREA_HALF3,
    /* Vulkan */
    WORKAROUND_CONSTANT_OPERANDS,
    WORKAROUND_DOUBLE_ROUNDING,
    WORKAROUND_FAR_COORDINATES,
    WORKAROUND_LOOP_EXITS,
    WORKAROUND_MASKED_LOADS,
    WORKAROUND_SELECT_MINUS_ONE,
    WORKAROUND_SUBGROUP_COUNT,
    WORKAROUND_UINT_TO_FLOAT,
    WORKAROUND_ZERO_OPERANDS,
    WORKAROUND_COUNT
} WorkaroundId;

typedef struct Workaround {
    const char *name;
    const char *driver, *versions; /* where the fault was seen */
    const char *fault, *remedy;    /* what the driver does, and what the module has instead */
    const char *test;              /* under tests/kernels; it fails on that driver without the workaround */
    bool for_speed;                /* the driver is only slow, so the test passes either way */
} Workaround;

extern const Workaround workaround_table[WORKAROUND_COUNT];

#endif
