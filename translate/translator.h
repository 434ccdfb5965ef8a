/* What the translator's files share.
 *
 * Every result of an instruction is a variable, declared at the top of its function, so no expression has side effects
 * and none is contracted with another. Integers are unsigned, and are viewed as signed where an operation asks for it.
 * A vector of bool is a vector of int, with -1 for true. An array is a struct, so that it can be assigned. Images and
 * the like cannot be variables in OpenCL C, and stand for the parameter or constant that they came from.
 *
 * Types, constants and variables are declared when they are first used. All names start with an underscore. */
#ifndef KILN_TRANSLATE_TRANSLATOR_H
#define KILN_TRANSLATE_TRANSLATOR_H

#include <setjmp.h>

#include <spirv/unified1/spirv.h>

#include "translate/translate.h"
#include "util/error.h"

#define CLC_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define CLC_NEW(t, Type, count) ((Type *)clc_allocate(t, (uint64_t)(count) * sizeof(Type)))
#define CLC_PRINTF(index) __attribute__((format(PRINTF_STYLE, index, (index) + 1)))

enum { MAX_LANES = 16, NAME_BUCKETS = 1024 };

typedef struct Instruction {
    uint32_t op, count;
    const uint32_t *words;
} Instruction;

typedef struct Lines {
    char *data;
    size_t size, capacity;
} Lines;

typedef struct Type {
    uint32_t op;
    uint32_t scalar_op, bits, lanes; /* of a number, a bool or a vector of them; else 0 */
    uint32_t align;
    uint32_t space;             /* of a pointer */
    const struct Type *element; /* of a vector, an array or a pointer. A pointer in memory has none */
    const char *length;         /* of an array */
    const struct Type **members;
    uint32_t member_count;
    bool is_argument;  /* OpenCL C 1.2 lets a kernel take it by value */
    bool is_handle;    /* no variable may have it */
    bool has_events;   /* no struct may hold it, so an array of it is a plain array */
    bool starts_empty; /* it is a struct without members, or its first member starts so */
    const char *name;
    const char *stored_name; /* of the same in memory, where it may alias any other type */
    Instruction definition;
} Type;

typedef struct Decorations {
    const char *name, *link_name;
    uint32_t alignment, builtin, spec_id, rounding, linkage;
    uint32_t attributes; /* a bit for each SpvFunctionParameterAttribute */
    bool is_builtin, has_spec_id, has_rounding, is_saturated, is_packed, is_volatile, no_signed_wrap;
} Decorations;

typedef struct Value Value;

/* A value as C. The text binds as tightly as a name does. */
typedef struct Operand {
    const char *text;
    const Type *type;
    Value *origin;   /* the variable or parameter that it is, or that it points into at a known offset; or NULL */
    uint64_t number; /* of a known integer; or that offset, in bytes */
    bool is_known;
    const char *sampler;         /* of a sampled image, whose text is the image's */
    const struct Choice *choice; /* what it may be, if that is settled at run time; or NULL */
} Operand;

typedef struct Choice {
    const char *condition;
    Operand yes, no;
} Choice;

typedef struct ValueList {
    Value *value;
    struct ValueList *next;
} ValueList;

typedef enum Progress { PROGRESS_NONE, PROGRESS_STARTED, PROGRESS_DONE } Progress;

typedef struct Function {
    uint32_t id;
    Instruction definition;
    const uint32_t *end;
    Progress progress;
    const char *problem; /* why it cannot be translated */
    bool is_kernel, prints;
    const Type *result;
    Value **parameters;
    uint32_t parameter_count;
    ValueList *locals;       /* the variables in local memory that it reaches. Only a kernel can declare them */
    struct Function *caller; /* during the walk of the call graph, as is the next */
    const uint32_t *cursor;
} Function;

/* What is known of an id. */
struct Value {
    uint32_t id;
    Instruction definition; /* if it stands outside functions */
    Decorations decorations;
    const Type *type; /* that it defines */
    Function *function;
    struct Block *block;
    ValueList *modes; /* a kernel's execution modes or a group's decorations, each as a definition */

    Operand operand;
    const Function *owner; /* where `operand` holds; of a variable in local memory, the last that used it */
    Operand held;          /* what a variable of a handle's type holds, or a phi may be */
    uint32_t packet_size, packet_align; /* of a pipe */
    const Function *declaring;          /* for which a variable's initialiser is being written */
    bool is_declared, is_announced;
    bool is_long; /* an instruction's result is an integer of 64 bits */
};

