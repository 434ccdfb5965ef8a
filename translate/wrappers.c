/* What the host and other programs see: kernels, and the functions that a library exports or imports. Each only calls
 * the function that does the work. They come last in the text, so their names cannot hide a built-in function. */
#include <stdlib.h>
#include <string.h>

#include "translate/translate.h"
#include "translate/translator.h"

typedef struct Wrapper {
    Lines parameters, arguments;
} Wrapper;

static bool is_listed(const char *list, const char *name, size_t length)
{
    for (const char *at = list; *at; at += strcspn(at, " ") + 1)
        if (strcspn(at, " ") == length && strncmp(at, name, length) == 0)
            return true;
    return false;
}

static bool starts_with(const char *name, const char *prefix)
{
    return strncmp(name, prefix, strlen(prefix)) == 0;
}

/* Such as "uint" or "float4". */
static bool is_number_type(const char *name, size_t length)
{
    size_t letters = strspn(name, "abcdefghijklmnopqrstuvwxyz");
    return letters <= length &&
           is_listed("char uchar short ushort int uint long ulong half float double ", name, letters) &&
           (letters == length || is_listed("2 3 4 8 16 ", name + letters, length - letters));
}

static bool is_identifier(const char *name)
{
    static const char keywords[] =
        "auto bool break case cl_mem_fence_flags const constant continue default defined do else enum event_t extern "
        "false for generic global goto if image1d_array_t image1d_buffer_t image1d_t image2d_array_t image2d_t "
        "image3d_t inline intptr_t kernel local pipe private ptrdiff_t read_only read_write register restrict return "
        "sampler_t signed size_t sizeof static struct switch true typedef uintptr_t union unsigned vec_step void "
        "volatile while write_only ";
    for (const char *at = name; *at; at++)
        if ((unsigned char)*at < 0x80 && !strchr("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_$", *at) &&
            (at == name || *at < '0' || *at > '9'))
            return false;
    return *name && !is_listed(keywords, name, strlen(name)) && !is_number_type(name, strlen(name));
}

static bool can_spell(const char *name)
{
    return is_identifier(name) && strcmp(name, "main") != 0;
}

/* Types, constants and functions of OpenCL C 2.0 that no kernel can share a name with. Older sources may use them. */
static bool is_taken_since_2_0(const char *name)
{
    static const char taken[] =
        "atomic_double atomic_flag atomic_float atomic_half atomic_int atomic_intptr_t atomic_long atomic_ptrdiff_t "
        "atomic_size_t atomic_uint atomic_uintptr_t atomic_ulong clk_event_t clk_profiling_info commit_read_pipe "
        "commit_write_pipe enqueue_kernel get_kernel_work_group_size get_pipe_max_packets get_pipe_num_packets "
        "kernel_enqueue_flags_t ndrange_t queue_t read_pipe reserve_id_t reserve_read_pipe reserve_write_pipe "
        "to_global to_local to_private write_pipe ";
    return is_listed(taken, name, strlen(name)) || starts_with(name, "memory_order") ||
           starts_with(name, "memory_scope");
}

/* Such as as_uint, _f7 and _float4: the text has a use for them, which the kernel would get in the way of. */
static bool is_used_by_text(const char *name)
{
    if (starts_with(name, "as_"))
        return is_number_type(name + strlen("as_"), strlen(name) - strlen("as_"));
    if (*name++ != '_')
        return false;
    size_t letters = strcspn(name, "0123456789");
    return is_number_type(name, strcspn(name, "_")) ||
           (name[letters] && is_listed("bytes copy f g s t ", name, letters));
}

static bool can_name_kernel(const char *name)
{
    return can_spell(name) && !is_used_by_text(name);
}

const char *clc_link_name(Translator *t, const char *name)
{
    if (!name || !can_spell(name))
        clc_refuse(t, "has the name '%s', which OpenCL C cannot spell", name ? name : "");
    return name;
}

static void add(Translator *t, Lines *list, const char *item)
{
    clc_print(t, list, "%s%s", list->size ? ", " : "", item);
}

static const char *list_or_void(const Lines *list)
{
    return list->size ? list->data : "void";
}

/* ---- Kernels ---- */

/* A driver may have a macro of that name, as PoCL has for every built-in function. */
static const char *undefined(Translator *t, const char *name)
{
    clc_print(t, &t->wrappers, "#undef %s\n", name);
    return name;
}

