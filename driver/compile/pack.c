/* Puts the finished modules, and perhaps the source, into a bundle. */
#include "config.h"

#include "driver/compile/pack.h"

#include <string.h>

#include "driver/compile/parameters.h"
#include "driver/words.h"
#include "module/requirements.h"
#include "target/features.h"
#include "util/digest.h"

#define PRODUCER "kiln " PACKAGE_VERSION

static const KilnArgumentKind argument_kinds[] = {
    [BACKEND_ARGUMENT_VALUE] = KILN_ARGUMENT_VALUE,       [BACKEND_ARGUMENT_GLOBAL] = KILN_ARGUMENT_GLOBAL,
    [BACKEND_ARGUMENT_CONSTANT] = KILN_ARGUMENT_CONSTANT, [BACKEND_ARGUMENT_LOCAL] = KILN_ARGUMENT_LOCAL,
    [BACKEND_ARGUMENT_IMAGE] = KILN_ARGUMENT_IMAGE,       [BACKEND_ARGUMENT_SAMPLER] = KILN_ARGUMENT_SAMPLER,
    [BACKEND_ARGUMENT_PIPE] = KILN_ARGUMENT_PIPE,         [BACKEND_ARGUMENT_QUEUE] = KILN_ARGUMENT_QUEUE,
};

/* ---- Macros, whose values may be secret ---- */

/* The text with a digest in place of what follows the first = after `prefix`, if it starts so. */
static const char *hide_value(Arena *arena, const char *text, const char *prefix)
{
    const char *equals = strncmp(text, prefix, strlen(prefix)) == 0 ? strchr(text + strlen(prefix), '=') : NULL;
    return equals ? arena_printf(arena, "%.*s=%s", (int)(equals - text), text, digest_of(equals + 1).text) : text;
}

static const char *recorded_options(const Plan *plan)
{
    Words options = { 0 };
    VEC_EACH(i, &plan->request->recorded_options)
        VEC_PUSH(plan->arena, &options, hide_value(plan->arena, plan->request->recorded_options.items[i], "-D"));
    return words_join(plan->arena, &options);
}

static const char *recorded_spec(const Plan *plan, const Target *target)
{
    Arena *arena = plan->arena;
    Text text = { .arena = arena };
    for (char *rest = arena_strdup(arena, target->spec); rest;) {
        const char *part = strsep(&rest, ","), *equals = strchr(part, '=');
        bool is_parameter = equals && parameter_named(plan->request, equals + 1);
        text_printf(&text, "%s%s", is_parameter ? part : hide_value(arena, part, "define="), rest ? "," : "");
    }
    return text_string(&text);
}

/* ---- Descriptions ---- */

static const KilnKernel *describe_kernel(Arena *arena, const BackendKernel *kernel)
{
    const KilnArgument **arguments = ARENA_ARRAY(arena, const KilnArgument *, kernel->argument_count);
    for (uint32_t i = 0; i < kernel->argument_count; i++) {
        const BackendArgument *from = &kernel->arguments[i];
        KilnArgument argument = {
            .name = from->name,
            .type_name = from->type_name,
            .base_type_name = from->base_type_name,
            .access = from->access,
            .qualifiers = from->qualifiers,
            .kind = argument_kinds[from->kind],
            .size = from->size,
        };
        arguments[i] = arena_copy(arena, &argument, sizeof argument);
    }
    KilnKernel described = {
        .name = kernel->name,
        .arguments = arguments,
        .argument_count = kernel->argument_count,
        .attributes = kernel->attributes,
        .required_subgroup_size = kernel->required_subgroup_size,
        .uniform_work_groups = kernel->uniform_work_groups,
        .layout_digest = kernel->layout_digest,
    };
    memcpy(described.required_size, kernel->required_size, sizeof described.required_size);
    memcpy(described.size_hint, kernel->size_hint, sizeof described.size_hint);
    return arena_copy(arena, &described, sizeof described);
}

static KilnVariant describe_variant(const Plan *plan, const Requirements *requirements)
{
    const Request *request = plan->request;
    return (KilnVariant){
        .api = requirements->api,
        .producer = PRODUCER,
        .build_options = recorded_options(plan),
        .driver_options = words_join(plan->arena, &request->driver_options),
        .requirements = requirements->traits.items,
        .requirement_count = requirements->traits.count,
        .library = request->backend.create_library,
    };
}

/* What native warps need and their module does not show. PoCL has shuffles and ballots, but only for a whole work-group
 * at once, and does not claim the votes of a divergent one. */
static const Feature *native_warp_feature(const Target *target)
{
    return target->api == TARGET_VULKAN ? FEATURE(computeFullSubgroups) : FEATURE(cl_khr_subgroup_non_uniform_vote);
}

/* An OpenCL device can tell its sizes only with this extension. */
static bool lists_subgroup_sizes(const Target *target)
{
    return target->api == TARGET_VULKAN || target_demands(target, FEATURE(cl_intel_required_subgroup_size));
}

static const KilnOmission *describe_omissions(Arena *arena, const Product *product)
{
    KilnOmission *omitted = ARENA_ARRAY(arena, KilnOmission, product->omitted.count);
    VEC_EACH(i, &product->omitted)
        omitted[i] =
            (KilnOmission){ product->omitted.items[i].kernel->name, product->omitted.items[i].diagnostic.message };
    return omitted;
}