typedef struct Translator {
    const uint32_t *first, *end;
    const KilnVariant *variant;
    Value **values;
    uint32_t bound;
    ValueList *entry_points; /* each holds one as its definition */
    ValueList *exports;
    bool has_half, has_double, has_long_addresses, forbids_contraction, wants_opencl_c_2;

    Lines types, variables, functions, wrappers; /* the parts of the text */
    Function *function;
    Lines declarations, body;
    uint32_t indent;
    uint32_t depth;   /* of the types and constants that are being followed */
    bool in_constant; /* results are expressions, and there can be no statement */
    bool in_initialiser;
    struct Name *names[NAME_BUCKETS];

    struct Chunk *chunks;
    char *free, *free_end;
    uint64_t budget; /* the bytes and steps that are left, which keeps both linear in the module */
    jmp_buf *handler;
    KilnStatus fatal; /* ends the whole translation, and not just one kernel's */
    char problem[256];
} Translator;

static inline bool clc_has_attribute(const Value *value, SpvFunctionParameterAttribute attribute)
{
    return value->decorations.attributes >> attribute & 1;
}

/* Initialises an aggregate or a stored pointer with zeros. A struct without members cannot take the 0. */
static inline const char *clc_zero_braces(const Type *type)
{
    return type->starts_empty ? "{}" : "{ 0 }";
}

static inline bool clc_is_library(const Translator *t)
{
    return t->variant && t->variant->library;
}

static inline Instruction clc_instruction_at(const uint32_t *at)
{
    return (Instruction){ *at & SpvOpCodeMask, *at >> SpvWordCountShift, at };
}

/* ---- support.c: memory, text and refusals ---- */

/* Unwinds to the innermost clc_attempt. The text follows "the kernel 'k' ". */
_Noreturn void clc_refuse(Translator *t, const char *format, ...) CLC_PRINTF(2);
_Noreturn void clc_invalid(Translator *t, const char *what);
_Noreturn void clc_out_of_memory(Translator *t);
/* Whether the job ran to its end. If not, t->problem says why. */
bool clc_attempt(Translator *t, void (*job)(Translator *, void *), void *subject);
void clc_spend(Translator *t, uint64_t steps);
/* Bounds a recursion. The caller decrements t->depth. */
void clc_descend(Translator *t);
void *clc_allocate(Translator *t, uint64_t size);
void clc_release(Translator *t);
void clc_push(Translator *t, ValueList **list, Value *value);
const char *clc_format(Translator *t, const char *format, ...) CLC_PRINTF(2);
void clc_print(Translator *t, Lines *lines, const char *format, ...) CLC_PRINTF(3);
const char *clc_text(const Lines *lines);
/* A line of the function's body. */
void clc_line(Translator *t, const char *format, ...) CLC_PRINTF(2);
/* Whether this is the first call with that name, which must last. */
bool clc_is_new(Translator *t, const char *name);

/* ---- read.c ---- */

void clc_read(Translator *t, const uint32_t *words, size_t count);
uint32_t clc_word(Translator *t, Instruction inst, uint32_t index);
Value *clc_value(Translator *t, uint32_t id);
const char *clc_string(Translator *t, Instruction inst, uint32_t index);

/* ---- types.c ---- */

const Type *clc_type(Translator *t, uint32_t id);
const Type *clc_result_type(Translator *t, Instruction inst);
/* Refuses all but a number, a bool or a vector of them. */
const Type *clc_numeric(Translator *t, const Type *type);
const Type *clc_scalar(const Type *type);
const Type *clc_member(Translator *t, const Type *aggregate, uint64_t index);
/* The name by which a struct or an array holds it. */
const char *clc_member_name(const Type *type);
const char *clc_integer_name(Translator *t, uint32_t bits, uint32_t lanes, bool is_signed);
const char *clc_space_name(Translator *t, uint32_t space);
/* A struct of that many bytes, which is a multiple of the alignment. */
const char *clc_bytes_name(Translator *t, uint64_t size, uint32_t align);
/* The attribute for a variable whose decoration asks for more than its type has, or nothing. */
const char *clc_alignment(Translator *t, const Value *variable, const Type *type);
/* Declares a variable that has no initialiser. An array is a plain one here, which drivers optimise better. */
const char *clc_declaration(Translator *t, const Value *variable, const char *name, const Type *type);

