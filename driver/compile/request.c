/* The options of `kiln compile`: their table, and what each does to the request. */
#include "config.h"

#include "driver/compile/request.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "driver/compile/names.h"
#include "driver/compile/parameters.h"
#include "driver/quote.h"
#include "driver/words.h"
#include "target/tables.h"

enum { MOST_JOBS = 1024 };

typedef enum OptionId {
    TARGET = 1,
    PROFILE,
    SPIRV_EXT,
    SPIRV_MAX_VERSION,
    OUTPUT,
    EMIT,
    PREPROCESS,
    SYNTAX_ONLY,
    SYMBOL,
    META,
    EMBED_SOURCE,
    NO_VALIDATE,
    NO_SHARING,
    LANGUAGE,
    STANDARD,
    PARAMETER,
    MACRO,
    INCLUDE_FOLDER,
    QUOTE_FOLDER,
    SYSTEM_FOLDER,
    FORCED_INCLUDE,
    PREFIX_MAP,
    OPTIMISE,
    OPTIMISE_NOT,
    DEBUG,
    DEBUG_SOURCE,
    WARNING,
    NO_WARNINGS,
    ERROR_LIMIT,
    GNU_INLINE,
    CREATE_LIBRARY,
    ARGUMENT_INFO,
    RELAXED_MATH,
    ROUNDED_DIVIDE,
    FLUSH_DENORMALS,
    NO_SIGNED_ZEROS,
    CONTRACT,
    FOR_CLANG,
    FOR_DRIVER,
    FOR_VENDOR,
    FOR_CLANG_AND_DRIVER,
    IGNORED,
    DEPEND_ALL,
    DEPEND_USER,
    DEPEND_FILE,
    DEPEND_TARGET,
    DEPEND_QUOTED_TARGET,
    DEPEND_PHONY,
    JOBS,
    VERBOSE,
    QUIET,
    CLANG,
    CLANG_ARGUMENT,
    DUMP_AFTER,
    VERIFY_EACH,
    TIME_PASSES,
    OCLOC_FILE,
    OCLOC_OPTIONS,
    OCLOC_OUTPUT,
    OCLOC_FOLDER,
    OCLOC_NO_SUFFIX,
    OCLOC_SPIRV_ONLY,
    OCLOC_DEVICE,
    OCLOC_LLVM_INPUT,
    OCLOC_SPIRV_INPUT,
    OCLOC_LLVM_TEXT,
    OCLOC_CPP_FILE,
    OCLOC_BITS,
} OptionId;

