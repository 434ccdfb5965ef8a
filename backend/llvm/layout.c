/* Sums up the layout of the structs that a kernel takes, which the names of its arguments' types do not tell. */
#include <string.h>

#include "backend/llvm/importer.h"

enum { DIGEST_LIMIT = 0xFFFFFF };

static uint64_t mix(uint64_t digest, uint64_t value)
{
    digest = (digest ^ value) * 0x9E3779B97F4A7C15U;
    return digest ^ digest >> 32;
}

/* Each struct is visited once, or nested ones would take exponential time. */
static uint64_t digest_type(Arena *arena, Map *known, LLVMTypeRef type)
{
    uint64_t *digest = map_get(known, MAP_KEY(type));
    if (digest)
        return *digest;
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    uint64_t sum = mix(1, kind);
    if (kind == LLVMIntegerTypeKind) {
        sum = mix(sum, LLVMGetIntTypeWidth(type));
    } else if (kind == LLVMArrayTypeKind || kind == LLVMVectorTypeKind) {
        sum = mix(sum, kind == LLVMArrayTypeKind ? LLVMGetArrayLength2(type) : LLVMGetVectorSize(type));
        sum = mix(sum, digest_type(arena, known, LLVMGetElementType(type)));
    } else if (kind == LLVMStructTypeKind) {
        sum = mix(sum, (uint64_t)LLVMIsPackedStruct(type));
        for (unsigned i = 0; i < LLVMCountStructElementTypes(type); i++)
            sum = mix(sum, digest_type(arena, known, LLVMStructGetTypeAtIndex(type, i)));
    }
    map_set(arena, known, MAP_KEY(type), arena_copy(arena, &sum, sizeof sum));
    return sum;
}

/* Pointers have no pointee, but clang calls the type of "struct tag*" struct.tag, and that of "Name*" struct.Name. */
static LLVMTypeRef find_struct(Importer *importer, const char *type_name)
{
    static const char keywords[][8] = { "struct", "union", "class" };
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        size_t length = strlen(keywords[i]);
        bool has_keyword = strncmp(type_name, keywords[i], length) == 0 && type_name[length] == ' ';
        const char *tag = has_keyword ? type_name + length + 1 : type_name;
        LLVMTypeRef type =
            LLVMGetTypeByName2(importer->context, arena_printf(importer->module->arena, "%s.%.*s", keywords[i],
                                                               (int)strcspn(tag, " *<[("), tag));
        if (type)
            return type;
    }
    return NULL;
}

static bool points_to_builtin_type(const char *type_name)
{
    static const char names[][8] = { "void", "bool", "char", "short", "int", "long", "half", "float", "double" };
    const char *name = type_name + (*type_name == 'u');
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        size_t length = strlen(names[i]);
        if (strncmp(name, names[i], length) == 0 && strchr(" *", name[length + strspn(name + length, "0123456789")]))
            return true;
    }
    return false;
}

uint32_t import_layout_digest(Importer *importer, LLVMValueRef source, const BackendKernel *kernel)
{
    Map known = { 0 };
    uint64_t digest = 0;
    for (uint32_t i = 0; i < kernel->argument_count; i++) {
        const char *name = kernel->arguments[i].base_type_name;
        LLVMAttributeRef by_value = import_attribute(source, i + 1, "byval");
        LLVMAttributeRef alignment = import_attribute(source, i + 1, "align");
        if (!by_value && (!strchr(name, '*') || points_to_builtin_type(name)))
            continue;
        LLVMTypeRef type = by_value ? LLVMGetTypeAttributeValue(by_value) : find_struct(importer, name);
        /* clang writes no type for a struct that the code only copies or casts. */
        digest = mix(mix(digest, i + 1), alignment ? LLVMGetEnumAttributeValue(alignment) : 0);
        if (type)
            digest = mix(digest, digest_type(importer->module->arena, &known, type));
    }
    return digest ? (uint32_t)(digest % DIGEST_LIMIT) + 1 : 0;
}