/* The request's, and then the source's own specialization constants. Vulkan's interface has further ones. */
static ParameterList describe_parameters(const Plan *plan, const Product *product)
{
    ParameterList list = { 0 };
    parameter_list_describe(plan->arena, plan->request, &product->target, &list);
    uint32_t declared = list.count;
    ParameterList constants = variants_list_constants(plan->arena, product->module.words, product->module.word_count);
    VEC_EACH(i, &constants) {
        bool is_own = backend_has_spec_id(product->load->program, constants.items[i]->spec_id);
        for (uint32_t j = 0; j < declared; j++)
            is_own &= list.items[j]->value_count || list.items[j]->spec_id != constants.items[i]->spec_id;
        if (is_own)
            VEC_PUSH(plan->arena, &list, constants.items[i]);
    }
    return list;
}

static void describe_module(const Plan *plan, const Product *product, WriterVariant *variant)
{
    Arena *arena = plan->arena;
    const Target *target = &product->target;
    const BackendModule *module = &product->module;
    Requirements requirements = product->requirements;
    VEC_EACH(i, &target->demanded)
        requirements_add_feature(arena, &requirements, target->demanded.items[i]);
    /* Any version of OpenCL runs a module whose other requirements it meets, and 3.0 does not even include 2.0. */
    if (target->api == TARGET_VULKAN)
        requirements_add(arena, &requirements, NULL,
                         (KilnTrait){ KILN_TRAIT_API_VERSION, "",
                                      KILN_MAKE_VERSION(target->api_version / 10, target->api_version % 10) });

    const KilnKernel **kernels = ARENA_ARRAY(arena, const KilnKernel *, module->kernel_count);
    for (uint32_t i = 0; i < module->kernel_count; i++) {
        kernels[i] = describe_kernel(arena, &module->kernels[i]);
        bool has_native_warps = module->kernels[i].has_native_warps;
        if (has_native_warps)
            requirements_add(arena, &requirements, kernels[i]->name,
                             (KilnTrait){ KILN_TRAIT_FEATURE, native_warp_feature(target)->name, 0 });
        if (has_native_warps || (kernels[i]->required_subgroup_size && lists_subgroup_sizes(target)))
            requirements_add(
                arena, &requirements, kernels[i]->name,
                (KilnTrait){ KILN_TRAIT_FEATURE,
                             arena_printf(arena, FEATURE_SUBGROUP_SIZE, kernels[i]->required_subgroup_size), 0 });
    }
    *variant = (WriterVariant){ describe_variant(plan, &requirements), module->words };
    variant->description.format = KILN_FORMAT_SPIRV;
    variant->description.code_size = module->word_count * sizeof *module->words;
    variant->description.target = recorded_spec(plan, target);
    variant->description.kernels = kernels;
    variant->description.kernel_count = module->kernel_count;
    variant->description.unvalidated = plan->request->no_validate;
    variant->description.omitted = describe_omissions(arena, product);
    variant->description.omitted_count = product->omitted.count;
    ParameterList parameters = describe_parameters(plan, product);
    variant->description.parameters = parameters.items;
    variant->description.parameter_count = parameters.count;
    requirements_describe(arena, &requirements, &variant->description);
}

/* For the modules of one setting of the parameters. Its kernels are those of the first for OpenCL, or else the first.
 */
static WriterVariant describe_source(const Plan *plan, const WriterVariant *modules, uint32_t count, Bytes source)
{
    const Request *request = plan->request;
    const char *standard = frontend_standard(request, &request->inputs.items[0]);
    Requirements requirements = { .api = KILN_OPENCL };
    requirements_add_feature(plan->arena, &requirements, strcmp(standard, "CLC++") == 0 ? "CLC++1.0" : standard);
    WriterVariant variant = { describe_variant(plan, &requirements), source.data };
    variant.description.format = KILN_FORMAT_SOURCE;
    variant.description.code_size = source.size;
    variant.description.target = "source";
    variant.description.parameters = modules->description.parameters;
    variant.description.parameter_count = request->parameters.count;

    Words options = { 0 };
    VEC_PUSH(plan->arena, &options, arena_printf(plan->arena, "-cl-std=%s", standard));
    VEC_EACH(i, &request->source_options)
        VEC_PUSH(plan->arena, &options, request->source_options.items[i]);
    variant.description.driver_options = words_join(plan->arena, &options);
    for (uint32_t i = count; i-- > 0;) {
        const KilnVariant *module = &modules[i].description;
        if (module->api == KILN_OPENCL || !variant.description.kernels) {
            variant.description.kernels = module->kernels;
            variant.description.kernel_count = module->kernel_count;
        }
    }
    return variant;
}

Status pack_bundle(const Build *build, const Bytes *source, Bytes *bundle)
{
    const Plan *plan = build->plan;
    const Request *request = plan->request;
    Product *const *products = build->products.items;
    uint32_t module_count = build->products.count, count = module_count;
    WriterVariant *variants = ARENA_ARRAY(plan->arena, WriterVariant, 2 * module_count);
    const void **origins = ARENA_ARRAY(plan->arena, const void *, 2 * module_count);
    for (uint32_t i = 0, first = 0; i < module_count; i++) {
        describe_module(plan, products[i], &variants[i]);
        origins[i] = products[i]->parent ? NULL : products[i]->variant->asked;
        if (source && (i + 1 == module_count || plan_setting_of(plan, products[i + 1]->variant) !=
                                                    plan_setting_of(plan, products[i]->variant))) {
            variants[count++] = describe_source(plan, variants + first, i + 1 - first, *source);
            first = i + 1;
        }
    }
    WriterInput input = { variants, count, request->metadata.items, request->metadata.count };
    KilnError error;
    const void *data = NULL;
    if (writer_write(plan->arena, &input, &data, &bundle->size, &error) != KILN_OK)
        return report_error(STATUS_BAD_INPUT, "%s", error.message);
    bundle->data = data;
    if (!request->no_warnings && (request->specs.count || request->profiles.count))
        variants_warn_of_hidden(data, bundle->size, origins);
    return STATUS_DONE;
}
