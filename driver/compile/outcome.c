/* Decides what the backend's failures mean. Under +auto a kernel may be missing from some variants, but not from all.
 */
#include "driver/compile/outcome.h"

#include <stdio.h>
#include <string.h>

#include "driver/compile/messages.h"
#include "driver/needs.h"
#include "driver/quote.h"
#include "driver/words.h"

/* ---- Diagnostics ---- */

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

Status outcome_report_diagnostic(const Plan *plan, const Diagnostic *diagnostic, const Words *specs)
{
    Arena *arena = plan->arena;
    Status status = diagnostic->internal ? STATUS_FAULT : STATUS_BAD_INPUT;
    report_error_at(status, place_of(arena, plan->request, diagnostic), "%s%s", describe(arena, diagnostic),
                    specs->count ? arena_printf(arena, " [%s]", messages_list(arena, specs)) : "");
    if (diagnostic->internal && specs->count)
        report_note("%s", product_how_to_reproduce(arena, specs->items[0]));
    return status;
}

static const char *spell(const Plan *plan, const Diagnostic *diagnostic)
{
    return arena_printf(plan->arena, "%s: %s", place_of(plan->arena, plan->request, diagnostic),
                        describe(plan->arena, diagnostic));
}

void outcome_print_logs(const Build *build, const Products *products)
{
    const Plan *plan = build->plan;
    VEC_EACH(i, products) {
        const Product *product = products->items[i];
        if (product->log.length && build->attempts.count > 1)
            report_note("for %s:", product->target.spec);
        (void)fputs(quote_lines(plan->arena, text_string(&product->log)), stderr);
    }
}

/* ---- The forms of each kernel ---- */

/* All that a host must get right, as text. */
static const char *signature_of(Arena *arena, const BackendKernel *kernel)
{
    Text text = { .arena = arena };
    text_printf(&text, "(");
    for (uint32_t i = 0; i < kernel->argument_count; i++) {
        static const char *const spaces[] = { [BACKEND_ARGUMENT_GLOBAL] = "global ",
                                              [BACKEND_ARGUMENT_CONSTANT] = "constant ",
                                              [BACKEND_ARGUMENT_LOCAL] = "local ",
                                              [BACKEND_ARGUMENT_PIPE] = "pipe ",
                                              [BACKEND_ARGUMENT_QUEUE] = NULL };
        const BackendArgument *argument = &kernel->arguments[i];
        text_printf(&text, "%s%s%s", i ? ", " : "", spaces[argument->kind] ? spaces[argument->kind] : "",
                    argument->base_type_name);
        if (argument->kind == BACKEND_ARGUMENT_VALUE)
            text_printf(&text, " [%u bytes]", argument->size);
    }
    text_printf(&text, ")");
    if (kernel->layout_digest)
        text_printf(&text, " with struct layout %06x", kernel->layout_digest);
    const uint32_t *size = kernel->required_size;
    if (size[0])
        text_printf(&text, " for work-groups of %u x %u x %u", size[0], size[1], size[2]);
    return text_string(&text);
}

typedef struct Form {
    uint32_t product;
    const char *signature;
    const Omission *omission; /* or NULL */
} Form;

/* Under one setting of the parameters. */
typedef struct Kernel {
    const char *name;
    uint32_t setting;
    Vec(Form) forms; /* in the products' order */
} Kernel;

typedef struct Kernels {
    Vec(Kernel *) list;
    Map by_name;
} Kernels;

static void add_form(Arena *arena, Kernels *kernels, uint32_t setting, const BackendKernel *described, Form form)
{
    void **slot = map_slot_bytes(arena, &kernels->by_name, described->name, strlen(described->name));
    Kernel *kernel = *slot;
    if (!kernel || kernel->setting != setting) {
        *slot = kernel = arena_copy(arena, &(Kernel){ described->name, setting }, sizeof *kernel);
        VEC_PUSH(arena, &kernels->list, kernel);
    }
    form.signature = signature_of(arena, described);
    VEC_PUSH(arena, &kernel->forms, form);
}

static Kernels list_kernels(const Build *build)
{
    Arena *arena = build->plan->arena;
    Kernels kernels = { 0 };
    VEC_EACH(i, &build->products) {
        const Product *product = build->products.items[i];
        uint32_t setting = plan_setting_of(build->plan, product->variant);
        for (uint32_t j = 0; product->ok && j < product->module.kernel_count; j++)
            add_form(arena, &kernels, setting, &product->module.kernels[j], (Form){ i });
        VEC_EACH(j, &product->omitted)
            add_form(arena, &kernels, setting, product->omitted.items[j].kernel,
                     (Form){ i, .omission = &product->omitted.items[j] });
    }
    return kernels;
}

