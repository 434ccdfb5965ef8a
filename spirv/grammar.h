/* SPIR-V's grammar, as tables generated from the installed SPIRV-Headers. */
#ifndef KILN_SPIRV_GRAMMAR_H
#define KILN_SPIRV_GRAMMAR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "spirv/grammar_kinds.h" /* enum GrammarKind: GRAMMAR_KIND_IdRef, GRAMMAR_KIND_Decoration, ... */

/* The version of something that only an extension provides. */
#define GRAMMAR_NO_VERSION UINT32_MAX

typedef enum GrammarCategory {
    GRAMMAR_ID,
    GRAMMAR_LITERAL,
    GRAMMAR_VALUE_ENUM,
    GRAMMAR_BIT_ENUM,
    GRAMMAR_PAIR,
} GrammarCategory;

typedef enum GrammarQuantifier { GRAMMAR_ONE, GRAMMAR_OPTIONAL, GRAMMAR_ANY } GrammarQuantifier;

typedef struct GrammarOperand {
    uint8_t kind;       /* GrammarKind */
    uint8_t quantifier; /* GrammarQuantifier */
} GrammarOperand;

/* An instruction or an enumerant. The tables hold indexes rather than pointers, so that start-up relocates nothing. */
typedef struct GrammarEntry {
    uint32_t value;
    uint32_t version; /* the first core version that has it, as in a module's header */
    uint32_t name;
    uint16_t first_operand, first_capability, first_extension;
    uint8_t operand_count;    /* an instruction's operands after its result type and id; an enumerant's parameters */
    uint8_t capability_count; /* any one enables it; of a capability, those that it implies */
    uint8_t extension_count;  /* any one provides it */
    bool has_type, has_result;
    uint8_t class_index;
} GrammarEntry;

/* A table is the enumerants of a GrammarKind, or the instructions of one of these sets. */
enum { GRAMMAR_CORE = GRAMMAR_KIND_COUNT, GRAMMAR_OPENCL_STD, GRAMMAR_GLSL_STD, GRAMMAR_TABLE_COUNT };

/* NULL if the installed grammar lacks it. Aliases are found by name too. Instructions are named without "Op". */
const GrammarEntry *grammar_find(unsigned table, uint32_t value);
const GrammarEntry *grammar_find_name(unsigned table, const char *name);

const char *grammar_name(const GrammarEntry *entry);
/* Of a core instruction, such as "Arithmetic"; otherwise "". */
const char *grammar_class(const GrammarEntry *entry);
const GrammarOperand *grammar_operands(const GrammarEntry *entry);
uint32_t grammar_capability(const GrammarEntry *entry, unsigned index);
const char *grammar_extension(const GrammarEntry *entry, unsigned index);
/* Every extension that the grammar mentions, some more than once; NULL past the last. */
const char *grammar_known_extension(size_t index);
GrammarCategory grammar_category(GrammarKind kind);

#endif
