/* Each step takes something away from every product so far whose module demands it, and keeps the result if some kernel
 * can do without. A fallback directly follows its parent, so the earlier steps decide the order: no device gives up
 * what an earlier step is about for the sake of a later one. */
#include "driver/compile/fallbacks.h"

#include <string.h>

#include "driver/compile/outcome.h"
#include "spirv/instruction.h"
#include "spirv/opcodes.h"

typedef enum StepKind {
    STEP_LOWER,      /* the backend does without the features */
    STEP_STRIP,      /* the same, where only execution modes go */
    STEP_TRANSLATE,  /* clang makes another program without them */
    STEP_ADDRESSING, /* descriptors, for the kernels that need no physical addresses */
    STEP_WARPS,      /* emulated ones */
    STEP_OPENCL_1,   /* OpenCL 1.2's spelling of barriers and atomics, and its __OPENCL_VERSION__ */
} StepKind;

enum { MOST_STEP_FEATURES = 12, MOST_PRODUCTS_FOR_EVERY_LOWERING = 16 };

typedef struct Step {
    const char *purpose;
    StepKind kind;
    /* Where the step before gave a product a fallback, this one applies only to that. */
    bool follows;
    const Feature *features[MOST_STEP_FEATURES + 1];
} Step;

static const Step steps[] = {
    { "subgroups of 32", STEP_WARPS },
    { "OpenCL 2", STEP_OPENCL_1 },
    { "physical addresses", STEP_ADDRESSING, .features = { FEATURE(bufferDeviceAddress) } },
    { "doubles", STEP_TRANSLATE, .features = { FEATURE(cl_khr_fp64), FEATURE(shaderFloat64) } },
    { "the generic address space", STEP_TRANSLATE, .features = { FEATURE(__opencl_c_generic_address_space) } },
    { "double atomics",
      .features = { FEATURE(__opencl_c_ext_fp64_global_atomic_add), FEATURE(__opencl_c_ext_fp64_local_atomic_add),
                    FEATURE(__opencl_c_ext_fp64_global_atomic_min_max),
                    FEATURE(__opencl_c_ext_fp64_local_atomic_min_max), FEATURE(shaderBufferFloat64AtomicAdd),
                    FEATURE(shaderSharedFloat64AtomicAdd), FEATURE(shaderBufferFloat64AtomicMinMax),
                    FEATURE(shaderSharedFloat64AtomicMinMax) } },
    { "float atomics",
      .features = { FEATURE(__opencl_c_ext_fp32_global_atomic_add), FEATURE(__opencl_c_ext_fp32_local_atomic_add),
                    FEATURE(__opencl_c_ext_fp32_global_atomic_min_max),
                    FEATURE(__opencl_c_ext_fp32_local_atomic_min_max), FEATURE(shaderBufferFloat32AtomicAdd),
                    FEATURE(shaderSharedFloat32AtomicAdd), FEATURE(shaderBufferFloat32AtomicMinMax),
                    FEATURE(shaderSharedFloat32AtomicMinMax) } },
    { "subgroup shuffles", .features = { FEATURE(cl_khr_subgroup_shuffle) } },
    { "subgroup arithmetic", .features = { FEATURE(subgroupArithmetic) } },
    { "64-bit integers", .features = { FEATURE(shaderInt64) } },
    { "8- and 16-bit integers", .follows = true,
      .features = { FEATURE(shaderInt8), FEATURE(shaderInt16), FEATURE(storageBuffer8BitAccess),
                    FEATURE(storageBuffer16BitAccess), FEATURE(shaderSubgroupExtendedTypes) } },
    /* These come last, since they need no compilation. */
    { "float controls", STEP_STRIP,
      .features = { FEATURE(shaderRoundingModeRTEFloat64), FEATURE(shaderSignedZeroInfNanPreserveFloat64) } },
    { "float controls", STEP_STRIP, .follows = true,
      .features = { FEATURE(shaderRoundingModeRTEFloat32), FEATURE(shaderRoundingModeRTEFloat16) } },
    { "float controls", STEP_STRIP, .follows = true,
      .features = { FEATURE(shaderSignedZeroInfNanPreserveFloat32), FEATURE(shaderSignedZeroInfNanPreserveFloat16) } },
};

/* ---- What a module demands ---- */

/* A feature that has a use shares its capability with others. */
static bool has_trait_of(const Traits *traits, const Feature *feature)
{
    for (uint32_t i = 0; traits && i < traits->count; i++) {
        const KilnTrait *trait = &traits->items[i];
        if (trait->kind == KILN_TRAIT_FEATURE
                ? strcmp(trait->name, feature->name) == 0
                : trait->kind == KILN_TRAIT_CAPABILITY && !feature->use.opcode && feature_grants(feature, trait))
            return true;
    }
    return false;
}

