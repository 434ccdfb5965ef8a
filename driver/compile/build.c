/* From the front end's IR to validated modules: the variants of the plan, then their fallbacks. Threads only fill in
 * results, which are then reported in the variants' order. */
#include "driver/compile/build.h"

#include <string.h>

#include "driver/compile/bitcode.h"
#include "driver/compile/fallbacks.h"
#include "driver/compile/outcome.h"
#include "driver/compile/signals.h"

/* ---- Validating ---- */

/* The validator knows one environment for all of OpenCL, and one for each version of Vulkan. */
static bool validate_alike(const Product *first, const Product *second)
{
    return first->target.api == second->target.api &&
           (first->target.api == TARGET_OPENCL || first->target.api_version == second->target.api_version) &&
           product_has_same_module(first, second);
}

static void validate_product(void *context, size_t index)
{
    Product *product = ((Product **)context)[index];
    signals_on_crash(STATUS_FAULT, "SPIRV-Tools crashed on kiln's output; --no-validate --emit spirv saves that");
    product->validation = validate_module(&product->arena, product->target.api, product->target.api_version,
                                          product->module.words, product->module.word_count);
}

/* Such input spells out instructions and decorations itself, and only the validator knows all their rules. */
static bool input_dictates_spirv(const Plan *plan, const Translation *translation)
{
    static const char *const marks[] = { "__spirv_", "spirv.Decorations", "spirv.ParameterDecorations",
                                         "spirv.ExecutionMode" };
    /* Bitcode does not hold the names of metadata as text. */
    const char *ir = product_print_llvm(plan->arena, plan->request, translation, &(Diagnostic){ 0 });
    for (size_t i = 0; ir && i < COUNT_OF(marks); i++)
        if (strstr(ir, marks[i]))
            return true;
    return false;
}

static Status report_validation(const Plan *plan, const Product *product)
{
    const char *spec = product->target.spec, *message = product->validation.message;
    if (product->validation.verdict == VALIDATION_PASSED)
        return STATUS_DONE;
    if (product->validation.verdict == VALIDATION_IMPOSSIBLE)
        return report_error(STATUS_BAD_INPUT, "%s; --no-validate writes the module all the same [%s]", message, spec);
    bool dictated = input_dictates_spirv(plan, product->translation);
    report_error(STATUS_FAULT, "the module for %s is invalid, %s: %s", spec,
                 dictated ? "either by the input's own SPIR-V instructions or by kiln's fault"
                          : "which is kiln's fault",
                 message);
    report_note("%s", product_how_to_reproduce(plan->arena, spec));
    return dictated ? STATUS_BAD_INPUT : STATUS_FAULT;
}

static bool is_validated(const Build *build, const Product *product)
{
    VEC_EACH(i, &build->products)
        if (build->products.items[i] == product)
            return true;
    return false;
}

/* Taking float controls away leaves a module valid. */
static Status validate_products(Build *build)
{
    const Plan *plan = build->plan;
    Vec(Product *) distinct = { 0 };
    VEC_EACH(i, &build->products) {
        const Product *product = build->products.items[i];
        bool is_new =
            !product->is_stripped || !is_validated(build, product->parent) || plan->request->backend.verify_each;
        for (uint32_t j = 0; is_new && j < distinct.count; j++)
            is_new = !validate_alike(distinct.items[j], product);
        if (is_new)
            VEC_PUSH(plan->arena, &distinct, build->products.items[i]);
    }
    clock_t start = clock();
    jobs_run(plan->jobs, "validating", distinct.count, validate_product, (void *)distinct.items);
    build->validation_time = clock() - start;
    Status status = STATUS_DONE;
    VEC_EACH(i, &distinct)
        status = status_worse(status, report_validation(plan, distinct.items[i]));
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
    VEC_EACH(i, &plan->variants) {
        const Variant *variant = &plan->variants.items[i];
        VEC_PUSH(plan->arena, &build->products, product_new(build, variant, &variant->target));
        VEC_LAST(&build->products)->translation = variant->translation;
    }
    product_compile_all(build, &build->products);
    status = outcome_settle(build);
    if (!status && request_makes_bundle(plan->request))
        status = fallbacks_add(build);
    return status || plan->request->no_validate ? status : validate_products(build);
}

void build_release(Build *build)
{
    VEC_EACH(i, &build->attempts)
        arena_release(&build->attempts.items[i]->arena);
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
    printing->text = product_print_llvm(plan->arena, plan->request, variant->translation, &printing->diagnostic);
}

const char *build_llvm_text(const Plan *plan)
{
    if (check_bitcode_versions(plan->request))
        return NULL;
    Printing printing = { .plan = plan };
    jobs_run(plan->jobs, "linking", 1, print_llvm, &printing);
    if (!printing.text)
        outcome_report_diagnostic(plan, &printing.diagnostic, &(Words){ 0 });
    return printing.text;
}
