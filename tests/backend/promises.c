/* Passes that break their promises, or stand in the wrong order, must be caught. */
#include <stdio.h>
#include <string.h>

#include "backend/ir/builder.h"
#include "backend/promises.h"

static void do_nothing(IrModule *module)
{
    (void)module;
}

static void add_remainder(IrModule *module)
{
    IrBuilder b = ir_builder_at_end(ir_block_new(ir_function_new(module, "f", ir_type_int(module, 32)), NULL));
    ir_build_return(&b, ir_build_binary(&b, SpvOpSRem, ir_u32(module, 3), ir_u32(module, 2)));
}

static void remove_remainders(IrModule *module)
{
    IR_EACH_FUNCTION(function, module)
        IR_EACH_FUNCTION_INST(inst, function)
            if (inst->op == SpvOpSRem)
                ir_replace(inst, ir_u32(module, 1));
}

static void add_loop(IrModule *module)
{
    IrBuilder b = ir_builder_at_end(ir_block_new(ir_function_new(module, "g", ir_type_void(module)), NULL));
    IrLoop loop = ir_begin_loop(&b, ir_u32(module, 0), ir_u32(module, 4), ir_u32(module, 1));
    ir_end_loop(&b, &loop);
    ir_build_return(&b, NULL);
}

static const Pass adds = { .name = "adds", .run = add_remainder };
static const Pass removes = { .name = "removes", .run = remove_remainders, .removes = SIGNED_REMAINDERS };
static const Pass idle = { .name = "idle", .run = do_nothing, .removes = SIGNED_REMAINDERS };
static const Pass late = { .name = "late", .run = do_nothing, .needs_removed = SIGNED_REMAINDERS };
static const Pass early = { .name = "early", .run = do_nothing, .needs_kept = SIGNED_REMAINDERS };
static const Pass loops = { .name = "loops", .run = add_loop, .removes = UNSTRUCTURED_FLOW };

static const struct {
    const Pass *passes[5];
    const char *message;
} cases[] = {
    { { &adds, &early, &removes, &late }, NULL },
    { { &adds, &idle }, "'idle' did not remove signed remainders" },
    { { &adds, &removes, &adds }, "'adds' brought back signed remainders" },
    { { &adds, &late, &removes }, "'late' must follow a pass that removes signed remainders" },
    { { &adds, &removes, &early }, "'early' must precede the pass that removes signed remainders" },
    { { &loops }, "'loops' did not remove unstructured flow" },
};

static void run(DiagnosticSink *sink, const Pass *const *passes)
{
    static const BackendOptions options = { .verify_each = true };
    IrModule *module = ir_module_new(sink->arena, sink, &options, 64);
    for (; *passes; passes++) {
        promises_check_before(module, *passes);
        (*passes)->run(module);
        promises_check_after(module, *passes);
    }
}

static const char *first_fault(Arena *arena, const Pass *const *passes)
{
    DiagnosticSink *const sink = ARENA_NEW(arena, DiagnosticSink);
    sink->arena = arena;
    if (!setjmp(sink->unwind))
        run(sink, passes);
    return sink->diagnostic.message;
}

int main(void)
{
    Arena arena = { 0 };
    int status = 0;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *message = first_fault(&arena, cases[i].passes);
        if (cases[i].message ? !message || !strstr(message, cases[i].message) : message != NULL) {
            printf("case %zu: %s\n", i, message ? message : "no fault");
            status = 1;
        }
    }
    arena_release(&arena);
    return status;
}