static bool kernel_demands(const Product *product, const char *kernel, const Step *step)
{
    const Requirements *requirements = &product->requirements;
    for (const Feature *const *feature = step->features; *feature; feature++)
        if ((*feature)->api == requirements->api &&
            (has_trait_of(&requirements->common, *feature) ||
             has_trait_of(map_get_bytes(&requirements->kernels, kernel, strlen(kernel)), *feature)))
            return true;
    return false;
}

/* Switches off those of the step's features that the module demands and that no branch rests on. */
static bool give_up_features(Arena *arena, const Product *product, const Step *step, Target *target)
{
    const char *spec = target->spec;
    for (const Feature *const *feature = step->features; *feature; feature++)
        if ((*feature)->api == product->requirements.api && target->grants[feature_row(*feature)] == TARGET_ON_DEMAND &&
            has_trait_of(&product->requirements.traits, *feature))
            (void)specs_extend(arena, target, arena_printf(arena, "-%s", (*feature)->name));
    return target->spec != spec;
}

static bool has_barriers_or_atomics(const BackendModule *module)
{
    EACH_INSTRUCTION(at, module->words, module->word_count)
        if (opcode_of(at) == SpvOpControlBarrier || opcode_of(at) == SpvOpMemoryBarrier ||
            opcode_is_atomic(opcode_of(at)))
            return true;
    return false;
}

static bool takes_doubles(const BackendKernel *kernel)
{
    for (uint32_t i = 0; i < kernel->argument_count; i++)
        if (strncmp(kernel->arguments[i].base_type_name, "double", strlen("double")) == 0)
            return true;
    return false;
}

/* Saves a run of clang where the source plainly needs the feature. */
static bool may_translate_without(const Plan *plan, const Product *product, const Step *step)
{
    bool is_doubles = step->features[0] == FEATURE(cl_khr_fp64);
    if (!frontend_depends_on(plan->request, step->features[0]))
        return false;
    for (uint32_t i = 0; i < product->module.kernel_count; i++)
        if (kernel_demands(product, product->module.kernels[i].name, step) &&
            !(is_doubles && takes_doubles(&product->module.kernels[i])))
            return true;
    return false;
}

static bool tests_version(const Plan *plan)
{
    return vocabulary_has(&plan->vocabulary, "__OPENCL_VERSION__");
}

/* ---- One step ---- */

/* Returns whether the step applies to the product. */
static bool derive_target(const Plan *plan, const Product *product, const Step *step, Target *target)
{
    Arena *arena = plan->arena;
    *target = product->target;
    for (const Step *earlier = step; earlier->follows; earlier--)
        if (product->last_step == earlier - 1)
            return false;
    /* Native warps cannot do without it. */
    if (target->native_warps && step->features[0] == FEATURE(cl_khr_subgroup_shuffle))
        return false;
    switch (step->kind) {
    case STEP_LOWER:
    case STEP_STRIP:
        return give_up_features(arena, product, step, target);
    case STEP_TRANSLATE:
        if (!may_translate_without(plan, product, step) || !give_up_features(arena, product, step, target))
            return false;
        /* Literals have another value there. */
        return step->features[0] != FEATURE(cl_khr_fp64) || !specs_extend(arena, target, ",unless=cl_khr_fp64");
    case STEP_ADDRESSING:
        if (!target->physical_addressing || product->variant->asked->addressing_given)
            return false;
        specs_retract(arena, target, ",addressing=physical");
        return !specs_extend(arena, target, ",addressing=descriptor");
    case STEP_WARPS:
        if (!target->native_warps || product->variant->asked->warps_given)
            return false;
        specs_retract(arena, target, ",warps=native");
        return !specs_extend(arena, target, ",warps=emulated");
    case STEP_OPENCL_1:
        return (tests_version(plan) || has_barriers_or_atomics(&product->module)) &&
               specs_fall_to_opencl_1(arena, target);
    }
    return false;
}

/* clang is first asked as the device's own compiler would be. If some kernel needs what was given up, it is lent. */
static Status translate(Plan *plan, const Products *fallbacks, const Step *step)
{
    Status status = STATUS_DONE;
    for (int round = 0; !status && round < (step->features[0] == FEATURE(cl_khr_fp64) ? 2 : 1); round++) {
        uint32_t first = plan->translations.count;
        VEC_EACH(i, fallbacks) {
            Product *fallback = fallbacks->items[i];
            if (round && fallback->translation->ok)
                continue;
            Leniency leniency = fallback->parent->translation->leniency;
            leniency.lender = round && !leniency.lender ? &fallback->parent->target : leniency.lender;
            leniency.ignores_warnings = true;
            fallback->translation = plan_add_translation(plan, &fallback->target, leniency);
        }
        status = plan_translate(plan, first);
    }
    return status;
}

static bool serves_more(const Product *fallback, const Step *step)
{
    if (!fallback->ok || !fallback->module.words || product_has_same_module(fallback, fallback->parent))
        return false;
    for (uint32_t i = 0; i < fallback->module.kernel_count; i++)
        if (kernel_demands(fallback->parent, fallback->module.kernels[i].name, step))
            return true;
    return step->kind == STEP_WARPS || step->kind == STEP_OPENCL_1;
}

