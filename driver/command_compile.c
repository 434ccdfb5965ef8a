/* kiln compile: plans the variants, builds them, and writes all the outputs or none. */
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>

#include "driver/commands.h"
#include "driver/compile/c_launches.h"
#include "driver/compile/c_source.h"
#include "driver/compile/depfile.h"
#include "driver/compile/flatten.h"
#include "driver/compile/heap.h"
#include "driver/compile/names.h"
#include "driver/compile/outcome.h"
#include "driver/compile/pack.h"
#include "driver/compile/signals.h"

enum { MOST_OUTPUTS = 4 };

/* ---- The main output ---- */

static Bytes preprocessed_text(const Plan *plan)
{
    Text text = { .arena = plan->arena };
    VEC_EACH(i, &plan->request->inputs) {
        Bytes part = plan->variants.items[0].translation->results[i].output;
        text_append(&text, part.data, part.size);
    }
    return (Bytes){ text_string(&text), text.length };
}

static Status take_text(const char *text, Bytes *output)
{
    if (!text)
        return STATUS_BAD_INPUT;
    *output = (Bytes){ text, strlen(text) };
    return STATUS_DONE;
}

static Status make_assembly(Arena *arena, const BackendModule *module, Bytes *output)
{
    const char *error = NULL;
    const char *text = validate_disassemble(arena, module->words, module->word_count, &error);
    if (!text)
        report_error(STATUS_BAD_INPUT, "SPIRV-Tools %s cannot disassemble the module: %s", validate_tools_version(),
                     error);
    return take_text(text, output);
}

static Status make_bundle(const Build *build, Bytes *output, Words *includes)
{
    if (!build->plan->request->embed_source)
        return pack_bundle(build, NULL, output);
    Bytes source;
    Status status = flatten_source(build->plan, &source, includes);
    return status ? status : pack_bundle(build, &source, output);
}

static Status make_output(Build *build, Bytes *output, Words *includes)
{
    const Plan *plan = build->plan;
    Emit emit = plan->request->emit;
    if (plan->request->syntax_only)
        return STATUS_DONE;
    if (emit == EMIT_PREPROCESSED) {
        *output = preprocessed_text(plan);
        return STATUS_DONE;
    }
    if (emit == EMIT_LLVM)
        return take_text(build_llvm_text(plan), output);
    Status status = build_modules(build);
    if (status)
        return status;
    if (request_makes_bundle(plan->request))
        return make_bundle(build, output, includes);
    const BackendModule *module = &build->products.items[0]->module;
    if (emit == EMIT_ASSEMBLY)
        return make_assembly(plan->arena, module, output);
    *output = (Bytes){ (const char *)module->words, module->word_count * sizeof *module->words };
    return STATUS_DONE;
}

/* ---- Writing ---- */

static bool spares_inputs(const Request *request, const Words *includes, const char *path)
{
    VEC_EACH(i, &request->inputs)
        if (!file_spares_inputs(path, &request->inputs.items[i].path, 1))
            return false;
    const Words *others[] = { includes, &request->profiles, &request->response_files };
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (!file_spares_inputs(path, others[i]->items, others[i]->count))
            return false;
    return file_spares_inputs(path, &request->clang, 1);
}

/* The name of a header, or of ocloc's C++, is only derived, and may well be that of the application's own source. */
static bool is_handwritten(Arena *arena, const Request *request, const char *path)
{
    Bytes content;
    return path != request->output && path != request->dependencies.path && file_is_regular(path) &&
           !file_try_read(arena, path, &content) && content.size && !c_source_is_ours(content);
}

static Status write_outputs(Arena *arena, const Request *request, Bytes output, const char *launches,
                            const Words *includes)
{
    FileOutput files[MOST_OUTPUTS];
    size_t count = 0;
    if (request->dependencies.wanted)
        files[count++] = (FileOutput){ request->dependencies.path, depfile_write(arena, request, includes) };
    if (request->emit != EMIT_C && !request->syntax_only)
        files[count++] = (FileOutput){ request->output, output };
    if (request->c_output && !request->syntax_only) {
        /* The header comes second, so that make never finds it older than the source. */
        files[count++] = (FileOutput){ request->c_output, c_source_definition(arena, request->symbol, output) };
        files[count++] = (FileOutput){ names_with_extension(arena, request->c_output, ".h"),
                                       c_source_header(arena, request->symbol, launches) };
    }
    if (!file_outputs_differ(arena, files, count))
        return STATUS_BAD_USAGE;
    for (size_t i = 0; i < count; i++) {
        if (!spares_inputs(request, includes, files[i].path))
            return STATUS_BAD_USAGE;
        if (is_handwritten(arena, request, files[i].path))
            return report_error(STATUS_BAD_USAGE, "kiln did not write '%s': remove it, or choose another output",
                                files[i].path);
    }
    if (request->ocloc.folder && !file_make_folder(request->ocloc.folder))
        return STATUS_BAD_INPUT;
    return file_write_all(files, count) ? STATUS_DONE : STATUS_BAD_INPUT;
}