const Option request_options[] = {
    { TARGET, "--target", "SPEC", "Build a variant for SPEC; may be repeated", .heading = "Targets" },
    { PROFILE, "--profile", "FILE", "Build a variant for each device in a file from 'kiln devices --json'" },
    { SPIRV_EXT, "--spirv-ext", "+A,-B", "Permit or forbid SPIR-V extensions in every target" },
    { SPIRV_MAX_VERSION, "--spirv-max-version", "1.N", "The highest SPIR-V version for every target" },

    { OUTPUT, "-o", "FILE", "Write to FILE; - is standard output", .heading = "Output" },
    { EMIT, "--emit", "KIND", "fatbin (the default), spirv, asm, llvm or c" },
    { PREPROCESS, "-E", NULL, "Only preprocess" },
    { SYNTAX_ONLY, "-fsyntax-only", NULL, "Only have clang check the source of every variant" },
    { SYMBOL, "--symbol", "NAME", "The name of the array under --emit c" },
    { META, "--meta", "KEY=VALUE", "Store this in the bundle" },
    { EMBED_SOURCE, "--embed-source", NULL, "Add the source, for OpenCL drivers that take no SPIR-V" },
    { NO_VALIDATE, "--no-validate", NULL, "Skip validation; the bundle records that" },

    { STANDARD, "-cl-std", "STANDARD", "CL1.2 (the default), CL2.0, CL3.0, CL3.1, CLC++1.0 or CLC++2021",
      .heading = "Language" },
    { STANDARD, "--cl-std", "STANDARD", "The same" },
    { STANDARD, "-std", "STANDARD", "The same; for CUDA and HIP, c++11, c++14, c++17 (the default) or c++20" },
    { STANDARD, "--std", "STANDARD", "The same" },
    { LANGUAGE, "-x", "LANGUAGE", "Take the inputs as cl, clcpp, cuda, hip or ir", OPTION_JOINED_OR_NEXT },
    { MACRO, "-D", "NAME[=VALUE]", "Define a macro", OPTION_JOINED_OR_NEXT },
    { MACRO, "-U", "NAME", "Undefine a macro", OPTION_JOINED_OR_NEXT },
    { PARAMETER, "--parameter", "NAME=VALUE,...",
      "A macro that is set when loading: to any number, or to one of a list" },
    { INCLUDE_FOLDER, "-I", "FOLDER", "Look for includes there", OPTION_JOINED_OR_NEXT },
    { SYSTEM_FOLDER, "-isystem", "FOLDER", "The same, for headers that should not warn", OPTION_JOINED_OR_NEXT },
    { QUOTE_FOLDER, "-iquote", "FOLDER", "The same, only for #include \"...\"", OPTION_JOINED_OR_NEXT },
    { FORCED_INCLUDE, "-include", "FILE", "Include FILE first" },
    { WARNING, "-W", "WARNING", "Switch one of clang's warnings on, or off with -Wno-WARNING", OPTION_JOINED },
    { WARNING, "-Werror", NULL, "Make warnings errors" },
    { NO_WARNINGS, "-w", NULL, "Show no warnings" },
    { ERROR_LIMIT, "-ferror-limit", "N", "Stop clang after N errors; 0 is no limit" },
    { GNU_INLINE, "-fgnu89-inline", NULL, "Give inline the meaning that it has in GNU C89" },

    { OPTIMISE, "-O", "LEVEL", "-O0 optimises least; all other levels are the default", OPTION_JOINED,
      .heading = "Code" },
    { OPTIMISE_NOT, "-cl-opt-disable", NULL, "-O0, for the driver too" },
    { DEBUG, "-g", "", "Add debug information; -gline-tables-only for lines alone", OPTION_JOINED },
    { DEBUG_SOURCE, "-gembed-source", NULL, "-g, with the text of the source files" },
    { PREFIX_MAP, "-ffile-prefix-map", "OLD=NEW", "Rewrite paths in debug information and in __FILE__" },
    { CREATE_LIBRARY, "-create-library", NULL, "Keep exports and imports, for clLinkProgram" },
    { ARGUMENT_INFO, "-cl-kernel-arg-info", NULL, "Let clGetKernelArgInfo answer" },
    { RELAXED_MATH, "-cl-fast-relaxed-math", NULL, "Both of the next two, and define __FAST_RELAXED_MATH__" },
    { RELAXED_MATH, "-cl-unsafe-math-optimizations", NULL, "Trade accuracy for speed" },
    { FOR_CLANG_AND_DRIVER, "-cl-finite-math-only", NULL, "Assume that no value is NaN or infinite" },
    { FOR_CLANG_AND_DRIVER, "-cl-mad-enable", NULL, "Allow a less accurate a * b + c" },
    { NO_SIGNED_ZEROS, "-cl-no-signed-zeros", NULL, "Ignore the sign of zero" },
    { NO_SIGNED_ZEROS, "-cl-no-signed-zeroes", NULL, "The same" },
    { CONTRACT, "-ffp-contract", "MODE", "Fuse a * b + c: off, on (the default) or fast" },
    { FOR_CLANG, "-cl-single-precision-constant", NULL, "Make floating-point literals float" },
    { ROUNDED_DIVIDE, "-cl-fp32-correctly-rounded-divide-sqrt", NULL, "Round / and sqrt correctly" },
    { FOR_CLANG_AND_DRIVER, "-cl-uniform-work-group-size", NULL, "Promise whole work-groups" },
    { FLUSH_DENORMALS, "-cl-denorms-are-zero", NULL, "Let the driver flush denormals to zero" },
    { FOR_DRIVER, "-cl-no-subgroup-ifp", NULL, "Tell the driver that subgroups need no independent progress" },
    { FOR_VENDOR, "-cl-intel-", "OPTION", "Pass an option to Intel's driver, and to no other", OPTION_JOINED },
    { FOR_VENDOR, "-cl-nv-", "OPTION", "The same for NVIDIA's", OPTION_JOINED },
    { FOR_VENDOR, "-cl-amd-", "OPTION", "The same for AMD's", OPTION_JOINED },
    { FOR_VENDOR, "-cl-arm-", "OPTION", "The same for Arm's", OPTION_JOINED },
    { FOR_VENDOR, "-cl-qcom-", "OPTION", "The same for Qualcomm's", OPTION_JOINED },
    { FOR_VENDOR, "-qcom-", "OPTION", "The same", OPTION_JOINED },
    { IGNORED, "-cl-strict-aliasing", NULL, "Accepted, and has no effect" },
    { IGNORED, "-enable-link-options", NULL, "Accepted, and has no effect" },
    { IGNORED, "-c", NULL, "Accepted, and has no effect" },

    { DEPEND_ALL, "-MD", NULL, "Also write a rule for make with the includes of every variant", .heading = "Builds" },
    { DEPEND_USER, "-MMD", NULL, "The same, without clang's own headers" },
    { DEPEND_FILE, "-MF", "FILE", "Write that rule to FILE", OPTION_JOINED_OR_NEXT },
    { DEPEND_TARGET, "-MT", "TARGET", "The rule's target", OPTION_JOINED_OR_NEXT },
    { DEPEND_QUOTED_TARGET, "-MQ", "TARGET", "The same, quoted for make", OPTION_JOINED_OR_NEXT },
    { DEPEND_PHONY, "-MP", NULL, "Add an empty rule for each include" },
    { JOBS, "-j", "N", "Run at most N jobs at once", OPTION_JOINED_OR_NEXT },
    { VERBOSE, "-v", NULL, "Show the commands that are run and the variants that are built" },
    { QUIET, "-q", NULL, "Show no notes and no progress" },
    { CLANG, "--clang", "PROGRAM", "Run this clang" },
    { CLANG_ARGUMENT, "-Xclang", "ARGUMENT", "Pass an argument to clang -cc1" },

    { DUMP_AFTER, "--dump-after", "PASS", "Print kiln's IR after PASS, or after all", .heading = "Looking inside" },
    { VERIFY_EACH, "--verify-each", NULL, "Verify kiln's IR after each pass" },
    { NO_SHARING, "--no-sharing", NULL, "Run clang for each target, even where one run would serve several" },
    { TIME_PASSES, "--time-passes", NULL, "Print the time that each pass takes" },

    { OCLOC_FILE, "-file", "FILE", "The input", .heading = "As ocloc spells them" },
    { OCLOC_OPTIONS, "-options", "\"OPTION...\"", "Build options, in one argument" },
    { OCLOC_OUTPUT, "-output", "NAME", "The output's name, without its extension" },
    { OCLOC_FOLDER, "-out_dir", "FOLDER", "The output's folder, which is created" },
    { OCLOC_NO_SUFFIX, "-output_no_suffix", NULL, "Leave the device's family out of the name" },
    { OCLOC_SPIRV_ONLY, "-spv_only", NULL, "Write one SPIR-V module for OpenCL" },
    { OCLOC_DEVICE, "-device", "NAME", "With -spv_only: the Intel GPU to build for" },
    { OCLOC_LLVM_INPUT, "-llvm_input", NULL, "The input is LLVM IR" },
    { OCLOC_SPIRV_INPUT, "-spirv_input", NULL, "The input is SPIR-V" },
    { OCLOC_LLVM_TEXT, "-llvm_text", NULL, "Write LLVM IR" },
    { OCLOC_CPP_FILE, "-cpp_file", NULL, "Also write the output as an array in C++" },
    { OCLOC_BITS, "-32", NULL, "Give every target 32-bit pointers" },
    { OCLOC_BITS, "-64", NULL, "Give every target 64-bit pointers" },
    { 0 },
};

