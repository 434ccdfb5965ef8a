/* The order of the passes, and the backend's entry points. */
#include <string.h>
#include <time.h>

#include "backend/emit/emit.h"
#include "backend/llvm/library.h"
#include "backend/llvm/llvm.h"
#include "backend/passes.h"

typedef struct Pass {
    const char *name;
    void (*run)(IrModule *module);
} Pass;

/* These know no target, so one run serves every variant that starts from the same LLVM IR. */
static const Pass shared_passes[] = {
    { "import", NULL },
    { "promote", opt_promote },
    { "handles", llvm_type_handles },
    { "builtins", builtins_resolve },
    { "constructors", builtins_constructors },
    { "inline", opt_inline },
    { "promote", opt_promote },
    { "simplify", opt_simplify },
    { "link-check", lower_check_links },
    { 0 },
};

static const Pass opencl_passes[] = {
    { "inline-events", workaround_inline_events },
    { "unroll", opt_unroll },
    { "cycles", structure_irreducible_flow },
    { "initialisers", lower_initialisers },
    { "extensions", lower_extensions },
    { "work-item-globals", opencl_work_item_globals },
    { "indices", opencl_indices },
    { "guard-loops", workaround_guard_loops },
    { "pin-loads", workaround_pin_loads },
    { "hidden-offsets", workaround_hidden_offsets },
    { "operations", opencl_operations },
    { "copies", lower_copies },
    { "aggregates", lower_aggregates },
    { "integer-builtins", lower_integer_builtins },
    { "vectors", lower_vectors },
    { "integers", lower_integers },
    { "workarounds", workaround_opencl_instructions },
    { "forms", opencl_forms },
    { "clean-up", opt_simplify },
    { "pointees", opencl_pointees },
    { "hints", opencl_hints },
    { 0 },
};

static const Pass vulkan_passes[] = {
    { "initialisers", lower_initialisers },
    { "extensions", lower_extensions },
    { "operations", vulkan_operations },
    { "maths", vulkan_maths },
    { "specialise", vulkan_specialise },
    { "interface", vulkan_interface },
    { "copies", lower_copies },
    { "aggregates", lower_aggregates },
    { "memory", vulkan_memory },
    { "mask-loads", workaround_mask_loads },
    { "simplify-words", opt_simplify },
    { "integer-builtins", lower_integer_builtins },
    { "vectors", lower_vectors },
    { "narrow", lower_narrow },
    { "integers", lower_integers },
    { "workarounds", workaround_vulkan_instructions },
    { "arithmetic", vulkan_arithmetic },
    { "clean-up", opt_simplify },
    { "structurise", structure_all_flow },
    { "reflect", vulkan_reflect },
    { 0 },
};

struct BackendProgram {
    const IrModule *module;
};

/* It lives in an arena, since local variables do not survive a longjmp. */
typedef struct Job {
    Arena scratch;
    DiagnosticSink sink;
    const BackendOptions *options;
    LlvmReader reader;
    IrModule *module;
    double started;
} Job;

