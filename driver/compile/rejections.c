/* A combination may be rejected because the source is not meant for it, or because its branch has a mistake. Leaving
 * out the second kind would hand its devices another branch's code, so only what is proved to be the first is. */
#include "driver/compile/rejections.h"

#include "driver/compile/messages.h"

typedef struct Rejection {
    Variant *variant;
    bool is_left_out;
    const Translation *retry;
} Rejection;

typedef struct Judge {
    Plan *plan;
    Vec(Rejection) rejections;
    Target lender; /* it has every feature */
} Judge;

static bool has_accepted_variant(const Plan *plan)
{
    VEC_EACH(i, &plan->variants)
        if (plan->variants.items[i].translation->ok)
            return true;
    return false;
}

static bool lacks_features(const Plan *plan, const Target *target, const Target *lender)
{
    for (size_t row = 0; row < FEATURE_COUNT; row++)
        if (lender->grants[row] && !target->grants[row] && frontend_depends_on(plan->request, &feature_table[row]))
            return true;
    return false;
}

static bool has_all_that_is_on(const Variant *other, const Combination *combination)
{
    for (uint32_t i = 0; i < combination->count; i++) {
        const Feature *feature = feature_find(combination->choices[i].name);
        if (combination->choices[i].is_on && !(feature && target_has_feature(&other->target, feature)))
            return false;
    }
    return true;
}

/* Whether each of its lines is accepted in a richer combination. It then has no code of its own that could be wrong,
 * and only misses what the other branches define. */
static bool is_only_incomplete(const Plan *plan, const Variant *variant)
{
    const Branch *branch = variant->branch;
    Arena arena = { 0 };
    Map lines = { 0 };
    VEC_EACH(i, &plan->variants) {
        const Variant *other = &plan->variants.items[i];
        if (other->translation->ok && other->branch && other->branch->probe &&
            plan_setting_of(plan, other) == plan_setting_of(plan, variant) &&
            has_all_that_is_on(other, &branch->combination))
            probe_add_lines(other->branch->probe, &arena, &lines);
    }
    bool is_incomplete = lines.count && probe_has_only_lines(branch->probe, &lines);
    arena_release(&arena);
    return is_incomplete;
}

/* ---- The steps: each looks at the rejections that the earlier ones have left ---- */

static bool is_vendors(const Variant *variant)
{
    return variant->target.extension_given && !variant->asked->extension_given;
}

static bool is_pending(const Rejection *rejection)
{
    return !rejection->is_left_out && !rejection->variant->translation->ok;
}

/* kiln cannot tell a mistake in a vendor's branch from what only the vendor's compiler knows. */
static void find_unwanted(void *context, size_t index)
{
    const Judge *judge = context;
    Rejection *rejection = &judge->rejections.items[index];
    const Probe *probe = rejection->variant->branch->probe;
    Probe own = { .target = rejection->variant->target };
    if (!probe)
        probe_run(&own, judge->plan->request, &(Words){ 0 });
    rejection->is_left_out = (probe ? probe : &own)->reaches_error || is_vendors(rejection->variant);
    arena_release(&own.arena);
}

/* With the types and builtins of the features that a combination lacks, its other kernels can be built. */
static Status lend_features(Judge *judge)
{
    Plan *plan = judge->plan;
    uint32_t first = plan->translations.count;
    Leniency leniency = { arena_copy(plan->arena, &judge->lender, sizeof judge->lender), .hides_macros = true };
    VEC_EACH(i, &judge->rejections) {
        Rejection *rejection = &judge->rejections.items[i];
        if (is_pending(rejection) && lacks_features(plan, &rejection->variant->target, &judge->lender))
            rejection->retry = plan_add_translation(plan, &rejection->variant->target, leniency);
    }
    Status status = plan_translate(plan, first);
    VEC_EACH(i, &judge->rejections) {
        const Rejection *rejection = &judge->rejections.items[i];
        if (rejection->retry && rejection->retry->ok)
            rejection->variant->translation = rejection->retry;
    }
    return status;
}

static Status find_incomplete(Judge *judge)
{
    Plan *plan = judge->plan;
    uint32_t first = plan->translations.count;
    VEC_EACH(i, &judge->rejections) {
        Rejection *rejection = &judge->rejections.items[i];
        const Variant *variant = rejection->variant;
        rejection->retry = NULL;
        if (is_pending(rejection) && variant->branch->probe && is_only_incomplete(plan, variant))
            rejection->retry = plan_add_translation(plan, &variant->target, (Leniency){ .ignores_warnings = true });
    }
    Status status = plan_translate(plan, first);
    /* A warning under -Werror is no reason. */
    VEC_EACH(i, &judge->rejections)
        judge->rejections.items[i].is_left_out |=
            judge->rejections.items[i].retry && !judge->rejections.items[i].retry->ok;
    return status;
}

static void leave_out(const Judge *judge, bool warns)
{
    Plan *plan = judge->plan;
    Messages reasons = { .arena = plan->arena };
    VEC_EACH(i, &judge->rejections) {
        Variant *variant = judge->rejections.items[i].variant;
        if (!judge->rejections.items[i].is_left_out)
            continue;
        const FrontendResult *result = variant->translation->results;
        while (result->ok)
            result++;
        messages_add(&reasons, messages_first_error(plan->arena, result->diagnostics), variant->target.spec, NULL);
        variant->translation = NULL;
    }
    for (uint32_t i = 0; i < reasons.list.count && warns; i++) {
        const Message *reason = reasons.list.items[i];
        report_warning("%s %s left out, since clang reports: %s", messages_list(plan->arena, &reason->targets),
                       reason->targets.count > 1 ? "are" : "is", reason->text);
    }
    uint32_t kept = 0;
    VEC_EACH(i, &plan->variants)
        if (plan->variants.items[i].translation)
            plan->variants.items[kept++] = plan->variants.items[i];
    plan->variants.count = kept;
}

Status rejections_settle(Plan *plan)
{
    Judge judge = { plan };
    VEC_EACH(i, &plan->variants)
        if (plan->variants.items[i].branch && !plan->variants.items[i].translation->ok)
            VEC_PUSH(plan->arena, &judge.rejections, (Rejection){ &plan->variants.items[i] });
    if (!judge.rejections.count)
        return STATUS_DONE;
    if (!has_accepted_variant(plan)) {
        /* The build fails, and the vendors' branches would only bury the reason. */
        VEC_EACH(i, &judge.rejections)
            judge.rejections.items[i].is_left_out = is_vendors(judge.rejections.items[i].variant);
        leave_out(&judge, false);
        return STATUS_DONE;
    }
    (void)target_parse(plan->arena, "opencl3.0+all", &judge.lender);
    jobs_run(plan->jobs, "checking branches", judge.rejections.count, find_unwanted, &judge);
    Status status = lend_features(&judge);
    if (!status)
        status = find_incomplete(&judge);
    if (!status)
        leave_out(&judge, !plan->request->no_warnings);
    return status;
}