static void insert_after_parent(Build *build, Product *fallback)
{
    Products *products = &build->products;
    VEC_PUSH(build->plan->arena, products, fallback);
    uint32_t at = products->count - 1;
    for (; products->items[at - 1] != fallback->parent; at--)
        products->items[at] = products->items[at - 1];
    products->items[at] = fallback;
}

static bool is_lowering(const Step *step)
{
    return step->kind == STEP_LOWER || step->kind == STEP_STRIP;
}

/* IR may ask for a mode itself, and conversions to half count on one. */
static bool is_only_stripped(const Request *request, const Product *parent, const Target *target)
{
    const Feature *rounding = FEATURE(shaderRoundingModeRTEFloat16);
    VEC_EACH(i, &request->inputs)
        if (!input_is_source(&request->inputs.items[i]))
            return false;
    return target_has_feature(target, rounding) == target_has_feature(&parent->target, rounding);
}

static Products derive_all(Build *build, const Products *parents, const Step *step)
{
    Products fallbacks = { 0 };
    VEC_EACH(i, parents) {
        Product *parent = parents->items[i];
        Target target;
        if (!parent->variant->branch || !derive_target(build->plan, parent, step, &target))
            continue;
        Product *fallback = product_new(build, parent->variant, &target);
        fallback->parent = parent;
        fallback->purpose = step->purpose;
        fallback->is_lowering = is_lowering(step);
        fallback->is_stripped = step->kind == STEP_STRIP && is_only_stripped(build->plan->request, parent, &target);
        fallback->translation = parent->translation;
        VEC_EACH(j, &parent->omitted)
            VEC_PUSH(&fallback->arena, &fallback->omitted, parent->omitted.items[j]);
        VEC_PUSH(build->plan->arena, &fallbacks, fallback);
    }
    return fallbacks;
}

/* Replaces *parents by the fallbacks that they got. */
static Status take_step(Build *build, const Step *step, Products *parents)
{
    Plan *plan = build->plan;
    Products fallbacks = derive_all(build, parents, step), accepted = { 0 };
    *parents = (Products){ 0 };
    if (step->kind == STEP_TRANSLATE || (step->kind == STEP_OPENCL_1 && tests_version(plan))) {
        Status status = translate(plan, &fallbacks, step);
        if (status)
            return status;
    }
    VEC_EACH(i, &fallbacks)
        if (fallbacks.items[i]->translation->ok)
            VEC_PUSH(plan->arena, &accepted, fallbacks.items[i]);
    if (accepted.count)
        product_compile_all(build, &accepted);
    outcome_print_logs(build, &accepted);
    VEC_EACH(i, &accepted) {
        Product *fallback = accepted.items[i];
        if (!fallback->ok && fallback->diagnostic.internal)
            return outcome_report_diagnostic(plan, &fallback->diagnostic, &(Words){ &fallback->target.spec, 1 });
        if (!serves_more(fallback, step))
            continue;
        fallback->parent->last_step = step;
        insert_after_parent(build, fallback);
        VEC_PUSH(plan->arena, parents, fallback);
    }
    return STATUS_DONE;
}

/* ---- The whole ---- */

/* Without one feature, a module may come to demand another of the same step. */
static Status exhaust_step(Build *build, const Step *step)
{
    Status status = STATUS_DONE;
    for (Products parents = build->products; !status && parents.count;)
        status = take_step(build, step, &parents);
    return status;
}

/* Of the lowerings of each product, keeps the last, which has given up all that it can. */
static void keep_only_ends(Products *products)
{
    uint32_t kept = 0;
    VEC_EACH(i, products)
        if (!products->items[i]->is_lowering || i + 1 == products->count || !products->items[i + 1]->is_lowering)
            products->items[kept++] = products->items[i];
    products->count = kept;
}

/* A device of OpenCL 1.2 must not get a later version's spelling instead of its own. */
static void demand_opencl_2(const Products *products)
{
    VEC_EACH(i, products) {
        Product *product = products->items[i];
        for (uint32_t j = i + 1; j < products->count && product->target.api_version >= FIRST_OPENCL_2; j++)
            if (products->items[j]->variant == product->variant &&
                products->items[j]->target.api_version < FIRST_OPENCL_2)
                requirements_add(&product->arena, &product->requirements, NULL,
                                 (KilnTrait){ KILN_TRAIT_API_VERSION, "", KILN_MAKE_VERSION(2, 0) });
    }
}

Status fallbacks_add(Build *build)
{
    Status status = STATUS_DONE;
    bool are_many = false;
    uint32_t settings = build->plan->asked.count / build->plan->targets_per_setting;
    for (const Step *step = steps; !status && step < steps + COUNT_OF(steps); step++) {
        status = exhaust_step(build, step);
        if (!is_lowering(step))
            are_many = build->products.count > MOST_PRODUCTS_FOR_EVERY_LOWERING * settings;
        else if (are_many)
            keep_only_ends(&build->products);
    }
    demand_opencl_2(&build->products);
    return status;
}
