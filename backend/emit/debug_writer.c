/* Writes the instructions of either set for debug information, and the files that they refer to. */
#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>
#include <string.h>

#include "backend/emit/debug.h"
#include "spirv/instruction.h"

enum { SET_VERSION = 100, DWARF_VERSION = 4, LONGEST_STRING = 4 * (MAX_INSTRUCTION_WORDS - 3) };

static uint32_t declare_operand(DebugWriter *writer, DebugOperand operand)
{
    Emitter *emitter = writer->emitter;
    if (operand.kind == OPERAND_TEXT)
        return declare_value(emitter, ir_string(emitter->module, operand.text));
    uint32_t word = operand.value < UINT32_MAX ? (uint32_t)operand.value : UINT32_MAX;
    if (operand.kind == OPERAND_ID || (operand.kind == OPERAND_NUMBER && !emitter->vulkan))
        return word;
    return declare_value(emitter, ir_u32(emitter->module, word));
}

uint32_t debug_write(DebugWriter *writer, Section section, uint32_t id, uint32_t instruction,
                     const DebugOperand *operands, uint32_t count)
{
    Emitter *emitter = writer->emitter;
    for (uint32_t i = 0; i < count; i++)
        if (operands[i].kind != OPERAND_ABSENT)
            declare_operand(writer, operands[i]);
    id = id ? id : emitter_new_id(emitter);
    write_word(emitter, writer->void_type);
    write_word(emitter, id);
    write_word(emitter, writer->set);
    write_word(emitter, instruction);
    for (uint32_t i = 0; i < count; i++)
        if (operands[i].kind != OPERAND_ABSENT)
            write_word(emitter, declare_operand(writer, operands[i]));
    write_end(emitter, section, SpvOpExtInst);
    return id;
}

void debug_append(DebugWriter *writer, DebugOperands *list, const DebugOperand *operands, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        VEC_PUSH(writer->arena, list, operands[i]);
}

uint32_t debug_recall(const Map *map, const void *key)
{
    const uint32_t *id = map_get(map, MAP_KEY(key));
    return id ? *id : 0;
}

uint32_t debug_remember(DebugWriter *writer, Map *map, const void *key, uint32_t id)
{
    map_set(writer->arena, map, MAP_KEY(key), arena_copy(writer->arena, &id, sizeof id));
    return id;
}

uint32_t debug_empty(DebugWriter *writer, uint32_t instruction)
{
    const IrValue *key = ir_literal(writer->emitter->module, instruction);
    uint32_t id = debug_recall(&writer->shared, key);
    return id ? id
              : debug_remember(writer, &writer->shared, key,
                               debug_write(writer, SECTION_DEBUG, 0, instruction, NULL, 0));
}

/* As much as one OpString holds, without cutting a character of UTF-8 or a CRLF in two. */
static const char *take_text(DebugWriter *writer, const char **text)
{
    const char *start = *text;
    size_t length = strnlen(start, LONGEST_STRING - 1);
    for (int i = 0; i < 3 && ((start[length] & 0xc0) == 0x80 || start[length] == '\n'); i++)
        length--;
    *text += length;
    return arena_strndup(writer->arena, start, length);
}

/* OpenCL's set has no way to continue a text. */
uint32_t debug_source(DebugWriter *writer, const DebugFile *file)
{
    uint32_t id = debug_recall(&writer->shared, file);
    if (id)
        return id;
    const char *rest = file->text && (writer->emitter->vulkan || strlen(file->text) < LONGEST_STRING) ? file->text : "";
    const char *first = take_text(writer, &rest);
    id = DEBUG_DECLARE(writer, DebugSource, TEXT(file->name), ONLY_IF(*first, TEXT(first)));
    while (*rest)
        debug_write(writer, SECTION_DEBUG, 0, NonSemanticShaderDebugInfo100DebugSourceContinued,
                    &TEXT(take_text(writer, &rest)), 1);
    return debug_remember(writer, &writer->shared, file, id);
}

DebugWriter *debug_open(Emitter *emitter, const DebugFile *file)
{
    IrModule *module = emitter->module;
    DebugWriter *writer = ARENA_NEW(module->arena, DebugWriter);
    *writer = (DebugWriter){ emitter, module->arena, .void_type = declare_type(emitter, ir_type_void(module)) };
    if (emitter->vulkan)
        require_extension(emitter, EXTENSION_NAME(SPV_KHR_non_semantic_info), "debug information");
    write_word(emitter, writer->set = emitter_new_id(emitter));
    write_string(emitter, emitter->vulkan ? VULKAN_DEBUG_SET : OPENCL_DEBUG_SET);
    write_end(emitter, SECTION_IMPORTS, SpvOpExtInstImport);
    writer->unit_source = debug_source(writer, file);
    writer->unit = DEBUG_DECLARE(writer, DebugCompilationUnit, NUMBER(SET_VERSION), NUMBER(DWARF_VERSION),
                                 ID(writer->unit_source), NUMBER(module->source_language));
    return writer;
}
