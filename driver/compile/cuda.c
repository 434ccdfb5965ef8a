/* What clang is told of a CUDA or HIP source. CUDA is compiled as HIP with other macros, since only in HIP can a kernel
 * have the type of a plain function, as it has for nvcc; see __global__ in kiln/core.h.
 *
 * The host code in such a file includes the C and C++ libraries, and only clang's driver knows where those are. So this
 * front end goes through the driver, which runs -cc1 in its own process. */
#include "driver/compile/cuda.h"

#include <string.h>
#include <unistd.h>

#include "driver/commands.h"
#include "driver/compile/process.h"
#include "util/text.h"

static const char *const driver_arguments[] = {
    "-x",
    "hip",
    "--cuda-device-only",
    "--offload=spirv64",
    "-emit-llvm",
    "-c",
    "-o",
    "-",
    "-fintegrated-cc1",
    /* An installed toolkit must make no difference. */
    "-nogpuinc",
    "-nogpulib",
    "-fuse-cuid=none",
    /* The backend knows CUDA's functions by this attribute. */
    "-Xclang",
    "-default-function-attr",
    "-Xclang",
    "kiln-cuda",
    /* As in OpenCL C. */
    "-ffp-contract=on",
    "-fno-math-errno",
    /* Otherwise std::complex calls the compiler's runtime library. */
    "-fcomplex-arithmetic=improved",
    /* For the calling convention in __global__. */
    "-Wno-ignored-attributes",
    /* nvcc takes these. The runtime API is declared with "...". */
    "-Wno-c++11-narrowing",
    "-Wno-register",
    "-Wno-non-pod-varargs",
    "-Wno-writable-strings",
    "-Wno-vla-cxx-extension",
    "-Wno-spir-compat",
    "-Wno-duplicate-decl-specifier",
    "-Wno-implicit-const-int-float-conversion",
};

static void push_for_cc1(Arena *arena, Words *command, const char *word)
{
    VEC_PUSH(arena, command, "-Xclang");
    VEC_PUSH(arena, command, word);
}

/* A kiln that is not installed has a link to the headers beside it. */
static const char *header_folder(Arena *arena)
{
    const char *installed = commands_beside_self(arena, KILN_DATA_DIR "/cuda");
    if (!installed)
        return KILN_DATA_DIR;
    const char *built = commands_beside_self(arena, "cuda/include");
    return access(installed, F_OK) == 0 || access(built, F_OK) != 0 ? installed : built;
}

/* clang's headers that let kernels use <new>, <complex> and the like. For SPIR-V its driver adds them only in CUDA. If
 * clang cannot be run, the compilation will say so. */
static void push_library_wrappers(Arena *arena, Words *command)
{
    Words question = { 0 };
    VEC_PUSH(arena, &question, command->items[0]);
    VEC_PUSH(arena, &question, "-print-resource-dir");
    ProcessResult answer;
    if (process_run(arena, &question, (ProcessInput){ 0 }, &answer) || answer.wait_status)
        return;
    const char *folder = answer.streams[PROCESS_OUTPUT].data;
    VEC_PUSH(arena, command, "-isystem");
    VEC_PUSH(arena, command, arena_printf(arena, "%.*s/include/cuda_wrappers", (int)strcspn(folder, "\n"), folder));
}

Words cuda_command(Arena *arena, const Request *request, const Input *input, const Words *cc1_command, const char *path,
                   bool complete)
{
    const char *folder = header_folder(arena);
    Words command = { 0 };
    VEC_PUSH(arena, &command, cc1_command->items[0]);
    for (size_t i = 0; i < COUNT_OF(driver_arguments); i++)
        VEC_PUSH(arena, &command, driver_arguments[i]);
    VEC_PUSH(arena, &command, arena_printf(arena, "-std=%s", request->cpp_standard ? request->cpp_standard : "c++17"));
    if (input->language != LANGUAGE_HIP)
        VEC_PUSH(arena, &command, "-U__HIPCC__");
    VEC_PUSH(arena, &command, "-isystem");
    VEC_PUSH(arena, &command, folder);
    if (complete)
        push_library_wrappers(arena, &command);
    VEC_PUSH(arena, &command, "-include");
    VEC_PUSH(arena, &command, arena_printf(arena, "%s/kiln/%s.h", folder, complete ? "complete" : "core"));
    /* clang 19 writes no kernel_arg_name for CUDA, so the parameters must keep their own names. */
    bool keeps_names = request_clang_may_precede(request, 20);
    if (keeps_names)
        VEC_PUSH(arena, &command, "-fno-discard-value-names");
    for (uint32_t i = 1; i < cc1_command->count; i++)
        if (!keeps_names || strcmp(cc1_command->items[i], "-discard-value-names") != 0)
            push_for_cc1(arena, &command, cc1_command->items[i]);
    if (request->dependencies.system_headers)
        push_for_cc1(arena, &command, "-sys-header-deps");
    /* The first error is reason enough to try again. */
    if (!complete)
        push_for_cc1(arena, &command, "-Wfatal-errors");
    VEC_PUSH(arena, &command, path);
    return command;
}

static const char *explain_missing_header(Arena *arena, const char *diagnostics)
{
    static const char *const libraries[] = { "cub/",     "cuda/",    "cudnn",   "cufft",    "curand",
                                             "cusolver", "cusparse", "cute/",   "cutlass/", "hipblas",
                                             "hipcub/",  "hipfft",   "hiprand", "mma.h",    "nccl",
                                             "npp",      "nvtx",     "roc",     "thrust/" };
    static const char missing[] = "' file not found";
    const char *end = strstr(diagnostics, missing);
    const char *quote = end ? memrchr(diagnostics, '\'', (size_t)(end - diagnostics)) : NULL;
    for (size_t i = 0; quote && i < COUNT_OF(libraries); i++)
        if (strncmp(quote + 1, libraries[i], strlen(libraries[i])) == 0)
            return arena_printf(arena, "%.*s' belongs to a vendor's library, which kiln does not support%s",
                                (int)(end - diagnostics), diagnostics, end + strlen(missing));
    return diagnostics;
}

/* clang knows none of PTX's register classes but "r", so most PTX never reaches the backend. */
static const char *explain_assembly(Arena *arena, const char *diagnostics)
{
    static const char *const faults[] = { "invalid input constraint '", "invalid output constraint '" };
    Text text = { .arena = arena };
    for (const char *rest = diagnostics; *rest; rest++) {
        for (size_t i = 0; i < COUNT_OF(faults); i++)
            if (strncmp(rest, faults[i], strlen(faults[i])) == 0)
                text_printf(&text, "inline assembly, such as PTX, has no form in SPIR-V: ");
        text_append(&text, rest, 1);
    }
    return text_string(&text);
}

const char *cuda_explain(Arena *arena, const char *diagnostics)
{
    return explain_assembly(arena, explain_missing_header(arena, diagnostics));
}