typedef struct Parser {
    Arena *arena;
    Request *request;
    Words system_folders;
} Parser;

typedef enum Destination { TO_CLANG = 1, TO_RECORD = 2, TO_DRIVER = 4, TO_SOURCE = 8 } Destination;

static Status pass_on(Parser *parser, unsigned destinations, const char *word)
{
    Request *request = parser->request;
    if (destinations & TO_CLANG)
        VEC_PUSH(parser->arena, &request->clang_options, word);
    if (destinations & TO_RECORD)
        VEC_PUSH(parser->arena, &request->recorded_options, word);
    if (destinations & TO_DRIVER)
        VEC_PUSH(parser->arena, &request->driver_options, word);
    if (destinations & (TO_DRIVER | TO_SOURCE))
        VEC_PUSH(parser->arena, &request->source_options, word);
    return STATUS_DONE;
}

/* The index of the use's value among choices, which end with NULL; or -1 after reporting. */
static int choose(Parser *parser, const OptionUse *use, const char *const *choices)
{
    Text listed = { .arena = parser->arena };
    for (int i = 0; choices[i]; i++) {
        if (strcasecmp(choices[i], use->value) == 0)
            return i;
        if (*choices[i])
            text_printf(&listed, "%s%s", listed.length ? ", " : "", choices[i]);
    }
    report_error(STATUS_BAD_USAGE, "'%s' takes one of %s, not '%s'", use->option->name, text_string(&listed),
                 use->value);
    return -1;
}

