/* Each struct gets the plainest declaration that has the kernel's offsets, and assertions of them. */
#include "driver/compile/c_types.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct CType {
    const char *name;
    const char *dimensions; /* "[2][3]", or "" */
    uint64_t alignment;
} CType;

static const struct {
    const char *name, *host;
    DebugKind kind;
    uint32_t size;
} scalars[] = {
    { "char", "int8_t", DEBUG_SIGNED, 1 },   { "uchar", "uint8_t", DEBUG_UNSIGNED, 1 },
    { "short", "int16_t", DEBUG_SIGNED, 2 }, { "ushort", "uint16_t", DEBUG_UNSIGNED, 2 },
    { "int", "int32_t", DEBUG_SIGNED, 4 },   { "uint", "uint32_t", DEBUG_UNSIGNED, 4 },
    { "long", "int64_t", DEBUG_SIGNED, 8 },  { "ulong", "uint64_t", DEBUG_UNSIGNED, 8 },
    { "half", "kiln_half", DEBUG_REAL, 2 },  { "float", "float", DEBUG_REAL, 4 },
    { "double", "double", DEBUG_REAL, 8 },   { "bool", "bool", DEBUG_BOOLEAN, 1 },
};

/* ---- Names ---- */

/* What a kernel may use as a name, and C++, a later C or the system's headers do not allow. */
static const char reserved_words[] =
    " I alignas alignof and and_eq asm bitand bitor catch char16_t char32_t char8_t class co_await co_return co_yield"
    " compl complex concept const_cast consteval constexpr constinit decltype delete dynamic_cast errno explicit export"
    " far friend interface linux mutable namespace near new noexcept not not_eq nullptr operator or or_eq protected "
    "public"
    " reinterpret_cast requires static_assert static_cast stderr stdin stdout template this thread_local throw try "
    "typeid"
    " typename typeof unix using virtual wchar_t xor xor_eq ";

bool c_types_is_identifier(const char *name)
{
    const char *end = name;
    while (isalnum((unsigned char)*end) || *end == '_')
        end++;
    return end > name && !*end && !isdigit((unsigned char)*name);
}

const char *c_types_identifier(Arena *arena, const char *name, size_t index)
{
    if (!c_types_is_identifier(name))
        return arena_printf(arena, "unnamed_%zu", index);
    return strstr(reserved_words, arena_printf(arena, " %s ", name)) ? arena_printf(arena, "%s_", name) : name;
}

/* Gives a declaration a name of its own, and says in *is_new whether the same has not been written before. */
static const char *claim_name(CTypes *types, const char *wish, const char *body, bool *is_new)
{
    Arena *arena = types->text.arena;
    if (!c_types_is_identifier(wish))
        wish = arena_printf(arena, "type%u", types->bodies.count);
    const char *name = arena_printf(arena, "%s_%s", types->prefix, wish);
    for (unsigned number = 2;; name = arena_printf(arena, "%s_%s_%u", types->prefix, wish, number++)) {
        void **slot = map_slot_bytes(arena, &types->bodies, name, strlen(name));
        *is_new = !*slot;
        if (*is_new)
            *slot = (void *)body;
        if (strcmp(*slot, body) == 0)
            return name;
    }
}

/* ---- Types ---- */

const DebugType *c_types_builtin(Arena *arena, const char *name)
{
    static const char attribute[] = " __attribute__((ext_vector_type(";
    size_t length = strcspn(name, " 0123456789");
    bool has_attribute = strncmp(name + length, attribute, strlen(attribute)) == 0;
    char *end;
    uint64_t lanes = strtoull(name + length + (has_attribute ? strlen(attribute) : 0), &end, 10);
    for (size_t i = 0; i < COUNT_OF(scalars) && strcmp(end, has_attribute ? ")))" : "") == 0 && lanes <= 16; i++) {
        if (strlen(scalars[i].name) != length || strncmp(name, scalars[i].name, length) != 0)
            continue;
        DebugType *types = ARENA_ARRAY(arena, DebugType, 2);
        types[0] = (DebugType){ scalars[i].kind, "", scalars[i].size };
        types[1] = (DebugType){ DEBUG_VECTOR, "", scalars[i].size * (lanes == 3 ? 4 : lanes), types, lanes };
        return &types[lanes != 0];
    }
    return NULL;
}

static const DebugType *without_typedefs(const DebugType *type)
{
    while (type->kind == DEBUG_TYPEDEF)
        type = type->base;
    return type;
}

/* COUNT_OF(scalars) if it is none. A pointer is an integer to the host. */
static size_t scalar_row(const DebugType *type)
{
    DebugKind kind = type->kind == DEBUG_POINTER ? DEBUG_UNSIGNED : type->kind;
    size_t row = 0;
    while (row < COUNT_OF(scalars) && (scalars[row].kind != kind || scalars[row].size != type->size))
        row++;
    return row;
}

static uint64_t round_up(uint64_t size, uint64_t multiple)
{
    return (size + multiple - 1) / multiple * multiple;
}

static CType declare(CTypes *types, const DebugType *type, const char *wish);

/* Several headers may need it. */
static CType declare_vector(CTypes *types, const DebugType *type, size_t row)
{
    const char *name = arena_printf(types->text.arena, "kiln_%s%" PRIu64, scalars[row].name, type->count);
    void **slot = map_slot_bytes(types->text.arena, &types->bodies, name, strlen(name));
    if (!*slot)
        text_printf(&types->text,
                    "#ifndef KILN_HAS_%s\n#define KILN_HAS_%s\ntypedef struct %s {\n    %s s[%" PRIu64
                    "];\n} %s;\n#endif\n\n",
                    name, name, name, scalars[row].host, type->size / scalars[row].size, name);
    *slot = "";
    return (CType){ name, "", scalars[row].size };
}

