/* Writes the types of debug information. They name no place in the source, since many are from clang's own header,
 * whose path would make the module depend on the machine. */
#include "backend/emit/debug.h"

#define NOWHERE(writer) ID((writer)->unit_source), NUMBER(0), NUMBER(0)

static uint32_t write_basic(DebugWriter *writer, const char *name, uint64_t bits, uint32_t encoding)
{
    return DEBUG_DECLARE(writer, DebugTypeBasic, TEXT(name), CONSTANT(bits), NUMBER(encoding),
                         ONLY_IF(writer->emitter->vulkan, NUMBER(0)));
}

static uint32_t write_enum(DebugWriter *writer, const DebugType *type)
{
    uint32_t base = type->base ? debug_type(writer, type->base) : debug_empty(writer, DEBUG_INFO(DebugInfoNone));
    DebugOperands operands = { 0 };
    debug_append(
        writer, &operands,
        DEBUG_OPERANDS(TEXT(type->name), ID(base), NOWHERE(writer), ID(writer->unit), CONSTANT(type->bits), NUMBER(0)));
    VEC_EACH(i, &type->members)
        debug_append(writer, &operands,
                     DEBUG_OPERANDS(CONSTANT(type->members.items[i].number), TEXT(type->members.items[i].name)));
    return debug_write(writer, SECTION_DEBUG, 0, DEBUG_INFO(DebugTypeEnum), operands.items, operands.count);
}

static void write_members(DebugWriter *writer, const DebugType *record, uint32_t record_id, const DebugOperand *ids)
{
    VEC_EACH(i, &record->members) {
        const DebugMember *member = &record->members.items[i];
        uint32_t type = debug_type(writer, member->type);
        debug_write(writer, SECTION_DEBUG, (uint32_t)ids[i].value, DEBUG_INFO(DebugTypeMember),
                    DEBUG_OPERANDS(TEXT(member->name), ID(type), NOWHERE(writer),
                                   ONLY_IF(!writer->emitter->vulkan, ID(record_id)), CONSTANT(member->number),
                                   CONSTANT(member->type->bits), NUMBER(DEBUG_INFO(FlagIsPublic))));
    }
}

/* For OpenCL the record comes before its members, which lets them point to it. */
static uint32_t write_record(DebugWriter *writer, const DebugType *type)
{
    uint32_t id = emitter_new_id(writer->emitter);
    DebugOperands operands = { 0 };
    debug_append(writer, &operands,
                 DEBUG_OPERANDS(TEXT(type->name),
                                NUMBER(type->kind == DEBUG_UNION ? DEBUG_INFO(Union) : DEBUG_INFO(Structure)),
                                NOWHERE(writer), ID(writer->unit), TEXT(""), CONSTANT(type->bits), NUMBER(0)));
    uint32_t first_member = operands.count;
    VEC_EACH(i, &type->members)
        VEC_PUSH(writer->arena, &operands, ID(emitter_new_id(writer->emitter)));
    if (writer->emitter->vulkan)
        write_members(writer, type, id, operands.items + first_member);
    debug_write(writer, SECTION_DEBUG, id, DEBUG_INFO(DebugTypeComposite), operands.items, operands.count);
    debug_remember(writer, &writer->shared, type, id);
    if (!writer->emitter->vulkan)
        write_members(writer, type, id, operands.items + first_member);
    return id;
}

static uint32_t write_type(DebugWriter *writer, const DebugType *type)
{
    if (type->kind == DEBUG_BASIC)
        return write_basic(writer, type->name, type->bits, type->encoding);
    if (type->kind == DEBUG_ENUM)
        return write_enum(writer, type);
    if (type->kind == DEBUG_STRUCT || type->kind == DEBUG_UNION)
        return write_record(writer, type);
    /* There it is a tag and an offset, which no debugger could follow. */
    if (type->kind == DEBUG_POINTER && writer->emitter->vulkan)
        return write_basic(writer, "pointer", type->bits, DEBUG_INFO(Unsigned));
    uint32_t base = debug_type(writer, type->base);
    switch (type->kind) {
    case DEBUG_TYPEDEF:
        return DEBUG_DECLARE(writer, DebugTypedef, TEXT(type->name), ID(base), NOWHERE(writer), ID(writer->unit));
    case DEBUG_POINTER:
        return DEBUG_DECLARE(writer, DebugTypePointer, ID(base), NUMBER(type->space), NUMBER(0));
    case DEBUG_VECTOR:
        return DEBUG_DECLARE(writer, DebugTypeVector, ID(base), NUMBER(type->count));
    default:
        return DEBUG_DECLARE(writer, DebugTypeArray, ID(base), CONSTANT(type->count));
    }
}

uint32_t debug_type(DebugWriter *writer, const DebugType *type)
{
    static const DebugType void_type = { DEBUG_BASIC, "void", .encoding = DEBUG_INFO(Unspecified) };
    if (!type || (writer->nesting >= DEBUG_MAX_NESTING && type->kind != DEBUG_BASIC))
        type = &void_type;
    uint32_t id = debug_recall(&writer->shared, type);
    if (id)
        return id;
    writer->nesting++;
    id = write_type(writer, type);
    writer->nesting--;
    return debug_remember(writer, &writer->shared, type, id);
}

uint32_t debug_function_type(DebugWriter *writer, const DebugScope *function)
{
    const DebugType *result = function->signature.count ? function->signature.items[0] : NULL;
    uint32_t result_id = result ? debug_type(writer, result) : writer->void_type;
    DebugOperands operands = { 0 };
    debug_append(writer, &operands, DEBUG_OPERANDS(NUMBER(0), ID(result_id)));
    for (uint32_t i = 1; i < function->signature.count; i++)
        VEC_PUSH(writer->arena, &operands, ID(debug_type(writer, function->signature.items[i])));
    return debug_write(writer, SECTION_DEBUG, 0, DEBUG_INFO(DebugTypeFunction), operands.items, operands.count);
}