static Status set_emit(Parser *parser, const OptionUse *use)
{
    static const char *const kinds[] = {
        [EMIT_BUNDLE] = "fatbin", [EMIT_SPIRV] = "spirv", [EMIT_ASSEMBLY] = "asm",
        [EMIT_LLVM] = "llvm",     [EMIT_C] = "c",         NULL,
    };
    int kind = choose(parser, use, kinds);
    if (kind < 0)
        return STATUS_BAD_USAGE;
    parser->request->emit = (Emit)kind;
    return STATUS_DONE;
}

static Status set_language(Parser *parser, const OptionUse *use)
{
    int choice = choose(parser, use, (const char *const[]){ "cl", "clcpp", "cuda", "hip", "ir", NULL });
    if (choice < 0)
        return STATUS_BAD_USAGE;
    parser->request->language = (Language)(LANGUAGE_C + choice);
    return STATUS_DONE;
}

static Status set_standard(Parser *parser, const OptionUse *use)
{
    static const char *const standards[] = { "CL1.0",    "CL1.1",     "CL1.2", "CL2.0", "CL3.0", "CL3.1", "CLC++",
                                             "CLC++1.0", "CLC++2021", "c++11", "c++14", "c++17", "c++20", NULL };
    int choice = choose(parser, use, standards);
    if (choice < 0)
        return STATUS_BAD_USAGE;
    /* 3.1 is 3.0 with fewer features optional, and clang lacks it. */
    const char *standard = strcmp(standards[choice], "CL3.1") == 0 ? "CL3.0" : standards[choice];
    bool is_opencl = *standard == 'C';
    if (!is_opencl && strstr(use->option->name, "cl-std"))
        return report_error(STATUS_BAD_USAGE, "%s is for CUDA and HIP, and goes with -std", standard);
    *(is_opencl ? &parser->request->standard : &parser->request->cpp_standard) = standard;
    return pass_on(parser, TO_RECORD, arena_printf(parser->arena, "%s=%s", is_opencl ? "-cl-std" : "-std", standard));
}

