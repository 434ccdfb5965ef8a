/* From the front end's IR to validated modules: each distinct IR is loaded once, each variant is compiled, and each
 * distinct module is validated once. Threads only fill in results, which are then reported in the variants' order. */
#include "driver/compile/build.h"

#include <stdio.h>
#include <string.h>

#include "driver/compile/bitcode.h"
#include "driver/compile/heap.h"
#include "driver/compile/messages.h"
#include "driver/compile/signals.h"
#include "driver/quote.h"

static bool same_bytes(const void *first, size_t first_size, const void *second, size_t second_size)
{
    return first_size == second_size && (first == second || memcmp(first, second, first_size) == 0);
}

static const char *first_ir_input(const Request *request)
{
    VEC_EACH(i, &request->inputs)
        if (!input_is_source(&request->inputs.items[i]))
            return request->inputs.items[i].path;
    return NULL;
}

static const char *how_to_reproduce(Arena *arena, const char *spec)
{
    return arena_printf(arena,
                        "to save a reproducer that needs no headers, run this command again with a single --target %s "
                        "and with --emit llvm -o reproducer.ll; --verify-each may then find the pass at fault",
                        quote_shell(arena, spec));
}

static void expect_fault(Arena *arena, const char *spec)
{
    spec = quote_line(arena, spec);
    signals_on_crash(STATUS_FAULT, arena_printf(arena,
                                                "crashed while building for %s, which is kiln's fault\n"
                                                "kiln: note: %s",
                                                spec, how_to_reproduce(arena, spec)));
}

/* LLVM's readers trust their input more than they should. */
static void expect_damage(Arena *arena, const Request *request, const char *spec)
{
    const char *path = first_ir_input(request);
    if (path)
        signals_on_crash(STATUS_BAD_INPUT,
                         arena_printf(arena, "reading '%s'%s crashed: the file is damaged, or nested too deeply",
                                      quote_line(arena, path), request->inputs.count > 1 ? " or a later input" : ""));
    else
        expect_fault(arena, spec);
}

static BackendInput *backend_inputs(Arena *arena, const Request *request, const FrontendResult *results)
{
    BackendInput *inputs = ARENA_ARRAY(arena, BackendInput, request->inputs.count);
    VEC_EACH(i, &request->inputs) {
        const Input *input = &request->inputs.items[i];
        inputs[i] =
            (BackendInput){ input->path, results[i].output.data, results[i].output.size, input_is_source(input) };
    }
    return inputs;
}

static BackendOptions options_with_log(const Request *request, Arena *arena, Text *log)
{
    BackendOptions options = request->backend;
    *log = (Text){ .arena = arena };
    options.log = log;
    options.current_pass = signals_current_pass();
    return options;
}

/* ---- Loading ---- */

static bool have_same_ir(const Request *request, const Translation *first, const Translation *second)
{
    VEC_EACH(i, &request->inputs) {
        Bytes a = first->results[i].output, b = second->results[i].output;
        if (!same_bytes(a.data, a.size, b.data, b.size))
            return false;
    }
    return true;
}

static Load *load_for(Build *build, const Translation *translation)
{
    VEC_EACH(i, &build->loads)
        if (have_same_ir(build->plan->request, build->loads.items[i]->translation, translation))
            return build->loads.items[i];
    Load *load = ARENA_NEW(build->plan->arena, Load);
    load->translation = translation;
    VEC_PUSH(build->plan->arena, &build->loads, load);
    return load;
}

static void load_program(void *context, size_t index)
{
    const Build *build = context;
    const Request *request = build->plan->request;
    Load *load = build->loads.items[index];
    BackendOptions options = options_with_log(request, &load->arena, &load->log);
    expect_damage(&load->arena, request, load->translation->target.spec);
    load->program = backend_load(&load->arena, backend_inputs(&load->arena, request, load->translation->results),
                                 request->inputs.count, &options, &load->diagnostic);
}

