/* What the command line of `kiln compile` asks for. */
#ifndef KILN_COMPILE_REQUEST_H
#define KILN_COMPILE_REQUEST_H

#include "backend/backend.h"
#include "driver/file.h"
#include "driver/options.h"
#include "driver/report.h"
#include "driver/variants.h"

typedef enum Language {
    LANGUAGE_UNKNOWN,
    LANGUAGE_C,
    LANGUAGE_CPP,
    LANGUAGE_CUDA,
    LANGUAGE_HIP,
    LANGUAGE_IR,
    LANGUAGE_SPIRV
} Language;

typedef enum Emit { EMIT_BUNDLE, EMIT_SPIRV, EMIT_ASSEMBLY, EMIT_LLVM, EMIT_C, EMIT_PREPROCESSED } Emit;

typedef struct Input {
    const char *path;
    Language language;
    Bytes content;
    bool is_stream; /* it cannot be opened again, so clang is handed the content */
} Input;

typedef struct DependencyOptions {
    bool wanted;
    bool system_headers; /* -MD rather than -MMD */
    bool phony_targets;
    const char *path;
    Words targets; /* quoted for make */
} DependencyOptions;

typedef struct OclocOptions {
    bool used;
    const char *device, *base_name, *folder;
    bool spirv_only, no_suffix, cpp_file;
} OclocOptions;

typedef struct Request {
    Vec(Input) inputs;
    Words response_files;
    Language language; /* of all inputs, if the command line says */

    Words specs;
    Words profiles;
    const char *added_features; /* for each spec: "+SPV_A-SPV_B" */
    const char *max_spirv;      /* for each spec, or NULL */
    const char *bits;           /* for each spec, or NULL */

    const char *clang;
    const char *cpp_standard; /* -std, or NULL */
    const char *error_limit;  /* -ferror-limit, or NULL */

    const char *standard;    /* -cl-std, or NULL */
    Words clang_options;     /* the user's, as -cc1 spells them */
    Words raw_clang_options; /* -Xclang, whose effects kiln cannot know */
    Words macros;            /* of those, each -DNAME=VALUE and -UNAME */
    Words include_folders;   /* -I, then -isystem */
    Words quote_folders;     /* -iquote */
    Words forced_includes;   /* -include */
    Words recorded_options;  /* for the bundle: all that shapes the code, but no paths */
    Words driver_options;    /* for clBuildProgram */
    Words source_options;    /* the same, when it builds embedded source */
    BackendOptions backend;
    ParameterList parameters;      /* with their defaults, which are among the macros too */
    const char *parameter_prelude; /* defines those that are specialization constants; NULL if there are none */

    Emit emit;
    const char *output;
    const char *c_output; /* where to write the output as C source, or NULL */
    const char *symbol;
    Vec(WriterMetadata) metadata;
    DependencyOptions dependencies;
    OclocOptions ocloc;

    unsigned jobs; /* 0 leaves it to make or the machine */
    bool embed_source, no_contraction, no_validate, no_sharing, syntax_only, verbose, quiet, no_warnings;
} Request;

extern const Option request_options[];

/* Also reads the inputs and settles the names of the outputs. Failures are reported. */
Status request_parse(Arena *arena, const CommandLine *line, Request *request);

static inline bool input_is_cuda(const Input *input)
{
    return input->language == LANGUAGE_CUDA || input->language == LANGUAGE_HIP;
}

static inline bool input_is_opencl(const Input *input)
{
    return input->language == LANGUAGE_C || input->language == LANGUAGE_CPP;
}

static inline bool input_is_source(const Input *input)
{
    return input_is_opencl(input) || input_is_cuda(input);
}

static inline bool request_makes_bundle(const Request *request)
{
    return request->emit == EMIT_BUNDLE || request->emit == EMIT_C;
}

bool request_has_source(const Request *request);
const char *request_default_clang(void);
/* Only the version of the clang that configure found is known. */
bool request_clang_may_precede(const Request *request, unsigned major_version);

#endif
