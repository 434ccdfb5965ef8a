/* Runs clang on one source for one target. It calls -cc1 directly, and asks for the cheapest IR that keeps the meaning.
 * Vulkan targets get the same triple as OpenCL's, so that every variant has one data layout. */
#include "driver/compile/frontend.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>

#include "driver/compile/bitcode.h"
#include "driver/compile/cuda.h"
#include "driver/compile/declarations.h"
#include "driver/compile/depfile.h"
#include "driver/compile/names.h"
#include "driver/compile/process.h"
#include "driver/quote.h"
#include "driver/words.h"

/* OpenCL C 1.x has no feature macros; 2.0 and C++ for OpenCL 1.0 have fixed ones; later languages have a choice. */
typedef enum Era { ERA_1, ERA_2, ERA_3 } Era;

enum { VULKAN_OPENCL_VERSION = 300, FIRST_MODERN_VERSION = 20 };

static const char *const common_arguments[] = {
    "-fno-threadsafe-statics", "-disable-free",
    /* Below -O2 clang drops the bodies of inline functions, or marks functions and loops as not to be optimised. */
    "-O2", "-disable-llvm-passes", "-disable-llvm-verifier",
    /* Neither our passes nor SPIR-V have a use for these. */
    "-disable-lifetime-markers", "-relaxed-aliasing", "-discard-value-names", "-fno-ident",
    /* The bundle names every argument. */
    "-cl-kernel-arg-info", "-dependency-file", PROCESS_EXTRA_OUTPUT_PATH, "-MT", "-", "-o", "-", NULL
};

static const char *const opencl_arguments[] = {
    "-cc1", "-fdeclare-opencl-builtins", "-nostdsysteminc", "-fgnuc-version=4.2.1", "-sys-header-deps",
    /* The drivers' own compilers only warn of this, and existing kernels count on that. */
    "-Wno-error=incompatible-pointer-types",
    /* Their pragmas work, but a source that can do without them should: few of their uses can run anywhere. */
    "-U__cl_clang_function_pointers", "-U__cl_clang_variadic_functions", NULL
};

/* They only lift restrictions of the language, and so depend on no device. */
static const char clang_extensions[] =
    "+__cl_clang_bitfields,+__cl_clang_function_pointers,+__cl_clang_non_portable_kernel_param_types,"
    "+__cl_clang_variadic_functions,+cl_clang_storage_class_specifiers";

static const char *const goal_arguments[][6] = {
    [FRONTEND_BITCODE] = { "-emit-llvm-bc" },
    [FRONTEND_BITCODE_WITH_LINES] = { "-emit-llvm-bc", "-debug-info-kind=line-tables-only",
                                      "-fdebug-compilation-dir=." },
    [FRONTEND_TEXT_WITH_LINES] = { "-emit-llvm", "-debug-info-kind=line-tables-only", "-fdebug-compilation-dir=." },
    [FRONTEND_PREPROCESSED] = { "-E" },
    [FRONTEND_INCLUDE_DIRECTIVES] = { "-E", "-dI" },
    [FRONTEND_TYPES] = { "-emit-llvm", "-debug-info-kind=standalone" },
    [FRONTEND_CHECK] = { "-fsyntax-only" },
    [FRONTEND_PROBE] = { "-E", "-dD", "-fno-caret-diagnostics", "-fdiagnostics-show-category", "name" },
};

const char *frontend_standard(const Request *request, const Input *input)
{
    if (input_is_cuda(input))
        return input->language == LANGUAGE_HIP ? "HIP" : "CUDA";
    if (request->standard)
        return request->standard;
    /* clBuildProgram's default is the highest 1.x that the device has. */
    return input->language == LANGUAGE_CPP ? "CLC++1.0" : "CL1.2";
}

static Era era_of(const char *standard)
{
    if (strncmp(standard, "CL1", 3) == 0)
        return ERA_1;
    return strcmp(standard, "CL3.0") == 0 || strcmp(standard, "CLC++2021") == 0 ? ERA_3 : ERA_2;
}