static void warn_of_forms(const Build *build, const Kernel *kernel)
{
    Messages signatures = { .arena = build->plan->arena };
    VEC_EACH(i, &kernel->forms)
        if (!kernel->forms.items[i].omission)
            messages_add(&signatures, kernel->forms.items[i].signature,
                         build->products.items[kernel->forms.items[i].product]->target.spec, NULL);
    uint32_t count = 0;
    VEC_EACH(i, &build->products)
        count += plan_setting_of(build->plan, build->products.items[i]->variant) == kernel->setting;
    if (!signatures.list.count || (signatures.list.count == 1 && kernel->forms.count == count))
        return;
    report_warning("the kernel '%s' %s, so the host must ask which variant it got", kernel->name,
                   signatures.list.count > 1 ? "has different signatures" : "is missing from some variants");
    VEC_EACH(i, &signatures.list) {
        const Message *form = signatures.list.items[i];
        report_note("it is %s%s in %s", kernel->name, form->text, messages_list(signatures.arena, &form->targets));
    }
}

/* ---- Failures ---- */

/* A vendor's branch may need what only the vendor's compiler has, and a lent feature may be beyond the backend. */
static bool is_optional(const Product *product)
{
    return product->variant->branch && (product->target.extension_given || product->translation->leniency.lender);
}

/* Some variant must have the kernel. The devices of this one may turn to a later one, which must take its arguments. */
static bool may_be_omitted(const Build *build, const Kernel *kernel, const Form *form)
{
    const Product *product = build->products.items[form->product];
    bool is_built = product->target.extension_given;
    VEC_EACH(i, &kernel->forms) {
        const Form *other = &kernel->forms.items[i];
        if (other->omission)
            continue;
        is_built = true;
        if (other > form && build->products.items[other->product]->variant->asked == product->variant->asked &&
            !is_optional(product) && strcmp(other->signature, form->signature) != 0)
            return false;
    }
    return is_built;
}

static bool has_kernel(const Build *build)
{
    VEC_EACH(i, &build->products)
        if (build->products.items[i]->ok && build->products.items[i]->module.kernel_count)
            return true;
    return false;
}

static Status report_failures(const Build *build, const Kernels *kernels)
{
    const Plan *plan = build->plan;
    Messages errors = { .arena = plan->arena }, warnings = { .arena = plan->arena };
    bool has_module = has_kernel(build);
    VEC_EACH(i, &build->products) {
        const Product *product = build->products.items[i];
        if (product->ok)
            continue;
        const char *text = spell(plan, &product->diagnostic);
        if (has_module && is_optional(product) && !product->diagnostic.internal)
            messages_add(&warnings, text, product->target.spec, NULL);
        else
            messages_add(&errors, text, product->target.spec, &product->diagnostic);
    }
    VEC_EACH(i, &kernels->list) {
        const Kernel *kernel = kernels->list.items[i];
        VEC_EACH(j, &kernel->forms) {
            const Form *form = &kernel->forms.items[j];
            const Diagnostic *diagnostic = form->omission ? &form->omission->diagnostic : NULL;
            const char *spec = build->products.items[form->product]->target.spec;
            if (diagnostic && has_module && may_be_omitted(build, kernel, form))
                messages_add(&warnings, arena_printf(plan->arena, "%s %s", spell(plan, diagnostic), kernel->name), spec,
                             form);
            else if (diagnostic)
                messages_add(&errors, spell(plan, diagnostic), spec, diagnostic);
        }
    }
    Status status = STATUS_DONE;
    VEC_EACH(i, &errors.list) {
        const Message *error = errors.list.items[i];
        status = status_worse(status, outcome_report_diagnostic(plan, error->first_origin, &error->targets));
    }
    for (uint32_t i = 0; i < warnings.list.count && !status && !plan->request->no_warnings; i++) {
        const Message *warning = warnings.list.items[i];
        const Form *form = warning->first_origin;
        const char *targets = messages_list(plan->arena, &warning->targets);
        if (form)
            report_warning("the kernel '%s' is left out of %s: %s", form->omission->kernel->name, targets,
                           spell(plan, &form->omission->diagnostic));
        else
            report_warning("%s %s left out: %s", targets, warning->targets.count > 1 ? "are" : "is", warning->text);
    }
    return status;
}

/* ---- Which products stay ---- */

static void drop_empty(Build *build)
{
    Products kept = { 0 };
    bool wants_kernels = has_kernel(build) && !build->plan->request->backend.create_library;
    VEC_EACH(i, &build->products) {
        Product *product = build->products.items[i];
        bool needs_kernel = wants_kernels && product->variant->branch;
        if (product->ok && (product->module.kernel_count || !needs_kernel))
            VEC_PUSH(build->plan->arena, &kept, product);
    }
    build->products = kept;
}

