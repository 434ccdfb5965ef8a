/* Translates an OpenCL SPIR-V module to OpenCL C, for drivers that take no SPIR-V. docs/translation.md describes the
 * text. It needs only libc, never prints or exits, and trusts nothing in the module. */
#ifndef KILN_TRANSLATE_TRANSLATE_H
#define KILN_TRANSLATE_TRANSLATE_H

#include <kiln/kiln.h>

#include "util/names.h"

typedef struct SourceText {
    char *text;
    size_t size;
    char *omitted;         /* a line for each kernel that is left out, with the reason; or NULL */
    bool wants_opencl_c_2; /* to be built as OpenCL C 2.0 or 3.0 where the device has either, else as 1.2 */
} SourceText;

/* The words are in the host's order. The variant says whether the module is a library, and gives the names and types
 * of arguments; it may be NULL. KILN_ERROR_UNSUPPORTED if there are kernels and none can be translated. */
KilnStatus translate_module(const uint32_t *words, size_t word_count, const KilnVariant *variant, SourceText *source,
                            KilnError *error);
void translate_release(SourceText *source);

/* The identifier that stands in the text for a kernel whose name OpenCL C cannot spell, such as fill<float>, or may not
 * leave to it, such as to_local. Free it. NULL for any other name, or if memory runs out. */
char *translate_kernel_name(const char *name);

#endif
