/* Loads each distinct IR once, and compiles it for a target. Under +auto, the kernels that fail are left out. */
#include "driver/compile/product.h"

#include <string.h>

#include "driver/compile/float_controls.h"
#include "driver/compile/heap.h"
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

const char *product_how_to_reproduce(Arena *arena, const char *spec)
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
                                                spec, product_how_to_reproduce(arena, spec)));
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

/* The inputs after another run of clang, or NULL if that fails. */
static BackendInput *translate_again(Arena *arena, const Request *given, const Translation *translation,
                                     FrontendGoal goal, bool gnu_inline)
{
    FrontendResult *results = ARENA_ARRAY(arena, FrontendResult, given->inputs.count);
    VEC_EACH(i, &given->inputs) {
        const Input *input = &given->inputs.items[i];
        Request request = *given;
        request.clang_options = (Words){ 0 };
        VEC_EACH(j, &given->clang_options)
            VEC_PUSH(arena, &request.clang_options, given->clang_options.items[j]);
        if (gnu_inline && input->language == LANGUAGE_C)
            VEC_PUSH(arena, &request.clang_options, "-fgnu89-inline");
        results[i] = translation->results[i];
        if (input_is_source(input))
            results[i] =
                frontend_run_leniently(arena, &request, &translation->target, translation->leniency, input, goal);
        if (!results[i].ok)
            return NULL;
    }
    return backend_inputs(arena, given, results);
}

/* In C a plain inline function is only a copy of one that is defined elsewhere, and clang drops a copy that is
 * noinline. Kernels mean it as the definition, which it is in GNU C89. */
static void load_with_gnu_inline(const Request *request, Load *load, const BackendOptions *options)
{
    const BackendInput *inputs = translate_again(&load->arena, request, load->translation, plan_goal(request), true);
    if (inputs)
        load->program = backend_load(&load->arena, inputs, request->inputs.count, options, &(Diagnostic){ 0 });
    load->has_gnu_inline = load->program != NULL;
}

static void load_program(void *context, size_t index)
{
    const Build *build = context;
    const Request *request = build->plan->request;
    Load *load = build->loads.items[build->loads.count - 1 - index];
    BackendOptions options = options_with_log(request, &load->arena, &load->log);
    expect_damage(&load->arena, request, load->translation->target.spec);
    load->program = backend_load(&load->arena, backend_inputs(&load->arena, request, load->translation->results),
                                 request->inputs.count, &options, &load->diagnostic);
    if (load->diagnostic.is_undefined)
        load_with_gnu_inline(request, load, &options);
}

/* One damaged count in bitcode can make LLVM fill many gigabytes. Sound input stays far below this. */
static void load_programs(Build *build, uint32_t first)
{
    enum { BYTES_FOR_A_THREAD = 1 << 30, BYTES_FOR_A_BYTE = 512 };
    const Request *request = build->plan->request;
    size_t allowance = 0;
    for (uint32_t i = first; i < build->loads.count; i++) {
        allowance += BYTES_FOR_A_THREAD;
        VEC_EACH(j, &request->inputs)
            allowance += BYTES_FOR_A_BYTE * build->loads.items[i]->translation->results[j].output.size;
    }
    bool is_bounded = first_ir_input(request) != NULL;
    struct rlimit previous = is_bounded ? heap_limit_growth(allowance) : (struct rlimit){ 0 };
    jobs_run(build->plan->jobs, "loading", build->loads.count - first, load_program, build);
    if (is_bounded)
        heap_restore_limit(previous);
}

/* ---- Compiling ---- */

typedef struct Compiler {
    Product *product;
    Arena *arena;
    BackendOptions options;
    bool may_omit;
} Compiler;

/* IR comes with its pointer width decided. */
static const char *adopt_pointer_bits(Product *product)
{
    Target *target = &product->target;
    uint32_t bits = backend_pointer_bits(product->load->program);
    if (bits == target->pointer_bits)
        return NULL;
    if (target->bits_given)
        return arena_printf(&product->arena, "the input has %u-bit pointers", bits);
    return specs_extend(&product->arena, target, arena_printf(&product->arena, ",bits=%u", bits));
}

/* +auto starts with native warps, and the emulated ones are a fallback. */
static void choose_warps(const Request *request, Product *product)
{
    Target *target = &product->target;
    if (product->variant->branch && !target->warps_given && request_makes_bundle(request) &&
        target_has_feature(target, FEATURE(cl_khr_subgroup_ballot)) &&
        target_has_feature(target, FEATURE(cl_khr_subgroup_shuffle)) && backend_uses_warps(product->load->program))
        (void)specs_extend(&product->arena, target, ",warps=native");
}