static bool is_fixed_in(Era era, const Feature *feature)
{
    return era == ERA_2 && feature->kind == FEATURE_LANGUAGE && feature_is_mandatory(feature, FIRST_MODERN_VERSION);
}

static bool exists_in(Era era, const Feature *feature)
{
    return feature->api == KILN_OPENCL &&
           (feature->kind == FEATURE_EXTENSION || (feature->kind == FEATURE_LANGUAGE && era != ERA_1));
}

bool frontend_depends_on(const Request *request, const Feature *feature)
{
    VEC_EACH(i, &request->inputs) {
        const Input *input = &request->inputs.items[i];
        Era era = era_of(frontend_standard(request, input));
        if (input_is_cuda(input) && feature == FEATURE(cl_khr_fp64))
            return true;
        if (input_is_opencl(input) && ((exists_in(era, feature) && !is_fixed_in(era, feature)) || feature->other_macro))
            return true;
    }
    return false;
}

unsigned frontend_opencl_version(const Target *target)
{
    return target->api == TARGET_VULKAN ? VULKAN_OPENCL_VERSION : 10 * target->api_version;
}

static void push_all(Arena *arena, Words *command, const char *const *words)
{
    for (; *words; words++)
        VEC_PUSH(arena, command, *words);
}

/* -cl-ext governs the language, but defines macros only for the features that this clang has heard of. */
static void push_features(Arena *arena, Words *command, const Target *target, Era era)
{
    Text extensions = { .arena = arena };
    text_printf(&extensions, "-cl-ext=-all,%s", clang_extensions);
    for (size_t row = 0; row < FEATURE_COUNT; row++) {
        const Feature *feature = &feature_table[row];
        bool on = target->grants[row] || is_fixed_in(era, feature);
        if (on && exists_in(era, feature)) {
            text_printf(&extensions, ",+%s", feature->name);
            VEC_PUSH(arena, command, arena_printf(arena, "-D%s=1", feature->name));
        }
        if (!on && feature->other_macro)
            VEC_PUSH(arena, command, arena_printf(arena, "-U%s", feature->other_macro));
    }
    VEC_PUSH(arena, command, text_string(&extensions));
    VEC_PUSH(arena, command, arena_printf(arena, "-D__OPENCL_VERSION__=%u", frontend_opencl_version(target)));
}

/* What comes before the source. */
typedef struct Prelude {
    bool all_declarations; /* clang's opencl-c.h */
    const char *text;      /* kiln's own, or NULL */
    /* Unless NULL, the user's options about warnings give way to these. */
    const char *const *warnings;
    bool narrows_literals;
    bool includes_headers; /* the text does, so clang is not asked to */
} Prelude;

/* Before clang 22, opencl-c-base.h defines the macros of many features whatever -cl-ext says. So the prelude includes
 * it, and then puts each feature's macro back as the command line left it. */
static Prelude guard_feature_macros(Arena *arena, Prelude prelude)
{
    Text text = { .arena = arena }, restore = { .arena = arena };
    for (size_t row = 0; row < FEATURE_COUNT; row++) {
        if (!exists_in(ERA_3, &feature_table[row]))
            continue;
        text_printf(&text, "#pragma push_macro(\"%s\")\n", feature_table[row].name);
        text_printf(&restore, "#pragma pop_macro(\"%s\")\n", feature_table[row].name);
    }
    text_printf(&text, "#include <opencl-c-base.h>\n%s%s%s", text_string(&restore),
                prelude.all_declarations ? "#include <opencl-c.h>\n" : "", prelude.text ? prelude.text : "");
    prelude.text = text_string(&text);
    prelude.includes_headers = true;
    return prelude;
}