/* ---- The command ---- */

static double milliseconds(struct timeval time)
{
    return 1e3 * (double)time.tv_sec + 1e-3 * (double)time.tv_usec;
}

/* What the backend's own figures leave out. Times are CPU time. */
static void print_costs(const Build *build)
{
    struct rusage self, children;
    getrusage(RUSAGE_SELF, &self);
    getrusage(RUSAGE_CHILDREN, &children);
    (void)fprintf(stderr, "%9.3f ms  clang\n%9.3f ms  validate\n%9.3f ms  all-but-clang\n%9ld kB  memory\n",
                  milliseconds(children.ru_utime) + milliseconds(children.ru_stime),
                  1e3 * (double)build->validation_time / CLOCKS_PER_SEC,
                  milliseconds(self.ru_utime) + milliseconds(self.ru_stime), self.ru_maxrss);
}

static Status compile(Arena *arena, const Request *request, const Jobs *jobs)
{
    Plan plan = { .arena = arena, .request = request, .jobs = jobs };
    Build build = { .plan = &plan };
    Bytes output = { 0 };
    Status status = plan_make(&plan);
    Words includes = { 0 };
    if (!status)
        status = make_output(&build, &output, &includes);
    plan_add_includes(&plan, &includes);
    if (!status)
        status = write_outputs(arena, request, output,
                               request->emit == EMIT_C && !request->syntax_only ? c_launches_write(&build) : NULL,
                               &includes);
    if (!status && !request->syntax_only)
        outcome_explain(&build, output);
    if (request->backend.time_passes)
        print_costs(&build);
    build_release(&build);
    plan_release(&plan);
    return status;
}

/* ocloc's -spirv_input: there is nothing to compile, only to check or to pack. */
static Status take_spirv(Arena *arena, const Request *request)
{
    const Input *input = &request->inputs.items[0];
    if (request->emit == EMIT_SPIRV) {
        Validation validation = validate_module(arena, TARGET_OPENCL, 0, (const uint32_t *)input->content.data,
                                                input->content.size / sizeof(uint32_t));
        if (validation.verdict != VALIDATION_PASSED && !request->no_validate)
            return report_error_at(STATUS_BAD_INPUT, input->path, "%s", validation.message);
        return write_outputs(arena, request, input->content, NULL, &(Words){ 0 });
    }
    if (request->c_output || request->dependencies.wanted || request->metadata.count || request->no_validate)
        return report_error(STATUS_BAD_USAGE, "-spirv_input only packs the module; 'kiln bundle' has more options");
    if (!spares_inputs(request, &(Words){ 0 }, request->output))
        return STATUS_BAD_USAGE;
    if (request->ocloc.folder && !file_make_folder(request->ocloc.folder))
        return STATUS_BAD_INPUT;
    const char *words[] = { "bundle", "-o", request->output, "--", input->path };
    return commands_hand_over(arena, "kiln", &(Words){ words, COUNT_OF(words) });
}

static Status run_compile(Arena *arena, const CommandLine *line)
{
    heap_tune();
    signals_install();
    Request request;
    Status status = request_parse(arena, line, &request);
    if (status)
        return status;
    if (request.language == LANGUAGE_SPIRV)
        return take_spirv(arena, &request);
    Jobs jobs;
    jobs_open(&jobs, request.jobs, request.quiet || request.verbose);
    status = compile(arena, &request, &jobs);
    jobs_close(&jobs);
    return status;
}

const Command command_compile = {
    .name = "compile",
    .usage = "[OPTION]... FILE... [-o OUT]",
    .summary = "Compile OpenCL C, CUDA, HIP or LLVM IR into a bundle",
    .details =
        "SPEC is ENVIRONMENT[+FEATURE|-FEATURE]...[,SETTING=VALUE]..., such as opencl3.0+cl_khr_fp16,spirv=1.2;\n"
        "'kiln targets' lists the words. With no target, kiln builds opencl3.0+auto and vulkan1.1+auto.\n"
        "Several inputs are linked into one program. - is standard input, and @FILE stands for the words in FILE.",
    .options = request_options,
    .max_operands = UINT32_MAX,
    .takes_response_files = true,
    .run = run_compile,
};