static bool are_alike(const void *context, uint32_t first_index, uint32_t second_index)
{
    Product *const *products = context;
    const Product *first = products[first_index], *second = products[second_index];
    Arena scratch = { 0 };
    bool alike = product_has_same_module(first, second) && first->omitted.count == second->omitted.count &&
                 branches_fall_back_alike(first->variant->branch, second->variant->branch);
    for (uint32_t i = 0; alike && i < first->module.kernel_count; i++)
        alike = strcmp(signature_of(&scratch, &first->module.kernels[i]),
                       signature_of(&scratch, &second->module.kernels[i])) == 0;
    arena_release(&scratch);
    return alike;
}

/* Branches that differ only in code which no kernel reaches give one variant. */
static void merge_branches(Build *build, const Target *asked)
{
    Arena *arena = build->plan->arena;
    Products *products = &build->products;
    Combination **combinations = ARENA_ARRAY(arena, Combination *, products->count);
    VEC_EACH(i, products) {
        const Product *product = products->items[i];
        if (product->variant->asked != asked)
            continue;
        combinations[i] = arena_copy(arena, &product->variant->branch->combination, sizeof(Combination));
        combinations[i]->target = product->target;
    }
    choices_merge(arena, combinations, products->count, are_alike, products->items);
    uint32_t kept = 0;
    VEC_EACH(i, products) {
        Product *product = products->items[i];
        if (combinations[i] || product->variant->asked != asked)
            products->items[kept++] = product;
        if (!combinations[i])
            continue;
        product->target = combinations[i]->target;
        for (uint32_t j = 0; j < combinations[i]->count; j++)
            words_add_once(arena, &build->tested, combinations[i]->choices[j].name);
    }
    products->count = kept;
}

Status outcome_settle(Build *build)
{
    const Plan *plan = build->plan;
    VEC_EACH(i, &build->loads)
        (void)fputs(quote_lines(plan->arena, text_string(&build->loads.items[i]->log)), stderr);
    outcome_print_logs(build, &build->products);
    Kernels kernels = list_kernels(build);
    Status status = report_failures(build, &kernels);
    if (status)
        return status;
    drop_empty(build);
    VEC_EACH(i, &plan->asked)
        if (plan->asked.items[i].automatic)
            merge_branches(build, &plan->asked.items[i]);
    kernels = list_kernels(build);
    for (uint32_t i = 0; i < kernels.list.count && !plan->request->no_warnings; i++)
        warn_of_forms(build, kernels.list.items[i]);
    return STATUS_DONE;
}

/* ---- The note after a build ---- */

static bool has_automatic_target(const Plan *plan)
{
    VEC_EACH(i, &plan->asked)
        if (plan->asked.items[i].automatic)
            return true;
    return false;
}

static void explain_needs(Arena *arena, Bytes output)
{
    KilnBundle *bundle;
    if (kiln_bundle_open_memory(output.data, output.size, &bundle, NULL) != KILN_OK)
        return;
    Words lines = needs_at_least(arena, bundle);
    VEC_EACH(i, &lines)
        report_note("%s", lines.items[i]);
    kiln_bundle_close(bundle);
}

void outcome_explain(const Build *build, Bytes output)
{
    const Plan *plan = build->plan;
    Arena *arena = plan->arena;
    bool verbose = plan->request->verbose;
    if (plan->request->quiet || !(has_automatic_target(plan) || verbose) || !build->products.count)
        return;
    Words specs = { 0 }, purposes = { 0 }, reasons = { 0 };
    Text lines = { .arena = arena };
    VEC_EACH(i, &build->products) {
        const Product *product = build->products.items[i];
        if (product->parent)
            words_add_once(arena, &purposes, product->purpose);
        else
            VEC_PUSH(arena, &specs, product->target.spec);
        if (verbose || !product->parent)
            text_printf(&lines, "\n  %u: %s", i, product->target.spec);
    }
    VEC_EACH(i, &build->tested)
        VEC_PUSH(arena, &reasons, branches_reason(&plan->explorer, build->tested.items[i]));
    if (reasons.count)
        report_note("built these variants, since %s:%s", messages_list(arena, &reasons), text_string(&lines));
    else if (verbose && purposes.count)
        report_note("built these variants:%s", text_string(&lines));
    else
        report_note("built %s", messages_list(arena, &specs));
    if (plan->explorer.took_families)
        report_note("there are too many combinations to build each, so these are the ones that common devices have");
    if (purposes.count)
        report_note("fallbacks serve devices without %s", messages_list(arena, &purposes));
    if (!has_kernel(build) && !plan->request->backend.create_library)
        report_note("the program has no kernel");
    else if (request_makes_bundle(plan->request))
        explain_needs(arena, output);
}
