/* The files of a compilation: what each input is, and what the outputs are called. */
#include "driver/compile/names.h"

#include <ctype.h>
#include <spirv/unified1/spirv.h>
#include <string.h>
#include <unistd.h>

#include "driver/compile/bitcode.h"
#include "driver/compile/c_types.h"
#include "driver/compile/ocloc.h"

enum { MOST_INPUTS = 4096, BINARY_PROBE = 1024 };

static const char *const extensions[] = {
    [EMIT_BUNDLE] = ".kfb", [EMIT_SPIRV] = ".spv", [EMIT_ASSEMBLY] = ".spvasm",
    [EMIT_LLVM] = ".ll",    [EMIT_C] = "_kfb.c",   [EMIT_PREPROCESSED] = ".i",
};

const char *names_file_part(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static const char *extension_of(const char *path)
{
    const char *file = names_file_part(path), *dot = strrchr(file, '.');
    return dot && dot != file ? dot : file + strlen(file);
}

const char *names_with_extension(Arena *arena, const char *path, const char *extension)
{
    return arena_printf(arena, "%.*s%s", (int)(extension_of(path) - path), path, extension);
}

/* ---- Inputs ---- */

static Language language_of(const Request *request, const Input *input)
{
    const char *extension = extension_of(input->path);
    uint32_t magic = 0;
    if (request->language)
        return request->language;
    if (input->content.size >= sizeof magic)
        memcpy(&magic, input->content.data, sizeof magic);
    if (magic == SpvMagicNumber || magic == __builtin_bswap32(SpvMagicNumber))
        return LANGUAGE_SPIRV;
    if (bitcode_has_magic(input->content) || strcmp(extension, ".ll") == 0 || strcmp(extension, ".bc") == 0)
        return LANGUAGE_IR;
    if (strcmp(extension, ".cu") == 0)
        return LANGUAGE_CUDA;
    if (strcmp(extension, ".hip") == 0)
        return LANGUAGE_HIP;
    return strcmp(extension, ".clcpp") == 0 ? LANGUAGE_CPP : LANGUAGE_C;
}

static Status read_input(Arena *arena, const Request *request, Input *input)
{
    input->is_stream = strcmp(input->path, "-") == 0 || !file_is_regular(input->path) ||
                       strcmp(input->path, "/dev/stdin") == 0 || strncmp(input->path, "/dev/fd/", 8) == 0;
    if (!file_read(arena, input->path, &input->content))
        return STATUS_BAD_INPUT;
    input->language = language_of(request, input);
    if (input->language == LANGUAGE_C && request->standard && strstr(request->standard, "++"))
        input->language = LANGUAGE_CPP;
    if (input->language == LANGUAGE_CPP && request->standard && !strstr(request->standard, "++"))
        return report_error(STATUS_BAD_USAGE, "'%s' is C++ for OpenCL, which -cl-std=%s is not", input->path,
                            request->standard);
    if (input->language != LANGUAGE_SPIRV && !file_check_encoding(input->path, input->content))
        return STATUS_BAD_INPUT;
    size_t probe = input->content.size < BINARY_PROBE ? input->content.size : BINARY_PROBE;
    if (input_is_source(input) && memchr(input->content.data, 0, probe))
        return report_error(STATUS_BAD_INPUT, "'%s' is neither LLVM IR nor source text", input->path);
    if (input->language == LANGUAGE_SPIRV && request->language != LANGUAGE_SPIRV)
        return report_error(STATUS_BAD_INPUT, "'%s' is SPIR-V already; 'kiln bundle' packs such files", input->path);
    if (input->language == LANGUAGE_SPIRV && input->content.size % sizeof(uint32_t))
        return report_error(STATUS_BAD_INPUT, "'%s' is no whole number of SPIR-V words", input->path);
    if (input->language == LANGUAGE_IR && !bitcode_has_magic(input->content))
        input->content = file_skip_byte_order_mark(input->content);
    return STATUS_DONE;
}

static Status read_inputs(Arena *arena, Request *request)
{
    if (!request->inputs.count)
        return report_error(STATUS_BAD_USAGE, "no input files; try 'kiln compile --help'");
    if (request->inputs.count > MOST_INPUTS)
        return report_error(STATUS_BAD_USAGE, "there are more than %d inputs", MOST_INPUTS);
    VEC_EACH(i, &request->inputs) {
        Status status = read_input(arena, request, &request->inputs.items[i]);
        if (status)
            return status;
    }
    return STATUS_DONE;
}

/* ---- Outputs ---- */

static bool is_text(Emit emit)
{
    return emit != EMIT_BUNDLE && emit != EMIT_SPIRV;
}

static const char *default_output(Arena *arena, const Request *request)
{
    const Input *first = &request->inputs.items[0];
    if (request->emit == EMIT_C)
        return first->is_stream ? "-" : names_with_extension(arena, names_file_part(first->path), extensions[EMIT_C]);
    if (first->is_stream || is_text(request->emit))
        return "-";
    return names_with_extension(arena, names_file_part(first->path), extensions[request->emit]);
}

/* blur.c, blur_kfb.c and blur.kfb.c all give blur_kfb. The suffix also keeps the name clear of C's keywords. */
static const char *default_symbol(Arena *arena, const Request *request)
{
    const char *suffix = request->emit == EMIT_SPIRV ? "_spv" : "_kfb";
    const char *path = request->ocloc.used ? request->inputs.items[0].path : request->c_output;
    char *stem = arena_strdup(arena, names_with_extension(arena, names_file_part(path), ""));
    for (char *at = stem; *at; at++)
        *at = isalnum((unsigned char)*at) ? *at : '_';
    size_t length = strlen(stem), suffix_length = strlen(suffix);
    bool has_suffix = length > suffix_length && strcmp(stem + length - suffix_length, suffix) == 0;
    return arena_printf(arena, "%s%s%s", isalpha((unsigned char)*stem) ? "" : "k", stem, has_suffix ? "" : suffix);
}

static Status settle_c_output(Arena *arena, Request *request)
{
    if (request->emit == EMIT_C)
        request->c_output = request->output;
    if (!request->c_output)
        return request->symbol ? report_error(STATUS_BAD_USAGE, "--symbol needs --emit c") : STATUS_DONE;
    if (strcmp(request->c_output, "-") == 0 || strcmp(extension_of(request->c_output), ".h") == 0)
        return report_error(STATUS_BAD_USAGE, "--emit c writes a source and a header beside it; give -o NAME.c");
    if (!request->symbol)
        request->symbol = default_symbol(arena, request);
    if (!c_types_is_identifier(request->symbol))
        return report_error(STATUS_BAD_USAGE, "--symbol takes a C identifier, not '%s'", request->symbol);
    return STATUS_DONE;
}

static Status settle_dependencies(Arena *arena, Request *request)
{
    DependencyOptions *dependencies = &request->dependencies;
    if (!dependencies->wanted)
        return STATUS_DONE;
    if (strcmp(request->output, "-") == 0 && !(dependencies->path && dependencies->targets.count))
        return report_error(STATUS_BAD_USAGE, "a rule for make needs -o FILE, or both -MF and -MT");
    bool has_newline = strchr(request->output, '\n');
    VEC_EACH(i, &request->inputs)
        has_newline |= strchr(request->inputs.items[i].path, '\n') != NULL;
    VEC_EACH(i, &request->profiles)
        has_newline |= strchr(request->profiles.items[i], '\n') != NULL;
    if (has_newline)
        return report_error(STATUS_BAD_USAGE, "a rule for make cannot name a file with a newline in its name");
    /* With the extension replaced, it would be the C compiler's file for blur.c or blur_kfb.c. */
    if (!dependencies->path)
        dependencies->path = arena_printf(arena, "%s.d", request->output);
    return STATUS_DONE;
}

static Status check_combination(const Request *request)
{
    const Input *first = &request->inputs.items[0];
    bool is_bundle = request->emit == EMIT_BUNDLE || request->emit == EMIT_C;
    if (!is_bundle && (request->embed_source || request->metadata.count))
        return report_error(STATUS_BAD_USAGE, "--embed-source and --meta need a bundle as the output");
    if (request->embed_source && (request->inputs.count > 1 || !input_is_opencl(first)))
        return report_error(STATUS_BAD_USAGE, "--embed-source needs a single OpenCL source file as the input");
    if (first->language == LANGUAGE_SPIRV && (request->inputs.count > 1 || is_text(request->emit)))
        return report_error(STATUS_BAD_USAGE, "-spirv_input makes a bundle or a module of one input");
    VEC_EACH(i, &request->inputs)
        if ((request->emit == EMIT_PREPROCESSED || request->syntax_only) && !input_is_source(&request->inputs.items[i]))
            return report_error(STATUS_BAD_USAGE, "%s needs source, which '%s' is not",
                                request->syntax_only ? "-fsyntax-only" : "-E", request->inputs.items[i].path);
    if (request->syntax_only)
        return STATUS_DONE;
    if (!is_text(request->emit) && strcmp(request->output, "-") == 0 && isatty(STDOUT_FILENO))
        return report_error(STATUS_BAD_USAGE, "the output is binary, and standard output is a terminal; give -o FILE");
    if (request->emit == EMIT_BUNDLE && strcmp(extension_of(request->output), extensions[EMIT_SPIRV]) == 0 &&
        !request->no_warnings)
        report_warning("'%s' will hold a bundle; --emit spirv writes a bare module", request->output);
    return STATUS_DONE;
}

Status names_settle(Arena *arena, Request *request)
{
    Status status = read_inputs(arena, request);
    if (!status && request->ocloc.used)
        status = ocloc_settle(arena, request, extensions[request->emit]);
    if (status)
        return status;
    if (!request->output)
        request->output = default_output(arena, request);
    status = settle_c_output(arena, request);
    if (!status)
        status = settle_dependencies(arena, request);
    return status ? status : check_combination(request);
}
