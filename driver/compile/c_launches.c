#include "driver/compile/c_launches.h"

#include <string.h>

#include "driver/compile/c_types.h"

typedef struct Writer {
    const Build *build;
    Arena *arena;
    CTypes types;
    Map debug_types; /* Translation -> a DebugTypes for each input */
    Text functions;
} Writer;

/* A kernel, from the first variant that has it. */
typedef struct Launchable {
    const BackendKernel *kernel;
    const Translation *translation;
    bool varies; /* another variant's takes other arguments */
} Launchable;

static const DebugType *find_type(Writer *writer, const Launchable *launchable, uint32_t index)
{
    const Request *request = writer->build->plan->request;
    const Translation *translation = launchable->translation;
    DebugTypes *each = map_get(&writer->debug_types, MAP_KEY(translation));
    if (!each) {
        each = ARENA_ARRAY(writer->arena, DebugTypes, request->inputs.count);
        map_set(writer->arena, &writer->debug_types, MAP_KEY(translation), each);
    }
    VEC_EACH(i, &request->inputs) {
        if (!each[i].arena && input_is_source(&request->inputs.items[i])) {
            each[i].arena = writer->arena;
            FrontendResult result =
                frontend_run_leniently(writer->arena, request, &translation->target, translation->leniency,
                                       &request->inputs.items[i], FRONTEND_TYPES);
            debug_types_read(&each[i], result.ok ? result.output.data : "");
        }
        const DebugType *type = debug_types_parameter(&each[i], launchable->kernel->name, index);
        if (type)
            return type;
    }
    return NULL;
}

/* Where the compiler's input says no more than a value's size, it is a struct of that many bytes. */
static const char *declare_value(Writer *writer, const Launchable *launchable, uint32_t index)
{
    const BackendArgument *argument = &launchable->kernel->arguments[index];
    /* To a driver, CUDA's bool is a uchar. */
    bool is_bool = strcmp(argument->type_name, "bool") == 0;
    const DebugType *type = c_types_builtin(writer->arena, is_bool ? "bool" : argument->base_type_name);
    if (!type)
        type = find_type(writer, launchable, index);
    if (!type || type->size != argument->size) {
        DebugType bytes = { DEBUG_OPAQUE, arena_printf(writer->arena, "bytes%u", argument->size), argument->size };
        type = arena_copy(writer->arena, &bytes, sizeof bytes);
    }
    return c_types_declare(&writer->types, type);
}

/* The host fills the buffer with these. */
static void declare_element(Writer *writer, const Launchable *launchable, uint32_t index)
{
    const char *pointer = launchable->kernel->arguments[index].base_type_name;
    const char *name = arena_strndup(writer->arena, pointer, strcspn(pointer, "*"));
    const DebugType *type = c_types_builtin(writer->arena, name);
    if (!type && strcmp(name, "void") != 0)
        type = find_type(writer, launchable, index);
    if (type && type->size)
        c_types_declare(&writer->types, type);
}

/* False for a pipe or a queue. */
static bool write_parameter(Writer *writer, const Launchable *launchable, uint32_t index, Text *parameters, Text *args)
{
    const BackendArgument *argument = &launchable->kernel->arguments[index];
    const char *name = c_types_identifier(writer->arena, argument->name, index), *type, *maker;
    switch (argument->kind) {
    case BACKEND_ARGUMENT_VALUE:
        text_printf(parameters, ", %s %s", declare_value(writer, launchable, index), name);
        text_printf(args, "        kiln_arg_value(&%s, sizeof %s),\n", name, name);
        return true;
    case BACKEND_ARGUMENT_GLOBAL:
    case BACKEND_ARGUMENT_CONSTANT:
        declare_element(writer, launchable, index);
        type = "KilnBuffer *";
        maker = "buffer";
        break;
    case BACKEND_ARGUMENT_LOCAL:
        declare_element(writer, launchable, index);
        type = "size_t ";
        maker = "local";
        break;
    case BACKEND_ARGUMENT_IMAGE:
        type = "KilnImage *";
        maker = "image";
        break;
    case BACKEND_ARGUMENT_SAMPLER:
        type = "uint32_t ";
        maker = "sampler";
        break;
    default:
        return false;
    }
    text_printf(parameters, ", %s%s", type, name);
    text_printf(args, "        kiln_arg_%s(%s),\n", maker, name);
    return true;
}