static Prelude usual_prelude(const Request *request, const Input *input)
{
    if (input_is_cuda(input))
        return (Prelude){ 0 };
    return (Prelude){ .text = era_of(frontend_standard(request, input)) == ERA_1 ? NULL : declarations_null_handles };
}

static void push_options(Arena *arena, Words *command, const Request *request, const Target *target, Prelude prelude)
{
    VEC_EACH(i, &request->clang_options) {
        const char *option = request->clang_options.items[i];
        bool silences = strcmp(option, "-w") == 0;
        if (prelude.warnings && (silences || strncmp(option, "-W", 2) == 0))
            continue;
        VEC_PUSH(arena, command, silences && target->extension_given ? "-Wno-everything" : option);
    }
    if (prelude.warnings)
        push_all(arena, command, prelude.warnings);
    /* A vendor's attribute may be all that makes its branch right. */
    if (target->extension_given)
        push_all(arena, command, (const char *const[]){ "-Werror=unknown-attributes", "-Wno-ignored-pragmas", NULL });
    if (prelude.narrows_literals)
        VEC_PUSH(arena, command, "-cl-single-precision-constant");
}

static void push_opencl_arguments(Arena *arena, Words *command, const char *standard, const Target *target,
                                  Prelude prelude)
{
    push_all(arena, command, opencl_arguments);
    VEC_PUSH(arena, command, "-triple");
    VEC_PUSH(arena, command, target->pointer_bits == 32 ? "spir-unknown-unknown" : "spir64-unknown-unknown");
    VEC_PUSH(arena, command, arena_printf(arena, "-cl-std=%s", standard));
    push_features(arena, command, target, era_of(standard));
    if (!prelude.includes_headers)
        VEC_PUSH(arena, command, "-finclude-default-header");
    if (prelude.all_declarations && !prelude.includes_headers)
        push_all(arena, command, (const char *const[]){ "-include", "opencl-c.h", NULL });
}

static Words make_command(Arena *arena, const Request *request, const Target *target, const Input *input,
                          FrontendGoal goal, Prelude prelude)
{
    Words command = { 0 };
    VEC_PUSH(arena, &command, request->clang);
    if (input_is_opencl(input))
        push_opencl_arguments(arena, &command, frontend_standard(request, input), target, prelude);
    if (prelude.text)
        push_all(arena, &command, (const char *const[]){ "-include", PROCESS_EXTRA_INPUT_PATH, NULL });
    push_all(arena, &command, common_arguments);
    push_all(arena, &command, goal_arguments[goal]);
    if (goal == FRONTEND_BITCODE_WITH_LINES && request->backend.debug_info) {
        VEC_PUSH(arena, &command, "-debug-info-kind=standalone");
        if (request->backend.debug_source)
            VEC_PUSH(arena, &command, "-gembed-source");
    }
    VEC_PUSH(arena, &command, "-ferror-limit");
    VEC_PUSH(arena, &command, request->error_limit && goal != FRONTEND_PROBE ? request->error_limit : "19");
    if (!request->backend.optimise)
        VEC_PUSH(arena, &command, "-U__OPTIMIZE__");
    if (report_in_colour() && goal != FRONTEND_PROBE)
        VEC_PUSH(arena, &command, "-fcolor-diagnostics");
    /* OpenCL C does so by itself. */
    prelude.narrows_literals |= input_is_cuda(input) && !target_has_feature(target, FEATURE(cl_khr_fp64));
    push_options(arena, &command, request, target, prelude);
    VEC_EACH(i, &target->defines)
        VEC_PUSH(arena, &command, arena_printf(arena, "-D%s", target->defines.items[i]));

    const char *path = input->is_stream ? "-" : input->path;
    /* clang would take such a name for an option, or for a response file. */
    if (!input->is_stream && (*path == '-' || *path == '@'))
        path = arena_printf(arena, "./%s", path);
    if (input_is_cuda(input))
        return cuda_command(arena, request, input, &command, path, prelude.all_declarations);
    push_all(arena, &command,
             (const char *const[]){ "-main-file-name", names_file_part(path), "-x",
                                    input->language == LANGUAGE_CPP ? "clcpp" : "cl", path, NULL });
    return command;
}

