/* The order of the passes, and the backend's entry points. */
#include <string.h>
#include <time.h>

#include "backend/emit/emit.h"
#include "backend/llvm/library.h"
#include "backend/llvm/llvm.h"
#include "backend/passes.h"
#include "backend/promises.h"

/* These know no target, so one run serves every variant that starts from the same LLVM IR. */
static const Pass shared_passes[] = {
    { .name = "import" },
    { .name = "cuda-kernels", .run = cuda_kernels, .needs_kept = UNDEFINED_FUNCTIONS },
    { .name = "promote", .run = opt_promote, .needs_kept = OFFSETS },
    { .name = "handles", .run = llvm_type_handles, .needs_kept = UNDEFINED_FUNCTIONS },
    { .name = "builtins", .run = builtins_resolve, .needs_kept = UNDEFINED_FUNCTIONS },
    { .name = "constructors", .run = builtins_constructors, .needs_kept = BUILTIN_VALUES },
    { .name = "inline", .run = opt_inline, .needs_kept = UNSTRUCTURED_FLOW },
    { .name = "promote", .run = opt_promote, .needs_kept = OFFSETS },
    { .name = "simplify", .run = opt_simplify, .needs_kept = UNSTRUCTURED_FLOW },
    { .name = "cuda-calls", .run = cuda_direct_calls, .needs_kept = UNDEFINED_FUNCTIONS },
    { .name = "traps", .run = lower_traps, .needs_kept = UNDEFINED_FUNCTIONS },
    { .name = "cuda-barriers", .run = cuda_barriers, .needs_kept = UNSTRUCTURED_FLOW },
    { .name = "cuda-constants", .run = cuda_constants, .needs_kept = OFFSETS },
    { .name = "cuda-vectors", .run = cuda_vector_loads, .needs_kept = OFFSETS },
    { .name = "cuda-refusals", .run = cuda_refusals, .needs_kept = UNDEFINED_FUNCTIONS },
    { .name = "printf-strings", .run = lower_printf_strings, .needs_kept = OFFSETS },
    { .name = "link-check", .run = lower_check_links, .removes = UNDEFINED_FUNCTIONS },
    { 0 },
};

static const Pass opencl_passes[] = {
    { .name = "shadow-addresses", .run = opt_name_shadow_addresses, .needs_kept = OFFSETS },
    { .name = "warps", .run = warps_lower, .needs_kept = BUILTIN_VALUES | UNSTRUCTURED_FLOW },
    { .name = "cuda-intrinsics", .run = cuda_bound_intrinsics },
    { .name = "inline-events", .run = workaround_inline_events, .needs_kept = UNSTRUCTURED_FLOW },
    { .name = "unroll", .run = opt_unroll, .needs_kept = UNSTRUCTURED_FLOW },
    { .name = "cycles", .run = structure_irreducible_flow, .needs_kept = UNSTRUCTURED_FLOW | BUILTIN_VALUES | OFFSETS },
    { .name = "initialisers", .run = lower_initialisers, .needs_kept = BUILTIN_VALUES },
    { .name = "extensions", .run = lower_extensions, .needs_kept = ILLEGAL_TYPES },
    { .name = "subgroup-masks", .run = workaround_subgroup_masks, .needs_kept = BUILTIN_VALUES },
    { .name = "work-item-globals", .run = opencl_work_item_globals, .needs_kept = MEMMOVES_AND_MEMSETS },
    { .name = "indices", .run = opencl_indices, .needs_kept = BUILTIN_VALUES | OFFSETS },
    { .name = "joins", .run = workaround_add_joins, .needs_kept = UNSTRUCTURED_FLOW | BUILTIN_VALUES },
    { .name = "guard-loops", .run = workaround_guard_loops, .needs_kept = BUILTIN_VALUES },
    { .name = "pin-loads", .run = workaround_pin_loads, .needs_kept = OFFSETS },
    { .name = "opaque-offsets", .run = workaround_opaque_offsets, .needs_kept = BUILTIN_VALUES | OFFSETS },
    { .name = "shared-variables", .run = workaround_shared_variables, .needs_kept = BUILTIN_VALUES | OFFSETS },
    { .name = "single-tasks", .run = workaround_single_tasks, .needs_kept = BUILTIN_VALUES },
    { .name = "operations", .run = opencl_operations, .removes = BUILTIN_VALUES },
    { .name = "copies", .run = lower_copies, .needs_kept = ILLEGAL_TYPES, .removes = MEMMOVES_AND_MEMSETS },
    { .name = "aggregates", .run = lower_aggregates, .removes = AGGREGATE_CHOICES | AGGREGATE_ACCESSES },
    { .name = "integer-builtins",
      .run = lower_integer_builtins,
      .needs_kept = ILLEGAL_TYPES,
      .removes = ILLEGAL_INTEGER_BUILTINS },
    { .name = "vectors",
      .run = lower_vectors,
      .needs_removed = AGGREGATE_CHOICES | ILLEGAL_INTEGER_BUILTINS,
      .removes = ILLEGAL_VECTORS },
    { .name = "integers",
      .run = lower_integers,
      .needs_removed = ILLEGAL_VECTORS | ILLEGAL_INTEGER_BUILTINS,
      .removes = ILLEGAL_INTEGERS },
    { .name = "workarounds", .run = workaround_opencl_instructions, .needs_removed = ILLEGAL_TYPES },
    { .name = "forms", .run = opencl_forms, .needs_removed = ILLEGAL_TYPES },
    { .name = "clean-up", .run = opt_simplify, .needs_kept = UNSTRUCTURED_FLOW },
    { .name = "returns", .run = workaround_merge_returns },
    { .name = "phis", .run = workaround_phis },
    { .name = "pointees",
      .run = opencl_pointees,
      .needs_removed = ILLEGAL_TYPES | MEMMOVES_AND_MEMSETS,
      .removes = OFFSETS },
    { .name = "hints", .run = opencl_hints },
    { 0 },
};

