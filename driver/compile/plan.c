/* Which variants a compilation has, and the front end's work for them.
 *
 * The two depend on each other: +auto varies the features that the sources test, and one run of clang serves the
 * targets that the sources cannot tell apart, but only a run shows which files the sources include. So the plan is made
 * in rounds, each from all the text seen so far, until a round needs no further run. */
#include "driver/compile/plan.h"

#include <string.h>

#include "driver/compile/messages.h"
#include "driver/compile/parameters.h"
#include "driver/compile/rejections.h"
#include "driver/compile/sharing.h"

/* ---- Running the front end ---- */

typedef struct Round {
    const Plan *plan;
    Translation **translations;
} Round;

FrontendGoal plan_goal(const Request *request)
{
    if (request->emit == EMIT_PREPROCESSED)
        return FRONTEND_PREPROCESSED;
    return request->backend.debug_lines ? FRONTEND_BITCODE_WITH_LINES : FRONTEND_BITCODE;
}

static void translate_input(void *context, size_t index)
{
    const Round *round = context;
    const Request *request = round->plan->request;
    Translation *translation = round->translations[index / request->inputs.count];
    size_t i = index % request->inputs.count;
    const Input *input = &request->inputs.items[i];
    if (input_is_source(input))
        translation->results[i] = frontend_run_leniently(&translation->arenas[i], request, &translation->target,
                                                         translation->leniency, input, plan_goal(request));
    else
        translation->results[i] = (FrontendResult){ .ok = true, .output = input->content, .diagnostics = "" };
}

Translation *plan_add_translation(Plan *plan, const Target *target, Leniency leniency)
{
    Translation *translation = ARENA_NEW(plan->arena, Translation);
    *translation = (Translation){
        .target = *target,
        .leniency = leniency,
        .results = ARENA_ARRAY(plan->arena, FrontendResult, plan->request->inputs.count),
        .arenas = ARENA_ARRAY(plan->arena, Arena, plan->request->inputs.count),
    };
    VEC_PUSH(plan->arena, &plan->translations, translation);
    return translation;
}

static bool needs_vocabulary(const Plan *plan)
{
    return plan->asked.count > 1 || (plan->asked.count && plan->asked.items[0].automatic) ||
           plan->request->parameter_prelude;
}

static Status absorb(Plan *plan, Translation *translation)
{
    translation->ok = true;
    VEC_EACH(i, &plan->request->inputs) {
        const FrontendResult *result = &translation->results[i];
        if (result->failure) {
            Messages messages = { .arena = plan->arena };
            messages_add_clang(&messages, result->diagnostics, translation->target.spec);
            messages_print_clang(&messages, 1);
            return report_error(STATUS_BAD_INPUT, "%s", result->failure);
        }
        translation->ok &= result->ok;
        for (uint32_t j = 0; j < result->includes.count && needs_vocabulary(plan); j++)
            vocabulary_add_file(&plan->vocabulary, result->includes.items[j]);
    }
    return STATUS_DONE;
}

Status plan_translate(Plan *plan, uint32_t first)
{
    Round round = { plan, plan->translations.items + first };
    size_t count = plan->translations.count - first;
    if (count)
        jobs_run(plan->jobs, "running clang", count * plan->request->inputs.count, translate_input, &round);
    Status status = STATUS_DONE;
    for (size_t i = 0; !status && i < count; i++)
        status = absorb(plan, round.translations[i]);
    return status;
}

/* ---- Planning a round ---- */

static void read_macro(Plan *plan, const char *definition)
{
    const char *body = definition + strcspn(definition, "=(");
    vocabulary_add_text(&plan->vocabulary, "the command line", (Bytes){ body, strlen(body) });
}

static void read_command_line_text(Plan *plan)
{
    const Request *request = plan->request;
    VEC_EACH(i, &request->inputs) {
        const Input *input = &request->inputs.items[i];
        if (input_is_source(input))
            vocabulary_add_text(&plan->vocabulary, input->path, input->content);
    }
    VEC_EACH(i, &request->macros)
        read_macro(plan, request->macros.items[i]);
    VEC_EACH(i, &plan->asked)
        VEC_EACH(j, &plan->asked.items[i].defines)
            read_macro(plan, plan->asked.items[i].defines.items[j]);
    plan->vocabulary.incomplete |= request->raw_clang_options.count > 0;
}

static Status list_variants(Plan *plan)
{
    const Request *request = plan->request;
    plan->variants.count = 0;
    VEC_EACH(i, &plan->asked) {
        const Target *asked = &plan->asked.items[i];
        Branches branches = { 0 };
        if (!asked->automatic)
            VEC_PUSH(plan->arena, &plan->variants, (Variant){ *asked, asked });
        else if (branches_find(&plan->explorer, asked, &branches))
            return STATUS_BAD_INPUT;
        VEC_EACH(j, &branches)
            VEC_PUSH(plan->arena, &plan->variants,
                     (Variant){ branches.items[j].combination.target, asked, &branches.items[j] });
    }
    if (plan->variants.count > SPECS_MOST_VARIANTS)
        return report_error(STATUS_BAD_USAGE, "there are more than %d variants", SPECS_MOST_VARIANTS);
    if (plan->variants.count != 1 && !request_makes_bundle(request))
        return report_error(STATUS_BAD_USAGE, "only a bundle can hold %u variants; give a single --target%s",
                            plan->variants.count,
                            plan->variants.count > plan->asked.count ? ", with +all for +auto" : "");
    return STATUS_DONE;
}

