/* Puts the finished modules, and perhaps the source, into a bundle. */
#include "config.h"

#include "driver/compile/pack.h"

#include <string.h>

#include "driver/compile/messages.h"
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

/* ---- Signatures that differ between variants ---- */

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

typedef struct KernelForms {
    const char *name;
    Messages signatures;
    uint32_t variant_count;
} KernelForms;

static void report_forms(const KernelForms *kernel, uint32_t variant_count)
{
    if (kernel->signatures.list.count == 1 && kernel->variant_count == variant_count)
        return;
    report_warning("the kernel '%s' %s, so the host must ask which variant it got", kernel->name,
                   kernel->signatures.list.count > 1 ? "has different signatures" : "is missing from some variants");
    VEC_EACH(i, &kernel->signatures.list) {
        const Message *form = kernel->signatures.list.items[i];
        report_note("it is %s%s in %s", kernel->name, form->text,
                    messages_list(kernel->signatures.arena, &form->targets));
    }
}

static void warn_of_differing_kernels(const Build *build)
{
    Arena *arena = build->plan->arena;
    Vec(KernelForms *) kernels = { 0 };
    Map by_name = { 0 };
    VEC_EACH(i, &build->plan->variants) {
        const Product *product = &build->products[i];
        for (uint32_t j = 0; j < product->module.kernel_count; j++) {
            const BackendKernel *kernel = &product->module.kernels[j];
            void **slot = map_slot_bytes(arena, &by_name, kernel->name, strlen(kernel->name));
            KernelForms *forms = *slot;
            if (!forms) {
                *slot = forms = ARENA_NEW(arena, KernelForms);
                *forms = (KernelForms){ .name = kernel->name, .signatures.arena = arena };
                VEC_PUSH(arena, &kernels, forms);
            }
            forms->variant_count++;
            messages_add(&forms->signatures, signature_of(arena, kernel), product->target.spec, NULL);
        }
    }
    VEC_EACH(i, &kernels)
        report_forms(kernels.items[i], build->plan->variants.count);
}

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

static const char *recorded_spec(Arena *arena, const Target *target)
{
    Text text = { .arena = arena };
    for (char *rest = arena_strdup(arena, target->spec); rest;) {
        const char *part = hide_value(arena, strsep(&rest, ","), "define=");
        text_printf(&text, "%s%s", part, rest ? "," : "");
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

/* An OpenCL device can tell its sizes only with this extension. */
static bool lists_subgroup_sizes(const Target *target)
{
    return target->api == TARGET_VULKAN || target_demands(target, FEATURE(cl_intel_required_subgroup_size));
}

static Status describe_module(const Plan *plan, const Product *product, WriterVariant *variant)
{
    Arena *arena = plan->arena;
    const Target *target = &product->target;
    const BackendModule *module = &product->module;
    Requirements requirements = { 0 };
    const char *error = requirements_read(arena, module->words, module->word_count, &requirements);
    if (error)
        return report_error(STATUS_FAULT, "the module for %s is unusable, which is kiln's fault: %s", target->spec,
                            error);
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
        if (kernels[i]->required_subgroup_size && lists_subgroup_sizes(target))
            requirements_add(
                arena, &requirements, kernels[i]->name,
                (KilnTrait){ KILN_TRAIT_FEATURE,
                             arena_printf(arena, FEATURE_SUBGROUP_SIZE, kernels[i]->required_subgroup_size), 0 });
    }
    *variant = (WriterVariant){ describe_variant(plan, &requirements), module->words };
    variant->description.format = KILN_FORMAT_SPIRV;
    variant->description.code_size = module->word_count * sizeof *module->words;
    variant->description.target = recorded_spec(arena, target);
    variant->description.kernels = kernels;
    variant->description.kernel_count = module->kernel_count;
    variant->description.unvalidated = plan->request->no_validate;
    requirements_describe(arena, &requirements, &variant->description);
    return STATUS_DONE;
}

/* Its kernels are those of the first OpenCL variant, or else of the first at all. */
static WriterVariant describe_source(const Plan *plan, const WriterVariant *modules, Bytes source)
{
    const Request *request = plan->request;
    const char *standard = frontend_standard(request, &request->inputs.items[0]);
    Requirements requirements = { .api = KILN_OPENCL };
    requirements_add_feature(plan->arena, &requirements, strcmp(standard, "CLC++") == 0 ? "CLC++1.0" : standard);
    WriterVariant variant = { describe_variant(plan, &requirements), source.data };
    variant.description.format = KILN_FORMAT_SOURCE;
    variant.description.code_size = source.size;
    variant.description.target = "source";

    Words options = { 0 };
    VEC_PUSH(plan->arena, &options, arena_printf(plan->arena, "-cl-std=%s", standard));
    VEC_EACH(i, &request->source_options)
        VEC_PUSH(plan->arena, &options, request->source_options.items[i]);
    variant.description.driver_options = words_join(plan->arena, &options);
    for (uint32_t i = plan->variants.count; i-- > 0;) {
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
    if (plan->variants.count > 1 && !request->no_warnings)
        warn_of_differing_kernels(build);
    WriterVariant *variants = ARENA_ARRAY(plan->arena, WriterVariant, plan->variants.count + 1);
    VEC_EACH(i, &plan->variants) {
        Status status = describe_module(plan, &build->products[i], &variants[i]);
        if (status)
            return status;
    }
    if (source)
        variants[plan->variants.count] = describe_source(plan, variants, *source);
    WriterInput input = { variants, plan->variants.count + (source != NULL), request->metadata.items,
                          request->metadata.count };
    KilnError error;
    const void *data = NULL;
    if (writer_write(plan->arena, &input, &data, &bundle->size, &error) != KILN_OK)
        return report_error(STATUS_BAD_INPUT, "%s", error.message);
    bundle->data = data;
    return STATUS_DONE;
}
