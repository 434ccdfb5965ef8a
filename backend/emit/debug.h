/* What the files that write debug information share. OpenCL gets OpenCL.DebugInfo.100 and Vulkan gets
 * NonSemantic.Shader.DebugInfo.100. The second has constants where the first has literals, and no forward references.
 *
 * Each function that returns an id writes the instruction, and all that it needs, on first use. */
#ifndef KILN_BACKEND_EMIT_DEBUG_H
#define KILN_BACKEND_EMIT_DEBUG_H

#include "backend/emit/emitter.h"
#include "backend/ir/debug.h"

typedef struct DebugWriter {
    Emitter *emitter;
    Arena *arena;
    uint32_t set, void_type, unit, unit_source;
    uint32_t nesting;
    /* The ids of files, types and what is inlined. A function that is inlined is described once without a body, and
     * each body has a description of its own: LLVM allows it no other, and a kernel then refers to no other's code. */
    Map shared;
    Map first_bodies; /* the ids that scopes had in the first body with them */
    /* Of the function in hand: */
    const DebugScope *function; /* NULL if the source does not describe it */
    uint32_t function_id;
    Map own, belongs, tracked;
    IrValues declared;
    const DebugScope *scope;
    const SourceLocation *inlined_at;
} DebugWriter;

/* Operands are declared from first to last when the instruction is written, whatever order C evaluates them in. */
typedef struct DebugOperand {
    enum { OPERAND_ABSENT, OPERAND_ID, OPERAND_NUMBER, OPERAND_CONSTANT, OPERAND_TEXT } kind;
    uint64_t value;
    const char *text;
} DebugOperand;
typedef Vec(DebugOperand) DebugOperands;

#define ID(id) ((DebugOperand){ OPERAND_ID, id })
#define NUMBER(number) ((DebugOperand){ OPERAND_NUMBER, number }) /* a literal for OpenCL */
#define CONSTANT(number) ((DebugOperand){ OPERAND_CONSTANT, number })
#define TEXT(string) ((DebugOperand){ OPERAND_TEXT, .text = (string) })
#define ONLY_IF(condition, operand) ((condition) ? (operand) : (DebugOperand){ OPERAND_ABSENT })

/* debug_writer.c */
DebugWriter *debug_open(Emitter *emitter, const DebugFile *file);
/* Returns the id, which is a new one if `id` is 0. */
uint32_t debug_write(DebugWriter *writer, Section section, uint32_t id, uint32_t instruction,
                     const DebugOperand *operands, uint32_t count);
#define DEBUG_OPERANDS(...) \
    (DebugOperand[]){ __VA_ARGS__ }, sizeof((DebugOperand[]){ __VA_ARGS__ }) / sizeof(DebugOperand)
#define DEBUG_DECLARE(writer, name, ...) \
    debug_write(writer, SECTION_DEBUG, 0, DEBUG_INFO(name), DEBUG_OPERANDS(__VA_ARGS__))
#define DEBUG_EXECUTE(writer, instruction, ...) \
    debug_write(writer, SECTION_FUNCTIONS, 0, instruction, DEBUG_OPERANDS(__VA_ARGS__))
void debug_append(DebugWriter *writer, DebugOperands *list, const DebugOperand *operands, uint32_t count);
/* The id that a map has for a key, or 0. */
uint32_t debug_recall(const Map *map, const void *key);
uint32_t debug_remember(DebugWriter *writer, Map *map, const void *key, uint32_t id);
/* Of DebugInfoNone, or of the empty DebugExpression. */
uint32_t debug_empty(DebugWriter *writer, uint32_t instruction);
uint32_t debug_source(DebugWriter *writer, const DebugFile *file);

/* debug_types.c */
uint32_t debug_type(DebugWriter *writer, const DebugType *type);
uint32_t debug_function_type(DebugWriter *writer, const DebugScope *function);

/* debug_scopes.c */
uint32_t debug_scope(DebugWriter *writer, const DebugScope *scope, bool is_inlined);
/* Whether a location is in the function in hand, or in what was inlined into it. */
bool debug_belongs(DebugWriter *writer, const SourceLocation *location);
void debug_write_line(Emitter *emitter, const SourceLocation *location);
void debug_enter_scope(DebugWriter *writer, const SourceLocation *location);

/* debug_variables.c */
uint32_t debug_local_variable(DebugWriter *writer, const DebugVariable *variable, const DebugType *type,
                              bool is_inlined);
void debug_find_variables(DebugWriter *writer, const IrFunction *function);
void debug_declare_variables(DebugWriter *writer);

#endif