static const Translation *find_translation(const Plan *plan, Sharing *sharing, const Target *target)
{
    const Translation *serving = NULL;
    VEC_EACH(i, &plan->translations) {
        const Translation *translation = plan->translations.items[i];
        if (sharing_is_identical(sharing, &translation->target, target))
            return translation;
        if (!serving && translation->ok && sharing_serves(sharing, &translation->target, target))
            serving = translation;
    }
    return serving;
}

static size_t count_waiting_served(const Plan *plan, Sharing *sharing, const Target *built)
{
    size_t count = 0;
    VEC_EACH(i, &plan->variants)
        count +=
            !plan->variants.items[i].translation && sharing_serves(sharing, built, &plan->variants.items[i].target);
    return count;
}

/* Adds as few translations as promise to serve all the variants that have none. */
static void add_translations(Plan *plan, Sharing *sharing)
{
    size_t *reach = ARENA_ARRAY(plan->arena, size_t, plan->variants.count);
    VEC_EACH(i, &plan->variants)
        if (!plan->variants.items[i].translation)
            reach[i] = count_waiting_served(plan, sharing, &plan->variants.items[i].target);
    for (;;) {
        size_t best = SIZE_MAX;
        VEC_EACH(i, &plan->variants)
            if (!plan->variants.items[i].translation && (best == SIZE_MAX || reach[i] > reach[best]))
                best = i;
        if (best == SIZE_MAX)
            return;
        const Translation *translation =
            plan_add_translation(plan, &plan->variants.items[best].target, (Leniency){ 0 });
        VEC_EACH(i, &plan->variants) {
            Variant *variant = &plan->variants.items[i];
            if (!variant->translation && sharing_serves(sharing, &translation->target, &variant->target))
                variant->translation = translation;
        }
    }
}

static Status translate_variants(Plan *plan)
{
    for (;;) {
        Status status = list_variants(plan);
        if (status)
            return status;
        Sharing sharing = sharing_open(plan->arena, plan->request, &plan->vocabulary);
        VEC_EACH(i, &plan->variants)
            plan->variants.items[i].translation = find_translation(plan, &sharing, &plan->variants.items[i].target);
        uint32_t first = plan->translations.count;
        add_translations(plan, &sharing);
        if (first == plan->translations.count)
            return STATUS_DONE;
        status = plan_translate(plan, first);
        if (status)
            return status;
    }
}

/* ---- The outcome ---- */

/* clang names UTF-16 only if it has a byte order mark. */
static void check_encodings(const Plan *plan)
{
    Words includes = { 0 };
    plan_add_includes(plan, &includes);
    VEC_EACH(i, &includes) {
        Arena scratch = { 0 };
        const char *path = includes.items[i];
        Bytes text;
        bool is_sound =
            !file_is_regular(path) || file_try_read(&scratch, path, &text) || file_check_encoding(path, text);
        arena_release(&scratch);
        if (!is_sound)
            return;
    }
}

static Status settle_variants(Plan *plan)
{
    Status status = rejections_settle(plan);
    if (status)
        return status;
    Messages messages = { .arena = plan->arena };
    const Translation *rejected = NULL;
    VEC_EACH(i, &plan->variants) {
        const Variant *variant = &plan->variants.items[i];
        if (!variant->translation->ok && !rejected)
            rejected = variant->translation;
        VEC_EACH(j, &plan->request->inputs)
            messages_add_clang(&messages, variant->translation->results[j].diagnostics, variant->target.spec);
    }
    messages_print_clang(&messages, plan->variants.count);
    if (!rejected)
        return parameter_check_strings(plan);
    check_encodings(plan);
    parameter_explain_rejection(plan, rejected);
    return STATUS_BAD_INPUT;
}

Status plan_make(Plan *plan)
{
    plan->vocabulary = (Vocabulary){ .arena = plan->arena };
    plan->explorer = (Explorer){ plan->arena, plan->request, plan->jobs, &plan->vocabulary };
    Status status = specs_collect(plan->arena, plan->request, &plan->asked);
    if (!status)
        status = parameter_targets_multiply(plan);
    if (status)
        return status;
    if (needs_vocabulary(plan))
        read_command_line_text(plan);
    status = translate_variants(plan);
    return status ? status : settle_variants(plan);
}

void plan_release(Plan *plan)
{
    branches_release(&plan->explorer);
    VEC_EACH(i, &plan->translations)
        VEC_EACH(j, &plan->request->inputs)
            arena_release(&plan->translations.items[i]->arenas[j]);
}

void plan_add_includes(const Plan *plan, Words *includes)
{
    /* What a rejected combination read counts too: a change there may make it succeed. */
    VEC_EACH(i, &plan->translations) {
        VEC_EACH(j, &plan->request->inputs) {
            const FrontendResult *result = &plan->translations.items[i]->results[j];
            VEC_EACH(k, &result->includes)
                VEC_PUSH(plan->arena, includes, result->includes.items[k]);
            for (uint32_t k = 0; k < result->own_headers.count && plan->request->dependencies.system_headers; k++)
                VEC_PUSH(plan->arena, includes, result->own_headers.items[k]);
        }
    }
    VEC_EACH(i, &plan->explorer.probes)
        VEC_EACH(j, &plan->explorer.probes.items[i]->includes)
            VEC_PUSH(plan->arena, includes, plan->explorer.probes.items[i]->includes.items[j]);
}