static double thread_milliseconds(void)
{
    struct timespec now = { 0 };
    (void)clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static void begin_step(Job *job, const char *name)
{
    job->sink.diagnostic.pass = name;
    if (job->options->current_pass)
        *job->options->current_pass = name;
    if (job->options->time_passes)
        job->started = thread_milliseconds();
}

static void end_step(Job *job)
{
    if (job->options->time_passes)
        text_printf(job->options->log, "%9.3f ms  %s\n", thread_milliseconds() - job->started,
                    job->sink.diagnostic.pass);
}

static void run_passes(Job *job, const Pass *passes)
{
    const BackendOptions *options = job->options;
    for (const Pass *pass = passes; pass->name; pass++) {
        begin_step(job, pass->name);
        if (pass->run)
            pass->run(job->module);
        else
            job->module = llvm_import(&job->reader, options);
        end_step(job);
        if (options->dump_after && (!strcmp(options->dump_after, pass->name) || !strcmp(options->dump_after, "all"))) {
            text_printf(options->log, "; after %s\n", pass->name);
            ir_print(options->log, job->module);
        }
        if (options->verify_each)
            ir_verify(job->module);
    }
}

static Job *job_new(Arena *arena, const BackendOptions *options)
{
    Job *job = ARENA_NEW(arena, Job);
    job->sink.arena = arena;
    job->options = options;
    job->reader = (LlvmReader){ .arena = arena, .sink = &job->sink };
    return job;
}

static bool job_finish(Job *job, Diagnostic *diagnostic)
{
    llvm_close(&job->reader);
    if (job->module)
        library_close(job->module);
    arena_release(&job->scratch);
    *diagnostic = job->sink.diagnostic;
    return !diagnostic->message;
}

const BackendProgram *backend_load(Arena *arena, const BackendInput *inputs, size_t input_count,
                                   const BackendOptions *options, Diagnostic *diagnostic)
{
    Job *const job = job_new(arena, options);
    if (!setjmp(job->sink.unwind)) {
        begin_step(job, "read");
        llvm_read(&job->reader, inputs, input_count, true);
        end_step(job);
        run_passes(job, shared_passes);
    }
    return job_finish(job, diagnostic) ? arena_copy(arena, &(BackendProgram){ job->module }, sizeof(BackendProgram))
                                       : NULL;
}

static void list_kernels(Arena *arena, const IrModule *module, BackendModule *result)
{
    BackendKernel *kernels = ARENA_ARRAY(arena, BackendKernel, module->functions.count);
    result->kernels = kernels;
    result->kernel_count = 0;
    IR_EACH_FUNCTION(function, module)
        if (function->kernel)
            kernels[result->kernel_count++] = *function->kernel;
}

static void compile(Job *job, const IrModule *program, const Target *target, BackendModule *result)
{
    begin_step(job, "copy");
    job->module = ir_module_clone(program, &job->scratch, &job->sink, job->options);
    job->module->target = target;
    end_step(job);
    if (target->bits_given && target->pointer_bits != program->pointer_bits)
        ir_error(job->module, NULL, "the input has %u-bit pointers", program->pointer_bits);
    run_passes(job, target->api == TARGET_VULKAN ? vulkan_passes : opencl_passes);
    begin_step(job, "emit");
    result->words = spirv_emit(job->module, job->sink.arena, &result->word_count);
    end_step(job);
    list_kernels(job->sink.arena, program, result);
}

bool backend_compile(Arena *arena, const BackendProgram *program, const Target *target, const BackendOptions *options,
                     BackendModule *module, Diagnostic *diagnostic)
{
    Job *const job = job_new(arena, options);
    if (!setjmp(job->sink.unwind))
        compile(job, program->module, target, module);
    return job_finish(job, diagnostic);
}

const char *backend_print_llvm(Arena *arena, const BackendInput *inputs, size_t input_count, Diagnostic *diagnostic)
{
    Job *const job = job_new(arena, NULL);
    if (setjmp(job->sink.unwind)) {
        job_finish(job, diagnostic);
        return NULL;
    }
    llvm_read(&job->reader, inputs, input_count, false);
    const char *text = llvm_print(&job->reader, arena);
    job_finish(job, diagnostic);
    return text;
}

uint32_t backend_pointer_bits(const BackendProgram *program)
{
    return program->module->pointer_bits;
}

const char *backend_pass_name(size_t index)
{
    const Pass *const tables[] = { shared_passes, opencl_passes, vulkan_passes };
    const char *names[COUNT_OF(shared_passes) + COUNT_OF(opencl_passes) + COUNT_OF(vulkan_passes)];
    size_t count = 0;
    for (size_t table = 0; table < COUNT_OF(tables); table++)
        for (const Pass *pass = tables[table]; pass->name; pass++) {
            size_t same = 0;
            while (same < count && strcmp(names[same], pass->name) != 0)
                same++;
            if (same == count)
                names[count++] = pass->name;
        }
    return index < count ? names[index] : NULL;
}
