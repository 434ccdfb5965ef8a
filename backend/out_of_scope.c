/* What other SPIR-V compilers take and kiln is not meant to. docs/llvm-ir.md lists the same. */
#include "backend/out_of_scope.h"

#include <string.h>

#include "util/arena.h"

enum { MOST_FRAGMENTS = 8 };

static const struct {
    const char *phrase;
    const char *fragments[MOST_FRAGMENTS]; /* of names */
} areas[] = {
    { ": HLSL's resources are out of scope",
      { "llvm.spv.resource.", "llvm.spv.pushconstant.", "spirv.Vulkan", "spirv.Layout", "spirv.Padding",
        "spirv.SignedImage" } },
    { ": HLSL's graphics and library functions are out of scope", { "llvm.spv." } },
    { ": FPGA extensions are out of scope", { "SPV_ALTERA_", "fpga", "SPV_INTEL_global_variable_" } },
    { ": media extensions are out of scope", { "avc_motion_estimation" } },
    { ": the intrinsics of Intel's own LLVM are out of scope", { "llvm.genx.", "llvm.fpbuiltin." } },
};

const char *out_of_scope_phrase(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(areas); i++)
        for (const char *const *fragment = areas[i].fragments; *fragment; fragment++)
            if (strstr(name, *fragment))
                return areas[i].phrase;
    return "";
}