static Status set_optimisation(Parser *parser, const OptionUse *use)
{
    int level = choose(parser, use, (const char *const[]){ "0", "1", "2", "3", "s", "z", "g", "", NULL });
    if (level < 0)
        return STATUS_BAD_USAGE;
    parser->request->backend.optimise = level != 0;
    return pass_on(parser, TO_RECORD, arena_printf(parser->arena, "-O%s", use->value));
}

static Status set_debug(Parser *parser, const OptionUse *use)
{
    int level = choose(parser, use, (const char *const[]){ "0", "1", "line-tables-only", "2", "3", "", NULL });
    if (level < 0)
        return STATUS_BAD_USAGE;
    parser->request->backend.debug_lines = level != 0;
    parser->request->backend.debug_info = level > 2;
    return pass_on(parser, TO_RECORD, arena_printf(parser->arena, "-g%s", use->value));
}

static void add_feature(Parser *parser, char sign, const char *name)
{
    Request *request = parser->request;
    request->added_features = arena_printf(parser->arena, "%s%c%s", request->added_features, sign, name);
}

static Status add_extensions(Parser *parser, const char *list)
{
    for (char *rest = arena_strdup(parser->arena, list); rest;) {
        const char *item = strsep(&rest, ",");
        char sign = *item == '-' ? '-' : '+';
        const char *name = item + (*item == sign);
        if (strcmp(name, "all") == 0) {
            for (const TargetExtension *extension = target_extensions; extension->name; extension++)
                if (!extension->by_name_only || sign == '-')
                    add_feature(parser, sign, extension->name);
        } else if (strncmp(name, "SPV_", 4) == 0) {
            add_feature(parser, sign, name);
        } else {
            return report_error(STATUS_BAD_USAGE, "--spirv-ext takes +SPV_NAME, -SPV_NAME or +all, not '%s'", item);
        }
    }
    return STATUS_DONE;
}

static Status add_metadata(Parser *parser, const char *pair)
{
    const char *equals = strchr(pair, '=');
    if (!equals || equals == pair)
        return report_error(STATUS_BAD_USAGE, "--meta takes KEY=VALUE, not '%s'", pair);
    const char *key = arena_strndup(parser->arena, pair, (size_t)(equals - pair));
    VEC_PUSH(parser->arena, &parser->request->metadata, (WriterMetadata){ key, equals + 1 });
    return STATUS_DONE;
}

static Status set_dump_after(Parser *parser, const char *pass)
{
    Text passes = { .arena = parser->arena };
    parser->request->backend.dump_after = pass;
    for (size_t i = 0; backend_pass_name(i); i++) {
        if (strcmp(backend_pass_name(i), pass) == 0 || strcmp(pass, "all") == 0)
            return STATUS_DONE;
        text_printf(&passes, "%s, ", backend_pass_name(i));
    }
    return report_error(STATUS_BAD_USAGE, "there is no pass '%s'; --dump-after takes %sor all", pass,
                        text_string(&passes));
}

static Status set_jobs(Parser *parser, const char *text)
{
    uint64_t jobs = 0;
    if (!options_number("-j", text, MOST_JOBS, &jobs))
        return STATUS_BAD_USAGE;
    parser->request->jobs = (unsigned)jobs;
    return STATUS_DONE;
}

static Status set_bits(Request *request, const char *bits)
{
    if (request->bits && strcmp(request->bits, bits) != 0)
        return report_error(STATUS_BAD_USAGE, "-32 and -64 exclude each other");
    request->bits = bits;
    return STATUS_DONE;
}

static Status add_path(Parser *parser, const OptionUse *use, Words *paths)
{
    VEC_PUSH(parser->arena, paths, use->value);
    pass_on(parser, TO_CLANG, use->option->name);
    return pass_on(parser, TO_CLANG, use->value);
}