static bool is_own_header(const char *file)
{
    const char *name = names_file_part(file);
    return strstr(file, "/clang/") && (strcmp(name, "opencl-c-base.h") == 0 || strcmp(name, "opencl-c.h") == 0);
}

bool frontend_is_users_file(const char *file)
{
    return !is_own_header(file) && strcmp(file, PROCESS_EXTRA_INPUT_PATH) != 0 && strcmp(file, "<built-in>") != 0 &&
           strcmp(file, "<command line>") != 0;
}

static void sort_includes(Arena *arena, const Input *input, const char *rule, FrontendResult *result)
{
    Words files = { 0 };
    depfile_parse(arena, rule, &files);
    /* The first is the source itself. */
    for (uint32_t i = input->is_stream ? 0 : 1; i < files.count; i++) {
        const char *file = files.items[i];
        if (strcmp(file, PROCESS_EXTRA_INPUT_PATH) == 0 || strcmp(file, "-") == 0)
            continue;
        VEC_PUSH(arena, is_own_header(file) ? &result->own_headers : &result->includes, file);
    }
}

static const char *find_failure(Arena *arena, const Request *request, const Input *input, FrontendGoal goal, int error,
                                const ProcessResult *process)
{
    const char *clang = request->clang;
    Bytes output = process->streams[PROCESS_OUTPUT];
    if (error == EFBIG)
        return arena_printf(arena, "what %s makes of '%s' is past the limit of %zu MiB", clang, input->path,
                            FILE_SIZE_LIMIT >> 20);
    if (error)
        return arena_printf(arena, "cannot run %s: %s; --clang or KILN_CLANG names another", clang, strerror(error));
    if (WIFSIGNALED(process->wait_status))
        return arena_printf(arena, "%s crashed on '%s': %s", clang, input->path,
                            strsignal(WTERMSIG(process->wait_status)));
    int status = WEXITSTATUS(process->wait_status);
    if (status > 1 || (status && !strstr(process->streams[PROCESS_ERRORS].data, "error: ")))
        return arena_printf(arena, "%s ended with status %d on '%s'", clang, status, input->path);
    if (status || (goal != FRONTEND_BITCODE && goal != FRONTEND_BITCODE_WITH_LINES))
        return NULL;
    if (!bitcode_has_magic(output))
        return arena_printf(arena, "%s wrote no bitcode for '%s'", clang, input->path);
    if (bitcode_producer_version(output) > backend_llvm_major_version())
        return arena_printf(arena, "%s writes bitcode of LLVM %u, which is too new for kiln's LLVM %u", clang,
                            bitcode_producer_version(output), backend_llvm_major_version());
    return NULL;
}

static FrontendResult run_clang(Arena *arena, const Request *request, const Target *target, const Input *input,
                                FrontendGoal goal, Prelude prelude)
{
    if (request->parameter_prelude)
        prelude.text = arena_printf(arena, "%s%s", prelude.text ? prelude.text : "", request->parameter_prelude);
    if (input_is_opencl(input) && request_clang_may_precede(request, 22))
        prelude = guard_feature_macros(arena, prelude);
    Words command = make_command(arena, request, target, input, goal, prelude);
    if (request->verbose)
        (void)fputs(arena_printf(arena, "%s\n", quote_line(arena, words_join(arena, &command))), stderr);
    const char *text = prelude.text;
    Bytes declarations = { text, text ? strlen(text) : 0 };
    ProcessInput feed = { input->is_stream ? &input->content : NULL, text ? &declarations : NULL };
    ProcessResult process = { .streams = { { "" }, { "" }, { "" } } };
    int error = process_run(arena, &command, feed, &process);
    FrontendResult result = {
        .failure = find_failure(arena, request, input, goal, error, &process),
        .output = process.streams[PROCESS_OUTPUT],
        .diagnostics = process.streams[PROCESS_ERRORS].data,
    };
    if (input_is_cuda(input))
        result.diagnostics = cuda_explain(arena, result.diagnostics);
    result.ok = !result.failure && process.wait_status == 0;
    sort_includes(arena, input, process.streams[PROCESS_EXTRA].data, &result);
    return result;
}