/* False if the members lie closer than the host would put them; *alignment is then meaningless. */
static bool write_members(CTypes *types, const DebugType *type, bool is_packed, Text *body, uint64_t *alignment)
{
    uint64_t end = 0;
    *alignment = 1;
    VEC_EACH(i, &type->members) {
        const DebugMember *member = &type->members.items[i];
        if (!member->type->size)
            continue;
        CType host = declare(types, member->type, "");
        uint64_t start = type->kind == DEBUG_UNION ? 0 : end, needed = is_packed ? 1 : host.alignment;
        if (member->offset % needed)
            return false;
        /* Alignment, unlike a member for padding, leaves initialisers as they are in the kernel. */
        while (!is_packed && round_up(start, needed) < member->offset &&
               (member->offset | type->size) % (2 * needed) == 0)
            needed *= 2;
        if (round_up(start, needed) < member->offset)
            text_printf(body, "    uint8_t kiln_padding_%u[%" PRIu64 "];\n", i, member->offset - start);
        /* Some hosts align 8 bytes only to 4. */
        bool says_alignment = !is_packed && (needed > host.alignment || needed > sizeof(uint32_t));
        text_printf(body, "    %s%s %s%s;\n",
                    says_alignment ? arena_printf(body->arena, "KILN_ALIGNAS(%" PRIu64 ") ", needed) : "", host.name,
                    c_types_identifier(body->arena, member->name, i), host.dimensions);
        *alignment = needed > *alignment ? needed : *alignment;
        end = member->offset + member->type->size > end ? member->offset + member->type->size : end;
    }
    if (round_up(end, *alignment) < type->size)
        text_printf(body, "    uint8_t kiln_padding[%" PRIu64 "];\n",
                    type->size - (type->kind == DEBUG_UNION ? 0 : end));
    return type->size % *alignment == 0;
}

static CType declare_record(CTypes *types, const DebugType *type, const char *wish)
{
    Text *text = &types->text, body = { .arena = text->arena };
    bool is_opaque = type->kind != DEBUG_STRUCT && type->kind != DEBUG_UNION, is_new;
    CType host = { .dimensions = "", .alignment = 1 };
    bool is_packed = !is_opaque && !write_members(types, type, false, &body, &host.alignment);
    if (is_packed) {
        body = (Text){ .arena = text->arena };
        write_members(types, type, true, &body, &host.alignment);
    }
    if (is_opaque)
        text_printf(&body, "    uint8_t bytes[%" PRIu64 "];\n", type->size);
    const char *keyword = type->kind == DEBUG_UNION ? "union" : "struct";
    host.name = claim_name(
        types, *type->name ? type->name : wish,
        arena_printf(text->arena, "%s %" PRIu64 " %d %s", keyword, type->size, is_packed, text_string(&body)), &is_new);
    if (!is_new)
        return host;
    text_printf(text, "%stypedef %s %s {\n%s} %s;\n%s", is_packed ? "#pragma pack(push, 1)\n" : "", keyword, host.name,
                text_string(&body), host.name, is_packed ? "#pragma pack(pop)\n" : "");
    text_printf(text, "KILN_ASSERT_LAYOUT(sizeof(%s) == %" PRIu64 ");\n", host.name, type->size);
    for (uint32_t i = 0; !is_opaque && i < type->members.count; i++) {
        const DebugMember *member = &type->members.items[i];
        if (member->type->size)
            text_printf(text, "KILN_ASSERT_LAYOUT(offsetof(%s, %s) == %" PRIu64 ");\n", host.name,
                        c_types_identifier(text->arena, member->name, i), member->offset);
    }
    text_printf(text, "\n");
    return host;
}

/* A struct keeps each of its names. */
static CType declare_typedef(CTypes *types, const DebugType *type)
{
    CType host = declare(types, type->base, type->name);
    DebugKind kind = without_typedefs(type)->kind;
    bool is_new;
    if ((kind != DEBUG_STRUCT && kind != DEBUG_UNION) || !c_types_is_identifier(type->name) ||
        strcmp(host.name + strlen(types->prefix) + 1, type->name) == 0)
        return host;
    const char *name = claim_name(types, type->name, host.name, &is_new);
    if (is_new)
        text_printf(&types->text, "typedef %s %s;\n\n", host.name, name);
    return (CType){ name, "", host.alignment };
}

/* wish names a struct that has no tag. */
static CType declare(CTypes *types, const DebugType *type, const char *wish)
{
    Arena *arena = types->text.arena;
    const CType *known = map_get(&types->declared, MAP_KEY(type));
    if (known)
        return *known;
    size_t row = scalar_row(type->kind == DEBUG_VECTOR ? without_typedefs(type->base) : type);
    CType host;
    if (row < COUNT_OF(scalars)) {
        host = type->kind == DEBUG_VECTOR ? declare_vector(types, type, row)
                                          : (CType){ scalars[row].host, "", type->size };
    } else if (type->kind == DEBUG_TYPEDEF) {
        host = declare_typedef(types, type);
    } else if (type->kind == DEBUG_ARRAY) {
        host = declare(types, type->base, "");
        host.dimensions = arena_printf(arena, "[%" PRIu64 "]%s", type->count, host.dimensions);
    } else {
        host = declare_record(types, type, wish);
    }
    map_set(arena, &types->declared, MAP_KEY(type), arena_copy(arena, &host, sizeof host));
    return host;
}

const char *c_types_declare(CTypes *types, const DebugType *type)
{
    return declare(types, type, "").name;
}