/* The options that reach clang, the driver or the record. */
static Status apply_build_option(Parser *parser, const OptionUse *use, const char *word)
{
    Arena *arena = parser->arena;
    Request *request = parser->request;
    switch (use->option->id) {
    case MACRO:
        if (!*use->value)
            return report_error(STATUS_BAD_USAGE, "'%s' needs the name of a macro", word);
        VEC_PUSH(arena, &request->macros, word);
        return pass_on(parser, TO_CLANG | TO_RECORD, word);
    case INCLUDE_FOLDER:
        return add_path(parser, use, &request->include_folders);
    case QUOTE_FOLDER:
        return add_path(parser, use, &request->quote_folders);
    case SYSTEM_FOLDER:
        return add_path(parser, use, &parser->system_folders);
    case FORCED_INCLUDE:
        return add_path(parser, use, &request->forced_includes);
    case PREFIX_MAP:
        pass_on(parser, TO_CLANG, arena_printf(arena, "-fdebug-prefix-map=%s", use->value));
        return pass_on(parser, TO_CLANG, arena_printf(arena, "-fmacro-prefix-map=%s", use->value));
    case NO_WARNINGS:
        request->no_warnings = true;
        return pass_on(parser, TO_CLANG, word);
    case WARNING:
        return pass_on(parser, TO_CLANG, word);
    case CLANG_ARGUMENT:
        VEC_PUSH(arena, &request->raw_clang_options, use->value);
        return pass_on(parser, TO_CLANG, use->value);
    case CONTRACT:
        request->no_contraction = strcmp(use->value, "off") == 0;
        return pass_on(parser, TO_CLANG | TO_RECORD, arena_printf(arena, "-ffp-contract=%s", use->value));
    case OPTIMISE_NOT:
        request->backend.optimise = false;
        return pass_on(parser, TO_RECORD | TO_DRIVER, word);
    case CREATE_LIBRARY:
        request->backend.create_library = true;
        return pass_on(parser, TO_RECORD, word);
    case ARGUMENT_INFO:
        request->backend.kernel_arg_info = true;
        return pass_on(parser, TO_RECORD | TO_DRIVER, word);
    case RELAXED_MATH:
        request->backend.relaxed_math = true;
        return pass_on(parser, TO_CLANG | TO_RECORD | TO_DRIVER, word);
    case ROUNDED_DIVIDE:
        request->backend.rounded_divide = true;
        return pass_on(parser, TO_CLANG | TO_RECORD | TO_DRIVER, word);
    case FLUSH_DENORMALS:
        request->backend.flush_denormals = true;
        return pass_on(parser, TO_RECORD | TO_DRIVER, word);
    case NO_SIGNED_ZEROS:
        return pass_on(parser, TO_CLANG | TO_RECORD | TO_DRIVER, "-cl-no-signed-zeros");
    case FOR_CLANG:
        return pass_on(parser, TO_CLANG | TO_RECORD | TO_SOURCE, word);
    case GNU_INLINE:
        return pass_on(parser, TO_CLANG | TO_RECORD, word);
    case FOR_VENDOR:
        /* The loader finds the end of such an option at the next space. */
        if (strcmp(quote_shell(arena, word), word) != 0)
            return report_error(STATUS_BAD_USAGE, "a vendor's option must be one plain word, which '%s' is not", word);
        return pass_on(parser, TO_RECORD | TO_DRIVER, word);
    case FOR_DRIVER:
        return pass_on(parser, TO_RECORD | TO_DRIVER, word);
    case FOR_CLANG_AND_DRIVER:
        return pass_on(parser, TO_CLANG | TO_RECORD | TO_DRIVER, word);
    default:
        return STATUS_DONE; /* read_settings has the rest */
    }
}