/* +auto leaves the addressing open, unless the target says which. */
static bool may_choose_addressing(const Product *product)
{
    return product->variant->branch && !product->target.addressing_given && product->target.pointer_bits == 64;
}

/* A fallback must not keep a kernel that only its parent's physical addresses make right. */
static bool compile_program(const Compiler *compiler, Arena *arena, const BackendProgram *program,
                            BackendModule *module, Diagnostic *diagnostic)
{
    const Product *product = compiler->product;
    bool ok = backend_compile(arena, program, &product->target, &compiler->options, module, diagnostic);
    if (!ok || !diagnostic->wants_physical_addressing || !product->parent || product->variant->asked->addressing_given)
        return ok;
    diagnostic->message = "it leaves an address in a buffer, which needs addressing=physical";
    return false;
}

static bool is_omitted(const Product *product, const char *name)
{
    VEC_EACH(i, &product->omitted)
        if (strcmp(product->omitted.items[i].kernel->name, name) == 0)
            return true;
    return false;
}

/* The program with its kernels from `first` to before `end`, but for the omitted ones. NULL if that is none. */
static const BackendProgram *keep_range(const Compiler *compiler, Arena *arena, const BackendProgram *program,
                                        uint32_t first, uint32_t end)
{
    uint32_t count, kept = 0;
    const BackendKernel *kernels = backend_kernels(arena, program, &count);
    bool *keep = ARENA_ARRAY(arena, bool, count);
    for (uint32_t i = first; i < end && i < count; i++)
        kept += keep[i] = !is_omitted(compiler->product, kernels[i].name);
    if (kept == count)
        return program;
    return kept ? backend_keep_kernels(arena, program, keep, &compiler->options, &(Diagnostic){ 0 }) : NULL;
}

/* Whether the program fails for a reason that omitting kernels may remove. */
static bool is_refused(const Compiler *compiler, const BackendProgram *program, Diagnostic *diagnostic)
{
    Arena scratch = { 0 };
    bool ok = !program || compile_program(compiler, &scratch, program, &(BackendModule){ 0 }, diagnostic) ||
              diagnostic->internal ||
              (diagnostic->wants_physical_addressing && may_choose_addressing(compiler->product));
    const char **strings[] = { &diagnostic->message, &diagnostic->function, &diagnostic->location.file };
    for (size_t i = 0; !ok && i < COUNT_OF(strings); i++)
        *strings[i] = *strings[i] ? arena_strdup(compiler->arena, *strings[i]) : NULL;
    arena_release(&scratch);
    return !ok;
}

static void omit(const Compiler *compiler, const BackendKernel *kernel, Diagnostic diagnostic)
{
    VEC_PUSH(compiler->arena, &compiler->product->omitted, (Omission){ kernel, diagnostic });
}

/* Halves a program that is refused, down to the kernels that are refused alone. `kernels` are its own. */
static void omit_by_halves(const Compiler *compiler, const BackendProgram *program, const BackendKernel *kernels,
                           uint32_t count, Diagnostic diagnostic)
{
    if (count == 1) {
        omit(compiler, kernels, diagnostic);
        return;
    }
    const uint32_t bounds[] = { 0, count / 2, count };
    for (size_t i = 0; i < 2; i++) {
        Arena scratch = { 0 };
        const BackendProgram *half = keep_range(compiler, &scratch, program, bounds[i], bounds[i + 1]);
        if (is_refused(compiler, half, &diagnostic))
            omit_by_halves(compiler, half, kernels + bounds[i], bounds[i + 1] - bounds[i], diagnostic);
        arena_release(&scratch);
    }
}

/* Kernels that share variables may fail only together. This omits the one with which that starts. */
static void omit_first_conflict(const Compiler *compiler, const BackendProgram *program, const BackendKernel *kernels,
                                uint32_t count, Diagnostic diagnostic)
{
    uint32_t accepted = 0, refused = count;
    while (refused - accepted > 1) {
        Arena scratch = { 0 };
        uint32_t middle = (accepted + refused) / 2;
        Diagnostic found;
        if (is_refused(compiler, keep_range(compiler, &scratch, program, 0, middle), &found)) {
            refused = middle;
            diagnostic = found;
        } else {
            accepted = middle;
        }
        arena_release(&scratch);
    }
    omit(compiler, &kernels[refused - 1], diagnostic);
}