static const char *argument_name(Translator *t, size_t kernel, const Value *parameter, const KilnArgument *described)
{
    const char *name = described && *described->name ? described->name : parameter->decorations.name;
    if (name && is_identifier(name) && *name != '_' && !starts_with(name, "as_") &&
        clc_is_new(t, clc_format(t, "%zu %s", kernel, name)))
        return undefined(t, name);
    return clc_format(t, "_%u", parameter->id);
}

/* clGetKernelArgInfo then gives the source's type, if that is a built-in one. */
static const char *pointee_name(Translator *t, const Type *pointer, const KilnArgument *described)
{
    const char *name = described ? described->base_type_name : "";
    size_t length = strcspn(name, "*");
    bool is_usable = strcmp(name + length, "*") == 0 && is_number_type(name, length) &&
                     (t->has_double || !starts_with(name, "double")) &&
                     (t->has_half || !starts_with(name, "half") || length == strlen("half"));
    if (is_usable)
        return clc_format(t, "%.*s", (int)length, name);
    return pointer->element->align ? clc_member_name(pointer->element) : "void";
}

static void add_buffer(Translator *t, Wrapper *wrapper, const Value *parameter, const KilnArgument *described,
                       const char *name)
{
    const Type *type = parameter->operand.type;
    const char *qualifiers = described ? described->qualifiers : "";
    if (type->space == SpvStorageClassFunction || type->space == SpvStorageClassGeneric)
        clc_refuse(t, "takes a private or generic pointer, as a block for device-side enqueue does");
    add(t, &wrapper->parameters,
        clc_format(t, "%s%s%s %s *%s%s", strstr(qualifiers, "const") ? "const " : "",
                   strstr(qualifiers, "volatile") ? "volatile " : "", clc_space_name(t, type->space),
                   pointee_name(t, type, described),
                   clc_has_attribute(parameter, SpvFunctionParameterAttributeNoAlias) ? "restrict " : "", name));
    add(t, &wrapper->arguments, clc_format(t, "(%s)%s", type->name, name));
}

static void add_argument(Translator *t, Wrapper *wrapper, const Value *parameter, const KilnArgument *described,
                         const char *name)
{
    const Type *type = parameter->operand.type;
    const char *declared = clc_parameter_type(t, parameter), *passed = name;
    if (clc_has_attribute(parameter, SpvFunctionParameterAttributeByVal)) {
        declared = type->element->is_argument ? type->element->name : clc_format(t, "_copy%u", parameter->id);
        passed = clc_format(t, "(%s)&%s", type->name, name);
    } else if (type->op == SpvOpTypePointer) {
        add_buffer(t, wrapper, parameter, described, name);
        return;
    } else if (!type->is_argument && !type->is_handle) {
        clc_refuse(t, "takes a bool, an event, or an aggregate with a pointer that is not passed by value");
    } else if (type->scalar_op == SpvOpTypeInt && described && strcmp(described->base_type_name, type->name + 1) == 0) {
        declared = type->name + 1;
        passed = clc_format(t, "as_%s(%s)", type->name, name);
    }
    add(t, &wrapper->parameters, clc_format(t, "%s %s", declared, name));
    add(t, &wrapper->arguments, passed);
}

static const char *size_attribute(Translator *t, Instruction mode, const char *name)
{
    uint32_t last = clc_word(t, mode, 5);
    const char *sizes = mode.op == SpvOpExecutionModeId
                            ? clc_expand(t, mode, 3, "$0, $1, $2")
                            : clc_format(t, "%u, %u, %u", mode.words[3], mode.words[4], last);
    return clc_format(t, "%s(%s)", name, sizes);
}

static const char *attribute_of(Translator *t, Instruction mode)
{
    static const char *const hinted[] = { "char", "short", "int", "long", "half", "float", "double" };
    switch (mode.words[2]) {
    case SpvExecutionModeLocalSize:
    case SpvExecutionModeLocalSizeId:
        return size_attribute(t, mode, "reqd_work_group_size");
    case SpvExecutionModeLocalSizeHint:
    case SpvExecutionModeLocalSizeHintId:
        return size_attribute(t, mode, "work_group_size_hint");
    case SpvExecutionModeSubgroupSize:
        return clc_format(t, "intel_reqd_sub_group_size(%u)", clc_word(t, mode, 3));
    case SpvExecutionModeVecTypeHint: {
        uint32_t kind = clc_word(t, mode, 3) & UINT16_MAX, lanes = mode.words[3] >> 16;
        if (kind >= CLC_COUNT(hinted) || (*hinted[kind] == 'h' && !t->has_half) ||
            (*hinted[kind] == 'd' && !t->has_double))
            return NULL;
        const char *name = clc_format(t, "%s%.0u", hinted[kind], lanes > 1 ? lanes : 0);
        return is_number_type(name, strlen(name)) ? clc_format(t, "vec_type_hint(%s)", name) : NULL;
    }
    case SpvExecutionModeContractionOff:
    case SpvExecutionModeSignedZeroInfNanPreserve:
    case SpvExecutionModeRoundingModeRTE:
        return NULL;
    case SpvExecutionModeInitializer:
    case SpvExecutionModeFinalizer:
        t->fatal = KILN_ERROR_UNSUPPORTED;
        clc_refuse(t, "leaves it to the driver to run constructors or destructors");
    default:
        clc_refuse(t, "has execution mode %u, which OpenCL C lacks", mode.words[2]);
    }
}