static Status apply_option(Parser *parser, const OptionUse *use)
{
    Arena *arena = parser->arena;
    Request *request = parser->request;
    const char *name = use->option->name, *value = use->value;
    switch (use->option->id) {
    case TARGET:
        VEC_PUSH(arena, &request->specs, value);
        return STATUS_DONE;
    case PROFILE:
        VEC_PUSH(arena, &request->profiles, value);
        return STATUS_DONE;
    case OCLOC_FILE:
        VEC_PUSH(arena, &request->inputs, (Input){ .path = value });
        return STATUS_DONE;
    case DEPEND_TARGET:
    case DEPEND_QUOTED_TARGET:
        VEC_PUSH(arena, &request->dependencies.targets,
                 use->option->id == DEPEND_TARGET ? value : quote_make(arena, value));
        return STATUS_DONE;
    case SPIRV_EXT:
        return add_extensions(parser, value);
    case PARAMETER:
        return parameter_option_add(arena, request, value);
    case EMIT:
        return set_emit(parser, use);
    case META:
        return add_metadata(parser, value);
    case LANGUAGE:
        return set_language(parser, use);
    case STANDARD:
        return set_standard(parser, use);
    case ERROR_LIMIT:
        request->error_limit = value;
        return options_number(name, value, INT32_MAX, &(uint64_t){ 0 }) ? STATUS_DONE : STATUS_BAD_USAGE;
    case OPTIMISE:
        return set_optimisation(parser, use);
    case DEBUG_SOURCE:
        request->backend.debug_lines = request->backend.debug_info = request->backend.debug_source = true;
        return pass_on(parser, TO_RECORD, "-gembed-source");
    case DEBUG:
        return set_debug(parser, use);
    case JOBS:
        return set_jobs(parser, value);
    case DUMP_AFTER:
        return set_dump_after(parser, value);
    case OCLOC_BITS:
        return set_bits(request, name + 1);
    default:
        return apply_build_option(parser, use, value ? arena_printf(arena, "%s%s", name, value) : name);
    }
}

