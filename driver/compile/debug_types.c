/* Reads lines such as `!7 = !DIDerivedType(tag: DW_TAG_member, name: "x", baseType: !8, size: 32)`. LLVM's C interface
 * has no way to ask a type for its members. */
#include "driver/compile/debug_types.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { DEEPEST_TYPE = 200 };

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* What follows "KEY: " outside any string, or "". LLVM escapes a quotation mark within a string. */
static const char *field(const char *node, const char *key)
{
    size_t length = strlen(key);
    for (bool quoted = false; *node; node++) {
        quoted ^= *node == '"';
        if (!quoted && (*node == '(' || *node == ' ') && starts_with(node + 1, key) && node[1 + length] == ':')
            return node + length + strlen("(: ");
    }
    return "";
}

static uint64_t bytes_field(const char *node, const char *key)
{
    return strtoull(field(node, key), NULL, 10) / 8;
}

static const char *name_of(Arena *arena, const char *node)
{
    const char *name = field(node, "name");
    return *name == '"' ? arena_strndup(arena, name + 1, strcspn(name + 1, "\"")) : "";
}

/* Keys start from 1, and 0 stands for anything but "!NUMBER". */
static uint64_t key_of(const char *reference)
{
    return *reference == '!' && isdigit((unsigned char)reference[1]) ? strtoull(reference + 1, NULL, 10) + 1 : 0;
}

static const char *follow(const DebugTypes *types, const char *reference)
{
    const char *node = key_of(reference) ? map_get(&types->nodes, key_of(reference)) : NULL;
    return node ? node : "";
}

/* Each item of "!{!1, null, !2}" in turn, starting from the list itself; NULL after the last. */
static const char *next_item(const char *item)
{
    item = starts_with(item, "!{") ? item + 1 : strchr(item, ' ');
    return item && item[1] != '}' ? item + 1 : NULL;
}

void debug_types_read(DebugTypes *types, const char *ir)
{
    for (const char *line = ir, *end; *(end = strchrnul(line, '\n')); line = end + 1) {
        const char *start = key_of(line) ? memchr(line + 1, '!', (size_t)(end - line - 1)) : NULL;
        if (!start || starts_with(start, "!DILoca"))
            continue;
        char *node = arena_strndup(types->arena, start, (size_t)(end - start));
        map_set(types->arena, &types->nodes, key_of(line), node);
        if (starts_with(node, "!DISubprogram(") && strstr(node, "DISPFlagDefinition")) {
            const char *name = name_of(types->arena, node);
            void **slot = map_slot_bytes(types->arena, &types->functions, name, strlen(name));
            /* Of two functions of one name, neither is known to be the kernel, unless they have one type. */
            *slot = !*slot || key_of(field(*slot, "type")) == key_of(field(node, "type")) ? node : "";
        }
    }
}

static const DebugType *read_type(DebugTypes *types, const char *reference, int depth);

/* One with base classes or bit-fields stays opaque. */
static void read_record(DebugTypes *types, const char *node, DebugType *type, int depth)
{
    for (const char *item = follow(types, field(node, "elements")); (item = next_item(item));) {
        const char *member = follow(types, item), *tag = field(member, "tag");
        if (starts_with(tag, "DW_TAG_inheritance") || strstr(member, "DIFlagBitField"))
            return;
        if (starts_with(tag, "DW_TAG_member") && !strstr(member, "DIFlagStaticMember"))
            VEC_PUSH(types->arena, &type->members,
                     (DebugMember){ name_of(types->arena, member), bytes_field(member, "offset"),
                                    read_type(types, field(member, "baseType"), depth + 1) });
    }
    if (type->members.count && type->size)
        type->kind = starts_with(field(node, "tag"), "DW_TAG_union_type") ? DEBUG_UNION : DEBUG_STRUCT;
}

/* An array of several dimensions becomes an array of arrays. */
static void read_array(DebugTypes *types, const char *node, DebugType *type, int depth)
{
    const DebugType *element = read_type(types, field(node, "baseType"), depth + 1);
    DebugKind kind = strstr(node, "DIFlagVector") ? DEBUG_VECTOR : DEBUG_ARRAY;
    for (const char *item = next_item(follow(types, field(node, "elements"))); item && type->size;) {
        uint64_t count = strtoull(field(follow(types, item), "count"), NULL, 10);
        if (!count)
            return;
        item = next_item(item);
        DebugType *inner = item ? ARENA_NEW(types->arena, DebugType) : NULL;
        *type = (DebugType){ kind, "", type->size, inner ? inner : element, count };
        if (!inner)
            return;
        *inner = (DebugType){ DEBUG_OPAQUE, "", type->size / count };
        type = inner;
    }
}

static const DebugType *read_type(DebugTypes *types, const char *reference, int depth)
{
    static const DebugType unknown = { DEBUG_OPAQUE, "" };
    const char *node = follow(types, reference), *tag = field(node, "tag"), *encoding = field(node, "encoding");
    if (!*node || depth > DEEPEST_TYPE)
        return &unknown;
    DebugType *type = map_get(&types->types, key_of(reference));
    if (type)
        return type;
    type = ARENA_NEW(types->arena, DebugType);
    *type = (DebugType){ DEBUG_OPAQUE, name_of(types->arena, node), bytes_field(node, "size") };
    map_set(types->arena, &types->types, key_of(reference), type);
    if (starts_with(encoding, "DW_ATE_float")) {
        type->kind = DEBUG_REAL;
    } else if (starts_with(encoding, "DW_ATE_boolean")) {
        type->kind = DEBUG_BOOLEAN;
    } else if (*encoding) {
        type->kind = starts_with(encoding, "DW_ATE_signed") ? DEBUG_SIGNED : DEBUG_UNSIGNED;
    } else if (starts_with(tag, "DW_TAG_pointer_type")) {
        type->kind = DEBUG_POINTER;
    } else if (starts_with(tag, "DW_TAG_array_type")) {
        read_array(types, node, type, depth);
    } else if (starts_with(tag, "DW_TAG_typedef")) {
        type->kind = DEBUG_TYPEDEF;
        type->base = read_type(types, field(node, "baseType"), depth + 1);
        type->size = type->base->size;
    } else if (*field(node, "baseType")) {
        const DebugType *plain = read_type(types, field(node, "baseType"), depth + 1);
        map_set(types->arena, &types->types, key_of(reference), (void *)plain);
        return plain;
    } else {
        read_record(types, node, type, depth);
    }
    return type;
}

const DebugType *debug_types_parameter(DebugTypes *types, const char *kernel, uint32_t index)
{
    const char *function = map_get_bytes(&types->functions, kernel, strlen(kernel));
    const char *item = function ? follow(types, field(follow(types, field(function, "type")), "types")) : NULL;
    /* The result comes first. */
    for (uint32_t i = 0; i <= index + 1 && item; i++)
        item = next_item(item);
    if (!item)
        return NULL;
    const char *at = item;
    for (int depth = 0; depth < DEEPEST_TYPE && starts_with(follow(types, at), "!DIDerivedType("); depth++) {
        const char *node = follow(types, at);
        at = field(node, "baseType");
        if (starts_with(field(node, "tag"), "DW_TAG_pointer_type"))
            return read_type(types, at, 0);
    }
    return read_type(types, item, 0);
}
