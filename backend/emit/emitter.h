/* What the files of the emitter share. */
#ifndef KILN_BACKEND_EMIT_EMITTER_H
#define KILN_BACKEND_EMIT_EMITTER_H

#include "backend/ir/builder.h"
#include "spirv/grammar.h"
#include "spirv/numbers.h"

typedef Vec(uint32_t) Words;

/* In the order of a module's layout. */
typedef enum Section {
    SECTION_CAPABILITIES,
    SECTION_EXTENSIONS,
    SECTION_IMPORTS,
    SECTION_ENTRY_POINTS,
    SECTION_MODES,
    SECTION_STRINGS,
    SECTION_NAMES,
    SECTION_ALIAS_SCOPES,
    SECTION_DECORATIONS,
    SECTION_DECLARATIONS,
    SECTION_DEBUG,
    SECTION_FUNCTIONS,
    SECTION_COUNT,
} Section;

enum { MAX_INSTRUCTION_WORDS = 0xffff, INSTRUCTION_SETS = 4 };

typedef struct Emitter {
    IrModule *module;
    const Target *target;
    bool vulkan;
    bool float_controls2;
    bool wrap_hints;   /* NoSignedWrap and NoUnsignedWrap cost nothing, or were asked for */
    const IrValue *at; /* what errors point to */
    Words sections[SECTION_COUNT];
    Words pending; /* the instruction being written */
    uint32_t bound, version;
    Words ids;      /* of values and blocks, by their id in the IR; 0 until given */
    Words type_ids; /* by the type's index */
    Map shared_ids; /* of function types and hoisted constants, by their words */
    Map alias_ids;
    Words capabilities;
    Vec(const char *) extensions;
    uint32_t instruction_sets[INSTRUCTION_SETS];
    bool opcode_seen[DENSE_OPCODES];
    const IrBlock *located_block; /* the last that debug_locate() was in */
    const SourceLocation *shown;  /* by its last OpLine */
    struct DebugWriter *debug;    /* NULL until a function has a description */
} Emitter;

/* writer.c: an instruction is gathered with write_word() and write_string(), then ended into a section. */
static inline void write_word(Emitter *emitter, uint32_t word)
{
    VEC_PUSH(emitter->module->arena, &emitter->pending, word);
}

void write_string(Emitter *emitter, const char *text);
void write_scalar(Emitter *emitter, const IrValue *constant);
/* The id of each operand from `first` on, or its word if it is a literal. */
void write_operands(Emitter *emitter, const IrValue *user, uint32_t first);
void write_end(Emitter *emitter, Section section, uint32_t opcode);
void write_instruction(Emitter *emitter, Section section, uint32_t opcode, const uint32_t *words, uint32_t count);
#define WRITE(emitter, section, opcode, ...)                                 \
    write_instruction(emitter, section, opcode, (uint32_t[]){ __VA_ARGS__ }, \
                      sizeof((uint32_t[]){ __VA_ARGS__ }) / sizeof(uint32_t))
uint32_t emitter_new_id(Emitter *emitter);
void emitter_set_id(Emitter *emitter, const IrValue *value, uint32_t id);
void emitter_new_label(Emitter *emitter, const IrBlock *block);

static inline uint32_t emitter_id(const Emitter *emitter, const IrValue *value)
{
    return value->id < emitter->ids.count ? emitter->ids.items[value->id] : 0;
}

/* require.c: each declares what is needed, or reports that the target lacks it. */
void require_capability(Emitter *emitter, uint32_t capability);
void require_extension(Emitter *emitter, const char *name, const char *user);
const GrammarEntry *require_entry(Emitter *emitter, unsigned table, uint32_t value);
void require_type(Emitter *emitter, const IrType *type);
void require_instruction(Emitter *emitter, const IrValue *inst);

/* declare.c: each returns an id, writing the declaration and all that it needs on first use. None may be called while
 * an instruction is being gathered. */
uint32_t declare_type(Emitter *emitter, const IrType *type);
uint32_t declare_function_type(Emitter *emitter, const IrFunction *function);
uint32_t declare_value(Emitter *emitter, IrValue *value);
uint32_t declare_alias_scopes(Emitter *emitter, const IrAnnotation *list);
uint32_t declare_instruction_set(Emitter *emitter, IrOp op);
/* Whether an instruction is really a constant, and belongs among the declarations. */
bool declare_is_hoisted(const IrValue *inst);

/* decorate.c */
void decorate_word(Emitter *emitter, uint32_t id, uint32_t decoration, uint32_t word);
void decorate_flag(Emitter *emitter, uint32_t id, uint32_t decoration);
void decorate_value(Emitter *emitter, const IrValue *value);
/* A decoration or an execution mode of id. */
void decorate_annotation(Emitter *emitter, uint32_t id, GrammarKind kind, const IrAnnotation *annotation);

/* debug_scopes.c. A function and its instructions must have their ids. */
void debug_begin_function(Emitter *emitter, const IrFunction *function);
void debug_locate(Emitter *emitter, const IrValue *inst);

/* debug_variables.c, if there is a DebugWriter. */
void debug_after_store(Emitter *emitter, const IrValue *store);
void debug_declare_globals(Emitter *emitter);

/* entry_points.c */
/* A Vulkan module must have an entry point. That of a program without kernels does nothing, and has no reflection. */
void entry_points_ensure_one(IrModule *module);
void entry_points_require(Emitter *emitter);
void entry_points_write(Emitter *emitter);

#endif