/* A name of C++ has its words joined: image::fill<float,3> gives image_fill_float_3. Any other is left as it is. */
static const char *function_name(Arena *arena, const char *kernel)
{
    static const char punctuation[] = ":<>,()*& -";
    Text text = { .arena = arena };
    for (const char *at = kernel; *at;) {
        size_t length = strcspn(at, punctuation);
        text_printf(&text, "%s%.*s", at == kernel ? "" : "_", (int)length, at);
        at += length + strspn(at + length, punctuation);
    }
    return text_string(&text);
}

static void write_function(Writer *writer, const Launchable *launchable, const char *name)
{
    uint32_t count = launchable->kernel->argument_count;
    Text *text = &writer->functions, parameters = { .arena = writer->arena }, args = { .arena = writer->arena };
    if (launchable->varies) {
        text_printf(text, "/* The arguments of %s differ from device to device: use kiln_launch. */\n\n", name);
        return;
    }
    for (uint32_t i = 0; i < count; i++)
        if (!write_parameter(writer, launchable, i, &parameters, &args))
            return;
    text_printf(text, "static inline KilnStatus %s_launch(KilnQueue *kiln_queue, KilnRange kiln_size%s)\n{\n", name,
                text_string(&parameters));
    if (count)
        text_printf(text, "    const KilnArg kiln_args[] = {\n%s    };\n", text_string(&args));
    text_printf(text, "    return kiln_launch(kiln_queue, \"%s\", kiln_size, %s, %u);\n}\n", launchable->kernel->name,
                count ? "kiln_args" : "NULL", count);
    text_printf(
        text, "#ifdef KILN_CHECKED_CALL\n#define %s_launch(...) KILN_CHECKED_CALL(%s_launch(__VA_ARGS__))\n#endif\n\n",
        name, name);
}

static bool take_the_same(const BackendKernel *first, const BackendKernel *second)
{
    if (first->argument_count != second->argument_count || first->layout_digest != second->layout_digest)
        return false;
    for (uint32_t i = 0; i < first->argument_count; i++) {
        const BackendArgument *one = &first->arguments[i], *other = &second->arguments[i];
        if (one->kind != other->kind ||
            (one->kind == BACKEND_ARGUMENT_VALUE &&
             (one->size != other->size || strcmp(one->base_type_name, other->base_type_name) != 0)))
            return false;
    }
    return true;
}

const char *c_launches_write(const Build *build)
{
    Arena *arena = build->plan->arena;
    Vec(Launchable *) kernels = { 0 };
    Map by_name = { 0 };
    VEC_EACH(i, &build->products) {
        const Product *product = build->products.items[i];
        for (uint32_t j = 0; j < product->module.kernel_count; j++) {
            const BackendKernel *kernel = &product->module.kernels[j];
            void **slot = map_slot_bytes(arena, &by_name, kernel->name, strlen(kernel->name));
            if (!*slot) {
                *slot = arena_copy(arena, &(Launchable){ kernel, product->translation }, sizeof(Launchable));
                VEC_PUSH(arena, &kernels, (Launchable *)*slot);
            }
            Launchable *first = *slot;
            first->varies |= !take_the_same(first->kernel, kernel);
        }
    }

    const char *symbol = build->plan->request->symbol;
    size_t length = strlen(symbol), suffix = strlen("_kfb");
    if (length > suffix && strcmp(symbol + length - suffix, "_kfb") == 0)
        length -= suffix;
    Writer writer = {
        build, arena, { { .arena = arena }, arena_strndup(arena, symbol, length) }, .functions = { .arena = arena }
    };
    /* Where joining makes names equal, only a kernel that is really called so gets the function. */
    Map owners = { 0 };
    VEC_EACH(i, &kernels) {
        const char *name = function_name(arena, kernels.items[i]->kernel->name);
        void **owner = map_slot_bytes(arena, &owners, name, strlen(name));
        *owner = *owner ? (void *)&owners : kernels.items[i];
    }
    VEC_EACH(i, &kernels) {
        const char *kernel = kernels.items[i]->kernel->name, *name = function_name(arena, kernel);
        if (c_types_is_identifier(name) &&
            (strcmp(name, kernel) == 0 || map_get_bytes(&owners, name, strlen(name)) == kernels.items[i]))
            write_function(&writer, kernels.items[i], name);
    }
    return arena_printf(arena, "%s%s", text_string(&writer.types.text), text_string(&writer.functions));
}
