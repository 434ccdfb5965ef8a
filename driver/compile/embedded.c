/* Checks that embedded source stands alone. */
#include "driver/compile/embedded.h"

#include <string.h>

#include "driver/compile/messages.h"

/* The options that both clang and a driver take, and then `more`. */
static Request as_for_driver(const Plan *plan, const Words *more)
{
    const Request *whole = plan->request;
    Request request = *whole;
    request.clang_options = (Words){ 0 };
    request.parameter_prelude = NULL;
    VEC_EACH(i, &whole->clang_options)
        VEC_EACH(j, &whole->source_options)
            if (strcmp(whole->clang_options.items[i], whole->source_options.items[j]) == 0)
                VEC_PUSH(plan->arena, &request.clang_options, whole->source_options.items[j]);
    VEC_PUSH(plan->arena, &request.clang_options, "-w");
    VEC_PUSH(plan->arena, &request.clang_options, "-P");
    VEC_EACH(i, more)
        VEC_PUSH(plan->arena, &request.clang_options, more->items[i]);
    return request;
}

/* Whether what -Xclang passes, which no driver will get, changes the preprocessed text. */
static bool needs_raw_options(const Plan *plan, const Request *bare, const Target *target, const Input *input)
{
    if (!plan->request->raw_clang_options.count)
        return false;
    Request raw = as_for_driver(plan, &plan->request->raw_clang_options);
    const char *with = frontend_run(plan->arena, &raw, target, input, FRONTEND_PREPROCESSED).output.data;
    const char *without = frontend_run(plan->arena, bare, target, input, FRONTEND_PREPROCESSED).output.data;
    return strcmp(with + strspn(with, " \n"), without + strspn(without, " \n")) != 0;
}

static Status check_target(const Plan *plan, Target target, Bytes source)
{
    Request request = as_for_driver(plan, &(Words){ 0 });
    Input input = request.inputs.items[0];
    input.content = source;
    input.is_stream = true;
    bool has_defines = target.defines.count;
    target.defines.count = 0;
    FrontendResult result = frontend_run(plan->arena, &request, &target, &input, FRONTEND_BITCODE);
    if (result.failure)
        return report_error(STATUS_BAD_INPUT, "%s", result.failure);
    if (!result.ok) {
        Messages messages = { .arena = plan->arena };
        messages_add_clang(&messages, result.diagnostics, target.spec);
        messages_print_clang(&messages, 1);
        return report_error(STATUS_BAD_INPUT, "the source that --embed-source would add does not compile alone%s",
                            has_defines ? "; it does not get a target's define=, so give that macro a default" : "");
    }
    if (needs_raw_options(plan, &request, &target, &input))
        return report_error(STATUS_BAD_INPUT, "--embed-source cannot keep what -Xclang does to the source; "
                                              "use -D, -U, -I or -include");
    return STATUS_DONE;
}

Status embedded_check(const Plan *plan, Bytes source)
{
    bool checked = false;
    VEC_EACH(i, &plan->variants) {
        const Variant *variant = &plan->variants.items[i];
        bool is_new = variant->target.api == TARGET_OPENCL && !variant->translation->leniency.lender;
        for (uint32_t j = 0; j < i; j++)
            is_new &= plan->variants.items[j].target.api != TARGET_OPENCL ||
                      plan->variants.items[j].translation != variant->translation;
        Status status = is_new ? check_target(plan, variant->target, source) : STATUS_DONE;
        if (status)
            return status;
        checked |= is_new;
    }
    return checked ? STATUS_DONE : check_target(plan, plan->variants.items[0].target, source);
}