/* One damaged count in bitcode can make LLVM fill many gigabytes. Sound input stays far below this. */
static void load_programs(Build *build)
{
    enum { BYTES_FOR_A_THREAD = 1 << 30, BYTES_FOR_A_BYTE = 512 };
    const Request *request = build->plan->request;
    size_t allowance = 0;
    VEC_EACH(i, &build->loads) {
        allowance += BYTES_FOR_A_THREAD;
        VEC_EACH(j, &request->inputs)
            allowance += BYTES_FOR_A_BYTE * build->loads.items[i]->translation->results[j].output.size;
    }
    bool is_bounded = first_ir_input(request) != NULL;
    struct rlimit previous = is_bounded ? heap_limit_growth(allowance) : (struct rlimit){ 0 };
    jobs_run(build->plan->jobs, "loading", build->loads.count, load_program, build);
    if (is_bounded)
        heap_restore_limit(previous);
}

/* ---- Compiling ---- */

/* Returns NULL, or why the target cannot have the setting. */
static const char *add_setting(Product *product, const char *setting)
{
    Target changed;
    const char *error =
        target_parse(&product->arena, arena_printf(&product->arena, "%s,%s", product->target.spec, setting), &changed);
    if (!error)
        product->target = changed;
    return error;
}

/* IR comes with its pointer width decided. */
static const char *adopt_pointer_bits(Product *product)
{
    Target *target = &product->target;
    uint32_t bits = backend_pointer_bits(product->load->program);
    if (bits == target->pointer_bits)
        return NULL;
    if (target->bits_given)
        return arena_printf(&product->arena, "the input has %u-bit pointers", bits);
    return add_setting(product, arena_printf(&product->arena, "bits=%u", bits));
}

/* +auto leaves the addressing open, unless the target says which. */
static bool adopt_physical_addressing(const Target *asked, Product *product)
{
    return product->diagnostic.wants_physical_addressing && asked->automatic && !asked->addressing_given &&
           !add_setting(product, "addressing=physical");
}

/* Line tables slow clang down, so they are made only when an error needs a place. */
static void locate_error(const Request *request, Product *product)
{
    Arena *arena = &product->arena;
    FrontendResult *results = ARENA_ARRAY(arena, FrontendResult, request->inputs.count);
    VEC_EACH(i, &request->inputs) {
        const Input *input = &request->inputs.items[i];
        results[i] = product->load->translation->results[i];
        if (input_is_source(input))
            results[i] = frontend_run(arena, request, &product->target, input, FRONTEND_BITCODE_WITH_LINES);
        if (!results[i].ok)
            return;
    }
    Text log;
    BackendOptions options = options_with_log(request, arena, &log);
    options.debug_lines = true;
    Diagnostic located = { 0 };
    BackendModule module;
    const BackendProgram *program =
        backend_load(arena, backend_inputs(arena, request, results), request->inputs.count, &options, &located);
    if (program)
        (void)backend_compile(arena, program, &product->target, &options, &module, &located);
    if (located.message && located.location.file)
        product->diagnostic = located;
}

static void compile_variant(void *context, size_t index)
{
    const Build *build = context;
    const Request *request = build->plan->request;
    Product *product = &build->products[index];
    BackendOptions options = options_with_log(request, &product->arena, &product->log);
    expect_fault(&product->arena, product->target.spec);
    if (product->load->program) {
        product->diagnostic.message = adopt_pointer_bits(product);
        if (product->diagnostic.message)
            return;
        do
            product->ok = backend_compile(&product->arena, product->load->program, &product->target, &options,
                                          &product->module, &product->diagnostic);
        while (adopt_physical_addressing(build->plan->variants.items[index].asked, product));
    } else {
        product->diagnostic = product->load->diagnostic;
    }
    if (!product->ok && !product->diagnostic.location.file && request_has_source(request) && !options.debug_lines)
        locate_error(request, product);
}