static const char *environment_value(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

const char *request_default_clang(void)
{
    const char *clang = environment_value("KILN_CLANG");
    return clang ? clang : KILN_CLANG;
}

bool request_clang_may_precede(const Request *request, unsigned major_version)
{
    return strcmp(request->clang, KILN_CLANG) != 0 || KILN_CLANG_MAJOR < major_version;
}

/* The options of which only presence, or the last value, counts. */
static void read_settings(const CommandLine *line, Request *request)
{
    const char *verify = environment_value("KILN_VERIFY_EACH");
    request->clang = options_has(line, CLANG) ? options_value(line, CLANG) : request_default_clang();
    request->backend.verify_each = options_has(line, VERIFY_EACH) || (verify && strcmp(verify, "0") != 0);
    request->backend.time_passes = options_has(line, TIME_PASSES);
    request->max_spirv = options_value(line, SPIRV_MAX_VERSION);
    request->output = options_value(line, OUTPUT);
    request->symbol = options_value(line, SYMBOL);
    request->embed_source = options_has(line, EMBED_SOURCE);
    request->syntax_only = options_has(line, SYNTAX_ONLY);
    request->no_validate = options_has(line, NO_VALIDATE);
    request->no_sharing = options_has(line, NO_SHARING);
    request->verbose = options_has(line, VERBOSE);
    request->quiet = options_has(line, QUIET);

    request->dependencies.path = options_value(line, DEPEND_FILE);
    request->dependencies.system_headers = options_has(line, DEPEND_ALL);
    request->dependencies.phony_targets = options_has(line, DEPEND_PHONY);
    request->dependencies.wanted =
        options_has(line, DEPEND_ALL) || options_has(line, DEPEND_USER) || request->dependencies.path;

    OclocOptions *ocloc = &request->ocloc;
    ocloc->device = options_value(line, OCLOC_DEVICE);
    ocloc->base_name = options_value(line, OCLOC_OUTPUT);
    ocloc->folder = options_value(line, OCLOC_FOLDER);
    ocloc->spirv_only = options_has(line, OCLOC_SPIRV_ONLY);
    ocloc->no_suffix = options_has(line, OCLOC_NO_SUFFIX);
    ocloc->cpp_file = options_has(line, OCLOC_CPP_FILE);
    ocloc->used = ocloc->device || ocloc->base_name || ocloc->folder || ocloc->spirv_only || ocloc->cpp_file ||
                  options_has(line, OCLOC_LLVM_TEXT);
    if (options_has(line, OCLOC_LLVM_INPUT))
        request->language = LANGUAGE_IR;
    if (options_has(line, OCLOC_SPIRV_INPUT))
        request->language = LANGUAGE_SPIRV;

    if (ocloc->spirv_only)
        request->emit = EMIT_SPIRV;
    if (options_has(line, OCLOC_LLVM_TEXT))
        request->emit = EMIT_LLVM;
    if (options_has(line, PREPROCESS))
        request->emit = EMIT_PREPROCESSED;
}

/* Puts what each -options holds in its place. */
static Status flatten(Arena *arena, const CommandLine *line, CommandLine *flat)
{
    VEC_EACH(i, &line->operands)
        VEC_PUSH(arena, &flat->operands, line->operands.items[i]);
    VEC_EACH(i, &line->uses) {
        const OptionUse *use = &line->uses.items[i];
        Words words = { 0 };
        if (use->option->id != OCLOC_OPTIONS)
            VEC_PUSH(arena, &flat->uses, *use);
        else if (!words_split(arena, use->value, &words))
            return report_error(STATUS_BAD_USAGE, "a quotation is left open in -options");
        else if (!options_parse(arena, request_options, &words, flat))
            return STATUS_BAD_USAGE;
    }
    if (options_has(flat, OCLOC_OPTIONS))
        return report_error(STATUS_BAD_USAGE, "-options cannot hold another -options");
    return STATUS_DONE;
}

/* How many -Xclang, from this one on, spell an option of the preprocessor that kiln has too. */
static uint32_t own_option_length(const CommandLine *line, uint32_t first)
{
    const OptionUse *use = &line->uses.items[first];
    bool has_next = first + 1 < line->uses.count && use[1].option->id == CLANG_ARGUMENT;
    for (const Option *option = request_options; use->option->id == CLANG_ARGUMENT && option->name; option++) {
        if (option->id < MACRO || option->id > FORCED_INCLUDE)
            continue;
        if (strcmp(use->value, option->name) == 0)
            return has_next ? 2 : 0;
        if (!option->name[2] && strncmp(use->value, option->name, 2) == 0)
            return 1;
    }
    return 0;
}

/* Takes -Xclang -DN=1 as -DN=1, and so on, so that the bundle's record and embedded source have them. */
static Status unwrap_clang_arguments(Arena *arena, CommandLine *line)
{
    CommandLine plain = { .operands = line->operands };
    for (uint32_t i = 0; i < line->uses.count;) {
        Words words = { 0 };
        for (uint32_t left = own_option_length(line, i); left; left--, i++)
            VEC_PUSH(arena, &words, line->uses.items[i].value);
        if (!words.count) {
            VEC_PUSH(arena, &plain.uses, line->uses.items[i]);
            i++;
        } else if (!options_parse(arena, request_options, &words, &plain)) {
            return STATUS_BAD_USAGE;
        }
    }
    *line = plain;
    return STATUS_DONE;
}

Status request_parse(Arena *arena, const CommandLine *line, Request *request)
{
    *request = (Request){ .response_files = line->response_files, .added_features = "", .backend.optimise = true };
    Parser parser = { .arena = arena, .request = request };
    CommandLine flat = { 0 };
    Status status = flatten(arena, line, &flat);
    if (!status)
        status = unwrap_clang_arguments(arena, &flat);
    for (uint32_t i = 0; !status && i < flat.uses.count; i++)
        status = apply_option(&parser, &flat.uses.items[i]);
    if (status)
        return status;
    read_settings(&flat, request);
    VEC_EACH(i, &parser.system_folders)
        VEC_PUSH(arena, &request->include_folders, parser.system_folders.items[i]);
    VEC_EACH(i, &flat.operands)
        VEC_PUSH(arena, &request->inputs, (Input){ .path = flat.operands.items[i] });
    status = names_settle(arena, request);
    return status ? status : parameter_options_settle(arena, request);
}

bool request_has_source(const Request *request)
{
    VEC_EACH(i, &request->inputs)
        if (input_is_source(&request->inputs.items[i]))
            return true;
    return false;
}
