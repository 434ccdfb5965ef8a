/* Kernels' names and arguments' types, read from their C++ symbols. kiln's __global__ makes clang mangle even those of
 * extern "C" kernels. */
#include <string.h>

#include "backend/cuda/cuda.h"

static int bracket_step(char c)
{
    return (strchr("(<[{", c) != NULL) - (strchr(")>]}", c) != NULL);
}

/* The bracket that opens the parameters, or the end if there are none. */
static const char *find_parameters(const char *signature)
{
    const char *end = signature + strlen(signature);
    int depth = 0;
    for (const char *at = end; at > signature && end[-1] == ')';) {
        at--;
        depth += (*at == '(') - (*at == ')');
        if (!depth)
            return at;
    }
    return end;
}

/* Hosts know the numbers by OpenCL's names. CUDA's vectors of three have no padding, and so are not OpenCL's. */
static const char *base_type(Arena *arena, const char *type)
{
    static const struct {
        char cuda[20], opencl[8];
    } rows[] = {
        { "signed char", "char" },      { "unsigned char", "uchar" },      { "bool", "uchar" },
        { "unsigned short", "ushort" }, { "unsigned int", "uint" },        { "long long", "long" },
        { "unsigned long", "ulong" },   { "unsigned long long", "ulong" }, { "__half", "half" },
        { "__half2", "half2" },         { "longlong2", "long2" },          { "ulonglong2", "ulong2" },
        { "longlong4", "long4" },       { "ulonglong4", "ulong4" },
    };
    size_t length = strcspn(type, "*");
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (strlen(rows[i].cuda) == length && strncmp(type, rows[i].cuda, length) == 0)
            return arena_printf(arena, "%s%s", rows[i].opencl, type + length);
    return length && type[length - 1] == '3' ? arena_printf(arena, "struct %s", type) : type;
}

static bool remove_qualifier(char *type, const char *qualifier)
{
    size_t size = strlen(type), length = strlen(qualifier);
    if (size < length + 2 || type[size - 1] != '*')
        return false;
    char *start = type + size - 1 - length;
    if (strncmp(start, qualifier, length) != 0 || ir_is_word_character(start[-1]))
        return false;
    memcpy(start - (start[-1] == ' '), "*", sizeof "*");
    return true;
}

static void describe_argument(Arena *arena, BackendArgument *argument, const IrValue *parameter, char *type)
{
    bool is_volatile = remove_qualifier(type, "volatile");
    bool is_const = remove_qualifier(type, "const");
    bool is_restrict = argument->kind == BACKEND_ARGUMENT_GLOBAL && parameter->flags & IR_NO_ALIAS;
    const char *qualifiers = arena_printf(arena, "%s%s%s", is_const ? " const" : "", is_restrict ? " restrict" : "",
                                          is_volatile ? " volatile" : "");
    argument->qualifiers = qualifiers + (*qualifiers == ' ');
    argument->access = "none";
    argument->type_name = type;
    argument->base_type_name = base_type(arena, type);
}

static void describe_arguments(IrFunction *function, const char *parameters)
{
    Arena *arena = function->module->arena;
    const char *at = parameters;
    for (uint32_t i = 0; i < function->parameters.count && *at && at[1]; i++) {
        const char *start = ++at;
        for (int depth = 0; *at && (depth || (*at != ',' && *at != ')')); at++)
            depth += bracket_step(*at);
        describe_argument(arena, &function->kernel->arguments[i], function->parameters.items[i],
                          arena_strndup(arena, start, (size_t)(at - start)));
    }
}

static void set_name(IrFunction *function, const char *name)
{
    function->kernel->name = function->value.name = name;
}

/* Kernels that overload one name keep their parameters in it. */
void cuda_name_kernels(IrModule *module)
{
    Map first_of_name = { 0 };
    ir_clear_notes(module);
    IR_EACH_FUNCTION(function, module) {
        if (!function->is_cuda || !function->kernel)
            continue;
        const char *signature = ir_source_name(module, function->value.name);
        const char *parameters = find_parameters(signature);
        size_t length = (size_t)(parameters - signature);
        describe_arguments(function, parameters);
        ir_set_note(module, &function->value, (void *)signature);
        void **first = map_slot_bytes(module->arena, &first_of_name, signature, length);
        if (*first) {
            const char *other = ir_note(module, *first);
            if (strcmp(other, signature) == 0)
                ir_error(module, &function->value, "two kernels are called %s", signature);
            set_name(*first, other);
            set_name(function, signature);
        } else {
            *first = function;
            set_name(function, arena_strndup(module->arena, signature, length));
        }
    }
    ir_clear_notes(module);
}
