/* The OpenCL C that a driver without SPIR-V gets for a module. */
#ifndef KILN_DRIVER_TRANSLATION_H
#define KILN_DRIVER_TRANSLATION_H

#include <kiln/kiln.h>

#include "driver/file.h"
#include "driver/report.h"

/* Both report failures, and note the kernels that cannot be translated. */
Status translation_write(Arena *arena, const char *path, const KilnVariant *variant, const uint32_t *words,
                         const char *output);
/* Whether clang accepts whatever text there is. */
bool translation_verify(Arena *arena, const char *path, const KilnVariant *variant, const uint32_t *words);

#endif