static const char *place_of(Arena *arena, const Request *request, const Diagnostic *diagnostic)
{
    SourceLocation location = diagnostic->location;
    if (!location.file)
        return request->inputs.count == 1 ? request->inputs.items[0].path : "kiln";
    if (!location.line)
        return location.file;
    if (!location.column)
        return arena_printf(arena, "%s:%u", location.file, location.line);
    return arena_printf(arena, "%s:%u:%u", location.file, location.line, location.column);
}

static const char *describe(Arena *arena, const Diagnostic *diagnostic)
{
    Text text = { .arena = arena };
    if (diagnostic->internal)
        text_printf(&text, "kiln is at fault, in the pass '%s': ", diagnostic->pass ? diagnostic->pass : "load");
    if (diagnostic->function && (diagnostic->internal || !diagnostic->location.line))
        text_printf(&text, "in '%s': ", diagnostic->function);
    text_printf(&text, "%s", diagnostic->message);
    return text_string(&text);
}

static Status report_diagnostic(Arena *arena, const Request *request, const Diagnostic *diagnostic, const Words *specs)
{
    Status status = diagnostic->internal ? STATUS_FAULT : STATUS_BAD_INPUT;
    report_error_at(status, place_of(arena, request, diagnostic), "%s [%s]", describe(arena, diagnostic),
                    messages_list(arena, specs));
    if (diagnostic->internal)
        report_note("%s", how_to_reproduce(arena, specs->items[0]));
    return status;
}

static Status worse(Status first, Status second)
{
    return first > second ? first : second;
}

static Status report_compilation(const Build *build)
{
    const Plan *plan = build->plan;
    Messages errors = { .arena = plan->arena };
    VEC_EACH(i, &build->loads)
        (void)fputs(quote_lines(plan->arena, text_string(&build->loads.items[i]->log)), stderr);
    VEC_EACH(i, &plan->variants) {
        const Product *product = &build->products[i];
        if (product->log.length && plan->variants.count > 1)
            report_note("for %s:", product->target.spec);
        (void)fputs(quote_lines(plan->arena, text_string(&product->log)), stderr);
        if (!product->ok)
            messages_add(&errors,
                         arena_printf(plan->arena, "%s %s", place_of(plan->arena, plan->request, &product->diagnostic),
                                      describe(plan->arena, &product->diagnostic)),
                         product->target.spec, &product->diagnostic);
    }
    Status status = STATUS_DONE;
    VEC_EACH(i, &errors.list) {
        const Message *error = errors.list.items[i];
        status = worse(status, report_diagnostic(plan->arena, plan->request, error->first_origin, &error->targets));
    }
    return status;
}

/* ---- Validating ---- */

/* The validator knows one environment for all of OpenCL, and one for each version of Vulkan. */
static bool validate_alike(const Product *first, const Product *second)
{
    return first->target.api == second->target.api &&
           (first->target.api == TARGET_OPENCL || first->target.api_version == second->target.api_version) &&
           same_bytes(first->module.words, first->module.word_count * sizeof(uint32_t), second->module.words,
                      second->module.word_count * sizeof(uint32_t));
}

static void validate_product(void *context, size_t index)
{
    Product *product = ((Product **)context)[index];
    signals_on_crash(STATUS_FAULT, "SPIRV-Tools crashed on kiln's output; --no-validate --emit spirv saves that");
    product->validation = validate_module(&product->arena, product->target.api, product->target.api_version,
                                          product->module.words, product->module.word_count);
}

/* Such input spells out instructions and decorations itself, and only the validator knows all their rules. */
static bool input_dictates_spirv(const Request *request, const Translation *translation)
{
    static const char *const marks[] = { "__spirv_", "spirv.Decorations", "spirv.ParameterDecorations",
                                         "spirv.ExecutionMode" };
    VEC_EACH(i, &request->inputs) {
        Bytes ir = translation->results[i].output;
        for (size_t j = 0; j < COUNT_OF(marks); j++)
            if (memmem(ir.data, ir.size, marks[j], strlen(marks[j])))
                return true;
    }
    return false;
}

