/* Validation of finished modules: SPIRV-Tools, and the rules of the environments that it does not know. */
#ifndef KILN_MODULE_VALIDATE_H
#define KILN_MODULE_VALIDATE_H

#include "target/target.h"

typedef enum ValidationVerdict {
    VALIDATION_PASSED,
    VALIDATION_FAILED,     /* the module is invalid */
    VALIDATION_IMPOSSIBLE, /* it uses something that the linked SPIRV-Tools cannot validate */
} ValidationVerdict;

typedef struct Validation {
    ValidationVerdict verdict;
    const char *message; /* unless it passed; may have several lines */
} Validation;

/* api_version is 10 * major + minor, or 0 for the oldest environment that takes the module's SPIR-V version.
 * The words may be anything at all. Any number of threads may call it. */
Validation validate_module(Arena *arena, TargetApi api, uint32_t api_version, const uint32_t *words, size_t word_count);

/* Whether the linked SPIRV-Tools has rules for an environment, such as "vulkan1.4". */
bool validate_knows_environment(const char *name);

/* The module as SPIR-V assembly, or NULL after setting *error. */
const char *validate_disassemble(Arena *arena, const uint32_t *words, size_t word_count, const char **error);

const char *validate_tools_version(void);

#endif