/* Parsing every declaration takes several times as long as most sources do, so only those that need it pay. */
static FrontendResult run_with_declarations(Arena *arena, const Request *request, const Target *target,
                                            const Input *input, FrontendGoal goal, Prelude prelude)
{
    FrontendResult result = run_clang(arena, request, target, input, goal, prelude);
    if (result.ok || result.failure || prelude.all_declarations ||
        (input_is_opencl(input) && !declarations_might_help(result.diagnostics)))
        return result;
    prelude.all_declarations = true;
    prelude.text = input_is_opencl(input) ? declarations_text : NULL;
    return run_clang(arena, request, target, input, goal, prelude);
}

FrontendResult frontend_run(Arena *arena, const Request *request, const Target *target, const Input *input,
                            FrontendGoal goal)
{
    return run_with_declarations(arena, request, target, input, goal, usual_prelude(request, input));
}

FrontendResult frontend_probe(Arena *arena, const Request *request, const Target *target, const Input *input,
                              const char *prelude)
{
    static const char *const warnings[] = { "-Wno-everything", "-Wdeprecated-pragma", "-W#warnings", "-Wsystem-headers",
                                            NULL };
    return run_clang(arena, request, target, input, FRONTEND_PROBE, (Prelude){ .text = prelude, .warnings = warnings });
}

/* clang declares a builtin on demand only while its macro is defined, so all are declared before the macros go. The
 * source may supply macros that the features bring, such as M_PI. */
static const char *hide_macros(Arena *arena, const Target *target, const Target *richer, Era era)
{
    Text text = { .arena = arena };
    text_printf(&text, "%s#pragma clang diagnostic ignored \"-Wmacro-redefined\"\n", declarations_text);
    for (size_t row = 0; row < FEATURE_COUNT; row++) {
        const Feature *feature = &feature_table[row];
        if (target->grants[row] || !richer->grants[row] || is_fixed_in(era, feature))
            continue;
        if (feature->kind == FEATURE_EXTENSION && exists_in(era, feature))
            text_printf(&text, "#pragma OPENCL EXTENSION %s : enable\n", feature->name);
        text_printf(&text, "#undef %s\n", feature->name);
        if (feature->other_macro)
            text_printf(&text, "#undef %s\n", feature->other_macro);
    }
    return text_string(&text);
}

FrontendResult frontend_run_leniently(Arena *arena, const Request *request, const Target *target, Leniency leniency,
                                      const Input *input, FrontendGoal goal)
{
    static const char *const no_warnings[] = { "-Wno-everything", NULL };
    Target richer = *target;
    richer.grants = arena_copy(arena, target->grants, FEATURE_COUNT);
    for (size_t row = 0; leniency.lender && row < FEATURE_COUNT; row++)
        richer.grants[row] = richer.grants[row] ? richer.grants[row] : leniency.lender->grants[row];
    Prelude prelude = usual_prelude(request, input);
    prelude.warnings = leniency.ignores_warnings ? no_warnings : NULL;
    prelude.narrows_literals =
        target_has_feature(&richer, FEATURE(cl_khr_fp64)) && !target_has_feature(target, FEATURE(cl_khr_fp64));
    prelude.all_declarations = leniency.hides_macros;
    if (leniency.hides_macros && input_is_opencl(input))
        prelude.text = hide_macros(arena, target, &richer, era_of(frontend_standard(request, input)));
    return run_with_declarations(arena, request, &richer, input, goal, prelude);
}