/* ---- values.c ---- */

Operand clc_operand(Translator *t, Instruction inst, uint32_t index);
Operand clc_operand_of(Translator *t, uint32_t id);
Operand clc_pointer(Translator *t, Instruction inst, uint32_t index);
uint64_t clc_known(Translator *t, Instruction inst, uint32_t index);
const char *clc_signed(Translator *t, Operand operand);
/* Declares the variable for the instruction's result, and returns its name. */
const char *clc_declare(Translator *t, Instruction inst);
/* Gives the result this value. An integer may have the other sign, a test any width and a pointer any pointee. */
Operand *clc_result(Translator *t, Instruction inst, const char *expression);
/* Lets the result stand for another operand, with no variable. */
void clc_alias(Translator *t, Instruction inst, Operand operand);
/* Fills in a template. $0 is the operand at word `first`, $1 the next and so on; a letter before the digit views it as
 * s: signed, w: no narrower than int, c: a shift count, p: a pointer to signed, t: its type's name, n: the signed
 * type's name, h: its highest bit's number. $T is the name of the result's type. */
const char *clc_expand(Translator *t, Instruction inst, uint32_t first, const char *pattern);

/* ---- constants.c ---- */

Operand clc_constant(Translator *t, Value *value);
const char *clc_zero(Translator *t, const Type *type);
const char *clc_initialiser(Translator *t, uint32_t id);
/* The string literal that a pointer is known to lead to, or NULL. */
const char *clc_string_literal(Translator *t, Operand pointer);

/* ---- variables.c ---- */

Operand clc_variable(Translator *t, Value *variable);
void clc_use_local(Translator *t, Value *variable);
/* The value of a built-in variable, or of one lane if `lane` is not NULL. */
const char *clc_builtin(Translator *t, const Value *variable, const Type *type, const char *lane);

/* ---- choices.c ---- */

/* Whether a select or a phi of this type must remember what it chooses between. */
bool clc_keeps_alternatives(const Type *type);
Operand clc_either(Translator *t, Operand whole, const char *condition, Operand yes, Operand no);
Operand clc_with_sampler(Translator *t, Operand image, Operand sampler);
/* Writes an instruction that uses such a value, and returns whether this is one. */
bool clc_alternatives(Translator *t, Instruction inst);

/* ---- Instructions. Each of these returns whether the opcode is one of its own. ---- */

bool clc_arithmetic(Translator *t, Instruction inst);
bool clc_conversion(Translator *t, Instruction inst);
bool clc_composite(Translator *t, Instruction inst);
bool clc_memory(Translator *t, Instruction inst);
bool clc_extended(Translator *t, Instruction inst);
bool clc_image(Translator *t, Instruction inst);
bool clc_atomic(Translator *t, Instruction inst);
bool clc_group(Translator *t, Instruction inst);
bool clc_pipe(Translator *t, Instruction inst);
/* Any but those of control flow. */
void clc_instruction(Translator *t, Instruction inst);

const char *clc_rounding_suffix(Translator *t, uint32_t mode);
Operand clc_lane(Translator *t, Operand vector, uint32_t index);
/* The operand as a member in the braces of an initialiser. */
const char *clc_as_member(Translator *t, Operand operand);
/* "work_group" or "sub_group". */
const char *clc_group_prefix(Translator *t, Instruction inst, uint32_t scope_word);
const char *clc_parameter_type(Translator *t, const Value *parameter);
void clc_set_packet(Translator *t, Operand pipe, uint32_t size, uint32_t align);

/* ---- functions.c, statements.c and wrappers.c ---- */

/* Translates the function after all that it calls, or refuses. */
void clc_function(Translator *t, Function *function);
void clc_call(Translator *t, Instruction inst);
/* Writes the blocks from `first` to the end of t->function. */
void clc_statements(Translator *t, const uint32_t *first);
void clc_kernel(Translator *t, Instruction entry_point, size_t index);
void clc_export(Translator *t, Function *function);
/* Writes the body of a function that another program defines. */
void clc_import(Translator *t, const Function *function);
/* Refuses a name that OpenCL C cannot spell. */
const char *clc_link_name(Translator *t, const char *name);

#endif