static Status report_validation(const Plan *plan, const Product *product)
{
    const char *spec = product->target.spec, *message = product->validation.message;
    if (product->validation.verdict == VALIDATION_PASSED)
        return STATUS_DONE;
    if (product->validation.verdict == VALIDATION_IMPOSSIBLE)
        return report_error(STATUS_BAD_INPUT, "%s; --no-validate writes the module all the same [%s]", message, spec);
    bool dictated = input_dictates_spirv(plan->request, product->load->translation);
    report_error(STATUS_FAULT, "the module for %s is invalid, %s: %s", spec,
                 dictated ? "either by the input's own SPIR-V instructions or by kiln's fault"
                          : "which is kiln's fault",
                 message);
    report_note("%s", how_to_reproduce(plan->arena, spec));
    return dictated ? STATUS_BAD_INPUT : STATUS_FAULT;
}

static Status validate_products(Build *build)
{
    const Plan *plan = build->plan;
    Vec(Product *) distinct = { 0 };
    VEC_EACH(i, &plan->variants) {
        bool is_new = true;
        for (uint32_t j = 0; is_new && j < distinct.count; j++)
            is_new = !validate_alike(distinct.items[j], &build->products[i]);
        if (is_new)
            VEC_PUSH(plan->arena, &distinct, &build->products[i]);
    }
    clock_t start = clock();
    jobs_run(plan->jobs, "validating", distinct.count, validate_product, (void *)distinct.items);
    build->validation_time = clock() - start;
    Status status = STATUS_DONE;
    VEC_EACH(i, &distinct)
        status = worse(status, report_validation(plan, distinct.items[i]));
    return status;
}

/* ---- The whole ---- */

static Status check_bitcode_versions(const Request *request)
{
    VEC_EACH(i, &request->inputs) {
        const Input *input = &request->inputs.items[i];
        unsigned version = bitcode_has_magic(input->content) ? bitcode_producer_version(input->content) : 0;
        if (version > backend_llvm_major_version())
            return report_error_at(STATUS_BAD_INPUT, input->path, "bitcode of LLVM %u is too new for kiln's LLVM %u",
                                   version, backend_llvm_major_version());
    }
    return STATUS_DONE;
}

Status build_modules(Build *build)
{
    const Plan *plan = build->plan;
    Status status = check_bitcode_versions(plan->request);
    if (status)
        return status;
    build->products = ARENA_ARRAY(plan->arena, Product, plan->variants.count);
    VEC_EACH(i, &plan->variants) {
        build->products[i].target = plan->variants.items[i].target;
        build->products[i].load = load_for(build, plan->variants.items[i].translation);
    }
    load_programs(build);
    jobs_run(plan->jobs, "compiling", plan->variants.count, compile_variant, build);
    status = report_compilation(build);
    return status || plan->request->no_validate ? status : validate_products(build);
}

void build_release(Build *build)
{
    for (uint32_t i = 0; build->products && i < build->plan->variants.count; i++)
        arena_release(&build->products[i].arena);
    VEC_EACH(i, &build->loads)
        arena_release(&build->loads.items[i]->arena);
}

typedef struct Printing {
    const Plan *plan;
    const char *text;
    Diagnostic diagnostic;
} Printing;

static void print_llvm(void *context, size_t index)
{
    Printing *printing = context;
    const Plan *plan = printing->plan;
    const Variant *variant = &plan->variants.items[index];
    expect_damage(plan->arena, plan->request, variant->target.spec);
    printing->text =
        backend_print_llvm(plan->arena, backend_inputs(plan->arena, plan->request, variant->translation->results),
                           plan->request->inputs.count, &printing->diagnostic);
}

const char *build_llvm_text(const Plan *plan)
{
    if (check_bitcode_versions(plan->request))
        return NULL;
    Printing printing = { .plan = plan };
    jobs_run(plan->jobs, "linking", 1, print_llvm, &printing);
    if (!printing.text)
        report_error_at(STATUS_BAD_INPUT, place_of(plan->arena, plan->request, &printing.diagnostic), "%s",
                        describe(plan->arena, &printing.diagnostic));
    return printing.text;
}