static void compile_kernels(const Compiler *compiler, const BackendProgram *program)
{
    Product *product = compiler->product;
    while ((program = keep_range(compiler, compiler->arena, program, 0, UINT32_MAX))) {
        product->ok = compile_program(compiler, compiler->arena, program, &product->module, &product->diagnostic);
        if (product->diagnostic.wants_physical_addressing && may_choose_addressing(product) &&
            !specs_extend(compiler->arena, &product->target, ",addressing=physical"))
            continue;
        uint32_t count, omitted = product->omitted.count;
        const BackendKernel *kernels = backend_kernels(compiler->arena, program, &count);
        if (product->ok || !compiler->may_omit || !count || product->diagnostic.internal)
            return;
        omit_by_halves(compiler, program, kernels, count, product->diagnostic);
        if (product->omitted.count == omitted)
            omit_first_conflict(compiler, program, kernels, count, product->diagnostic);
    }
    product->ok = true;
    product->module = (BackendModule){ 0 };
}

/* Line tables slow clang down, so they are made only when a message needs a place. */
static void locate_errors(const Request *request, Compiler compiler)
{
    Product *product = compiler.product;
    Arena *arena = compiler.arena;
    FrontendGoal goal = product->diagnostic.is_unreadable ? FRONTEND_TEXT_WITH_LINES : FRONTEND_BITCODE_WITH_LINES;
    const BackendInput *inputs =
        translate_again(arena, request, product->translation, goal, product->load->has_gnu_inline);
    if (!inputs)
        return;
    Text log;
    Product located = { .variant = product->variant, .target = product->target };
    compiler.product = &located;
    compiler.options = options_with_log(request, arena, &log);
    compiler.options.debug_lines = true;
    const BackendProgram *program =
        backend_load(arena, inputs, request->inputs.count, &compiler.options, &located.diagnostic);
    if (program)
        compile_kernels(&compiler, program);
    if (!product->ok && !located.ok && located.diagnostic.location.file)
        product->diagnostic = located.diagnostic;
    for (uint32_t i = 0; i < product->omitted.count && i < located.omitted.count; i++)
        if (strcmp(product->omitted.items[i].kernel->name, located.omitted.items[i].kernel->name) == 0)
            product->omitted.items[i].diagnostic.location = located.omitted.items[i].diagnostic.location;
}

static void read_requirements(Product *product)
{
    const char *error =
        requirements_read(&product->arena, product->module.words, product->module.word_count, &product->requirements);
    product->ok = !error;
    if (error)
        product->diagnostic = (Diagnostic){ .message = error, .pass = "requirements", .internal = true };
}

typedef struct Batch {
    const Request *request;
    const Products *products;
} Batch;

static void compile_product(void *context, size_t index)
{
    const Batch *batch = context;
    const Request *request = batch->request;
    Product *product = batch->products->items[index];
    Compiler compiler = { product, &product->arena, options_with_log(request, &product->arena, &product->log),
                          .may_omit = product->variant->branch && !request->backend.create_library };
    expect_fault(&product->arena, product->target.spec);
    if (product->is_stripped) {
        product->module = float_controls_strip(&product->arena, product->parent->module, &product->target);
        product->ok = true;
    } else if (product->load->program) {
        product->diagnostic.message = adopt_pointer_bits(product);
        if (product->diagnostic.message)
            return;
        choose_warps(request, product);
        compile_kernels(&compiler, product->load->program);
    } else {
        product->diagnostic = product->load->diagnostic;
    }
    if (product->ok && product->module.words && request_makes_bundle(request))
        read_requirements(product);
    bool has_message = product->ok ? product->omitted.count : !product->diagnostic.location.file;
    bool lacks_lines = (has_message && !compiler.options.debug_lines) || product->diagnostic.is_unreadable;
    if (lacks_lines && !product->parent && request_has_source(request))
        locate_errors(request, compiler);
}

Product *product_new(Build *build, const Variant *variant, const Target *target)
{
    Product *product = ARENA_NEW(build->plan->arena, Product);
    *product = (Product){ .variant = variant, .target = *target };
    VEC_PUSH(build->plan->arena, &build->attempts, product);
    return product;
}

void product_compile_all(Build *build, const Products *products)
{
    uint32_t first = build->loads.count;
    VEC_EACH(i, products)
        products->items[i]->load = load_for(build, products->items[i]->translation);
    if (build->loads.count > first)
        load_programs(build, first);
    jobs_run(build->plan->jobs, "compiling", products->count, compile_product,
             &(Batch){ build->plan->request, products });
}

bool product_has_same_module(const Product *first, const Product *second)
{
    return same_bytes(first->module.words, first->module.word_count * sizeof(uint32_t), second->module.words,
                      second->module.word_count * sizeof(uint32_t));
}

const char *product_print_llvm(Arena *arena, const Request *request, const Translation *translation,
                               Diagnostic *diagnostic)
{
    expect_damage(arena, request, translation->target.spec);
    return backend_print_llvm(arena, backend_inputs(arena, request, translation->results), request->inputs.count,
                              diagnostic);
}