static const KilnKernel *description_of(Translator *t, const char *name, size_t index)
{
    size_t count = t->variant ? t->variant->kernel_count : 0;
    for (size_t i = 0; i < count; i++) {
        const KilnKernel *kernel = t->variant->kernels[(index + i) % count];
        if (strcmp(kernel->name, name) == 0)
            return kernel;
    }
    return NULL;
}

char *translate_kernel_name(const char *name)
{
    static const char prefix[] = "kiln_", digits[] = "0123456789ABCDEF";
    bool is_kept = can_name_kernel(name) && !is_taken_since_2_0(name);
    char *identifier = is_kept ? NULL : malloc(sizeof prefix + 3 * strlen(name));
    if (!identifier)
        return NULL;
    char *end = (char *)memcpy(identifier, prefix, sizeof prefix) + strlen(prefix);
    for (const unsigned char *at = (const unsigned char *)name; *at; at++) {
        if ((*at >= '0' && *at <= '9') || ((*at | ' ') >= 'a' && (*at | ' ') <= 'z')) {
            *end++ = (char)*at;
        } else {
            *end++ = '_';
            *end++ = digits[*at / 16];
            *end++ = digits[*at % 16];
        }
    }
    *end = '\0';
    return identifier;
}

/* The kernel keeps its own name wherever the language allows, since clCreateKernel knows no other. */
static const char *kernel_identifier(Translator *t, const char *name)
{
    char *allocated = translate_kernel_name(name);
    const char *other = allocated ? clc_format(t, "%s", allocated) : NULL;
    free(allocated);
    if (!other || !can_name_kernel(name))
        return undefined(t, clc_link_name(t, other ? other : name));
    undefined(t, name);
    clc_print(t, &t->wrappers, "#if __OPENCL_C_VERSION__ >= 200\n#define %s %s\n#endif\n", name, other);
    return name;
}

/* PoCL's local variables have no address space, so LLVM makes a private one of a variable that every work-item writes
 * before it reads. It leaves one with a volatile access alone, although that is never reached. */
static void keep_shared(Translator *t, Lines *lines, const ValueList *locals)
{
    clc_print(t, lines, "#ifdef POCL_DEVICE_ADDRESS_BITS\n\tif (get_work_dim() > 3) {\n");
    for (const ValueList *local = locals; local; local = local->next)
        clc_print(t, lines, "\t\t*(volatile local uchar *)&%s = 0;\n", local->value->operand.text);
    clc_print(t, lines, "\t}\n#endif\n");
}