static const Pass vulkan_passes[] = {
    { .name = "shadow-addresses", .run = opt_drop_shadow_addresses, .needs_kept = OFFSETS },
    { .name = "warps", .run = warps_lower, .needs_kept = BUILTIN_VALUES | UNSTRUCTURED_FLOW },
    { .name = "initialisers", .run = lower_initialisers, .needs_kept = BUILTIN_VALUES },
    { .name = "extensions", .run = lower_extensions, .needs_kept = ILLEGAL_TYPES },
    { .name = "operations",
      .run = vulkan_operations,
      .needs_kept = BUILTIN_VALUES | OFFSETS,
      .removes = UNIFORM_GROUP_OPERATIONS },
    { .name = "maths",
      .run = vulkan_maths,
      .needs_kept = OPENCL_INSTRUCTIONS | ILLEGAL_TYPES,
      .removes = OPENCL_FLOAT_MATHS },
    { .name = "specialise", .run = vulkan_specialise, .needs_kept = KERNEL_PARAMETERS },
    { .name = "tables", .run = opt_tables, .needs_kept = MEMMOVES_AND_MEMSETS | MEMCPYS | OFFSETS },
    { .name = "rotate", .run = opt_rotate, .needs_kept = KERNEL_PARAMETERS | BUILTIN_VALUES | UNSTRUCTURED_FLOW },
    { .name = "interface",
      .run = vulkan_interface,
      .needs_removed = UNIFORM_GROUP_OPERATIONS,
      .needs_kept = OFFSETS,
      .removes = KERNEL_PARAMETERS | BUILTIN_VALUES | PRINTF_CALLS },
    { .name = "copies", .run = lower_copies, .needs_kept = ILLEGAL_TYPES, .removes = MEMMOVES_AND_MEMSETS | MEMCPYS },
    { .name = "aggregates", .run = lower_aggregates, .removes = AGGREGATE_CHOICES | AGGREGATE_ACCESSES },
    { .name = "memory",
      .run = vulkan_memory,
      .needs_removed = KERNEL_PARAMETERS | AGGREGATE_ACCESSES | MEMMOVES_AND_MEMSETS | MEMCPYS,
      .removes = OFFSETS },
    { .name = "mask-loads", .run = workaround_mask_loads, .needs_removed = OFFSETS },
    { .name = "probes", .run = vulkan_probes, .needs_removed = BUILTIN_VALUES },
    { .name = "simplify-words", .run = opt_simplify, .needs_kept = UNSTRUCTURED_FLOW },
    { .name = "read-only", .run = vulkan_read_only, .needs_removed = OFFSETS, .needs_kept = UNSTRUCTURED_FLOW },
    { .name = "merge", .run = vulkan_merge, .needs_removed = OFFSETS, .needs_kept = UNSTRUCTURED_FLOW },
    { .name = "integer-builtins",
      .run = lower_integer_builtins,
      .needs_removed = OPENCL_FLOAT_MATHS | PRINTF_CALLS,
      .needs_kept = ILLEGAL_TYPES,
      .removes = OPENCL_INSTRUCTIONS | ILLEGAL_INTEGER_BUILTINS },
    { .name = "vectors",
      .run = lower_vectors,
      .needs_removed = AGGREGATE_CHOICES | ILLEGAL_INTEGER_BUILTINS,
      .removes = ILLEGAL_VECTORS },
    { .name = "narrow", .run = lower_narrow, .needs_kept = ILLEGAL_INTEGERS | UNSTRUCTURED_FLOW },
    { .name = "integers",
      .run = lower_integers,
      .needs_removed = ILLEGAL_VECTORS | ILLEGAL_INTEGER_BUILTINS,
      .removes = ILLEGAL_INTEGERS },
    { .name = "workarounds",
      .run = workaround_vulkan_instructions,
      .needs_removed = ILLEGAL_TYPES,
      .needs_kept = SIGNED_REMAINDERS },
    { .name = "arithmetic", .run = vulkan_arithmetic, .needs_removed = ILLEGAL_TYPES, .removes = SIGNED_REMAINDERS },
    { .name = "branches", .run = opt_branches, .needs_removed = ILLEGAL_TYPES, .needs_kept = UNSTRUCTURED_FLOW },
    { .name = "clean-up", .run = opt_simplify, .needs_kept = UNSTRUCTURED_FLOW },
    { .name = "hoist", .run = opt_hoist, .needs_kept = UNSTRUCTURED_FLOW },
    { .name = "swiftshader", .run = workaround_swiftshader, .needs_removed = ILLEGAL_TYPES },
    { .name = "structurise", .run = structure_all_flow, .removes = UNSTRUCTURED_FLOW },
    { .name = "reflect", .run = vulkan_reflect, .needs_removed = KERNEL_PARAMETERS | OFFSETS },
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
        if (options->verify_each && job->module)
            promises_check_before(job->module, pass);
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
            promises_check_after(job->module, pass);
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

static const BackendProgram *finish_program(Job *job, Diagnostic *diagnostic)
{
    BackendProgram program = { job->module };
    return job_finish(job, diagnostic) ? arena_copy(job->sink.arena, &program, sizeof program) : NULL;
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
    return finish_program(job, diagnostic);
}

const BackendKernel *backend_kernels(Arena *arena, const BackendProgram *program, uint32_t *count)
{
    BackendKernel *kernels = ARENA_ARRAY(arena, BackendKernel, program->module->functions.count);
    *count = 0;
    IR_EACH_FUNCTION(function, program->module)
        if (function->kernel)
            kernels[(*count)++] = *function->kernel;
    return kernels;
}

static void keep_kernels(IrModule *module, const bool *keep)
{
    uint32_t index = 0;
    IR_EACH_FUNCTION(function, module) {
        if (!function->kernel || keep[index++])
            continue;
        function->kernel = NULL;
        function->value.linkage = IR_INTERNAL;
    }
    ir_remove_unused(module);
}

const BackendProgram *backend_keep_kernels(Arena *arena, const BackendProgram *program, const bool *keep,
                                           const BackendOptions *options, Diagnostic *diagnostic)
{
    Job *const job = job_new(arena, options);
    if (!setjmp(job->sink.unwind)) {
        job->module = ir_module_clone(program->module, arena, &job->sink, options);
        keep_kernels(job->module, keep);
    }
    return finish_program(job, diagnostic);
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
    result->kernels = backend_kernels(job->sink.arena, &(BackendProgram){ job->module }, &result->kernel_count);
    begin_step(job, "emit");
    result->words = spirv_emit(job->module, job->sink.arena, &result->word_count);
    end_step(job);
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

bool backend_has_spec_id(const BackendProgram *program, uint32_t spec_id)
{
    return map_get(&program->module->spec_ids, spec_id) != NULL;
}

uint32_t backend_pointer_bits(const BackendProgram *program)
{
    return program->module->pointer_bits;
}

bool backend_uses_warps(const BackendProgram *program)
{
    return warps_are_used(program->module);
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