void clc_kernel(Translator *t, Instruction entry_point, size_t index)
{
    const char *name = clc_string(t, entry_point, 3);
    const Value *value = clc_value(t, entry_point.words[2]);
    Function *function = value->function;
    if (entry_point.words[1] != SpvExecutionModelKernel || !function)
        clc_invalid(t, "an entry point is not a kernel");
    Lines attributes = { 0 }, locals = { 0 };
    for (const ValueList *mode = value->modes; mode; mode = mode->next) {
        clc_spend(t, 1);
        const char *attribute = attribute_of(t, mode->value->definition);
        if (attribute)
            clc_print(t, &attributes, "__attribute__((%s))\n", attribute);
    }
    function->is_kernel = true;
    clc_function(t, function);

    const KilnKernel *kernel = description_of(t, name, index);
    /* OpenCL C 1.2 would refuse a global size that is not a multiple of the work-group's. */
    t->wants_opencl_c_2 |= kernel && !kernel->uniform_work_groups;
    clc_print(t, &t->wrappers, "\n");
    Wrapper wrapper = { 0 };
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const Value *parameter = function->parameters[i];
        const KilnArgument *described =
            kernel && kernel->argument_count == function->parameter_count ? kernel->arguments[i] : NULL;
        add_argument(t, &wrapper, parameter, described, argument_name(t, index, parameter, described));
    }
    for (const ValueList *local = function->locals; local; local = local->next) {
        const Type *pointer = local->value->operand.type;
        const char *variable = local->value->operand.text;
        clc_print(t, &locals, "\tlocal %s;\n", clc_declaration(t, local->value, variable, pointer->element));
        add(t, &wrapper.arguments, clc_format(t, "(%s)&%s", pointer->name, variable));
    }
    if (function->locals)
        keep_shared(t, &locals, function->locals);
    name = kernel_identifier(t, name);
    clc_print(t, &t->wrappers, "%s__kernel void %s(%s)\n{\n%s\t_f%u(%s);\n}\n", clc_text(&attributes), name,
              list_or_void(&wrapper.parameters), clc_text(&locals), function->id, clc_text(&wrapper.arguments));
}

/* ---- Linking. Structs are passed and returned as the source does it, whatever the driver makes of that. ---- */

static const char *linked_type(Translator *t, const Value *value, const Type *type)
{
    bool is_signed = type->op == SpvOpTypeInt && clc_has_attribute(value, SpvFunctionParameterAttributeSext);
    return is_signed ? clc_integer_name(t, type->bits, 1, true) : type->name;
}

static bool returns_struct(const Function *function)
{
    return function->parameter_count && function->parameters[0]->operand.type->op == SpvOpTypePointer &&
           clc_has_attribute(function->parameters[0], SpvFunctionParameterAttributeSret);
}

/* Returns the prototype. `by_value` goes before an argument that is a struct on one side and a pointer on the other. */
static const char *link_signature(Translator *t, const Function *function, const char *by_value, Lines *arguments)
{
    const Value *value = clc_value(t, function->id);
    bool has_result = returns_struct(function);
    Lines parameters = { 0 };
    for (uint32_t i = has_result; i < function->parameter_count; i++) {
        const Value *parameter = function->parameters[i];
        const Type *type = parameter->operand.type;
        bool is_struct = clc_has_attribute(parameter, SpvFunctionParameterAttributeByVal);
        const char *name =
            type->op == SpvOpTypePipe ? clc_parameter_type(t, parameter) : linked_type(t, parameter, type);
        add(t, &parameters, clc_format(t, "%s _%u", is_struct ? type->element->name : name, parameter->id));
        add(t, arguments, clc_format(t, "%s_%u", is_struct ? by_value : "", parameter->id));
    }
    return clc_format(t, "%s %s(%s)",
                      has_result ? function->parameters[0]->operand.type->element->name
                                 : linked_type(t, value, function->result),
                      clc_link_name(t, value->decorations.link_name), list_or_void(&parameters));
}

void clc_import(Translator *t, const Function *function)
{
    Lines arguments = { 0 };
    clc_print(t, &t->variables, "%s;\n", link_signature(t, function, "*", &arguments));
    const char *use = function->result->op == SpvOpTypeVoid ? "" : "return ";
    if (returns_struct(function))
        use = clc_format(t, "*_%u = ", function->parameters[0]->id);
    clc_line(t, "%s%s(%s);", use, clc_value(t, function->id)->decorations.link_name, clc_text(&arguments));
}

void clc_export(Translator *t, Function *function)
{
    clc_function(t, function);
    if (function->locals)
        clc_refuse(t, "exports a function that uses a kernel's local memory");
    Lines arguments = { 0 };
    if (returns_struct(function))
        add(t, &arguments, "&_result");
    bool is_weak = clc_value(t, function->id)->decorations.linkage == SpvLinkageTypeLinkOnceODR;
    const char *signature = link_signature(t, function, "&", &arguments);
    clc_print(t, &t->wrappers, "\n%s%s\n{\n", is_weak ? "__attribute__((weak)) " : "", signature);
    if (returns_struct(function))
        clc_print(t, &t->wrappers, "\t%s _result;\n\t_f%u(%s);\n\treturn _result;\n}\n",
                  function->parameters[0]->operand.type->element->name, function->id, clc_text(&arguments));
    else
        clc_print(t, &t->wrappers, "\t%s_f%u(%s);\n}\n", function->result->op == SpvOpTypeVoid ? "" : "return ",
                  function->id, clc_text(&arguments));
}
