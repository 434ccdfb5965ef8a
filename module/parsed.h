/* A finished SPIR-V module from any producer, indexed for reading. It need not be valid: what is not there reads as
 * zeros, which is an OpNop. */
#ifndef KILN_MODULE_PARSED_H
#define KILN_MODULE_PARSED_H

#include <stdbool.h>
#include <stdint.h>

#include "spirv/instruction.h"
#include "util/arena.h"

/* The first of an instruction's words. */
typedef const uint32_t *ParsedInstruction;

typedef struct ParsedLayout {
    uint32_t size, align; /* as OpenCL C lays the type out, but for a vector of three's padding; saturating */
} ParsedLayout;

typedef struct ParsedId {
    uint32_t position; /* of its definition in the words, or 0 */
    uint32_t type;
    ParsedLayout layout; /* of a type */
} ParsedId;

typedef struct ParsedModule {
    const uint32_t *words;
    ParsedInstruction first, functions, end; /* functions is end if there are none */
    ParsedId *ids;
    uint32_t bound;
    uint32_t version;
    uint32_t address_bits; /* 0 with logical addressing */
    bool is_kernel;        /* its memory model is OpenCL's */
} ParsedModule;

#define PARSED_EACH(instruction, first, end) \
    for (ParsedInstruction instruction = (first); instruction < (end); instruction += length_of(instruction))

/* Returns NULL, or a sentence on why the words are no module. */
const char *parsed_open(Arena *arena, const uint32_t *words, size_t word_count, ParsedModule *module);

/* The string that starts at that word. */
const char *parsed_string(Arena *arena, ParsedInstruction instruction, uint32_t index);

ParsedInstruction parsed_definition(const ParsedModule *module, uint32_t id);
/* The definition of the id that is that word of the instruction, and of its type. */
ParsedInstruction parsed_operand(const ParsedModule *module, ParsedInstruction instruction, uint32_t index);
ParsedInstruction parsed_operand_type(const ParsedModule *module, ParsedInstruction instruction, uint32_t index);
/* The low word of the constant that is that operand (a specialization constant's default), or `otherwise`. */
uint32_t parsed_operand_value(const ParsedModule *module, ParsedInstruction instruction, uint32_t index,
                              uint32_t otherwise);
/* A vector's component type, or any other type itself. */
ParsedInstruction parsed_scalar(const ParsedModule *module, ParsedInstruction type);
ParsedLayout parsed_layout(const ParsedModule *module, ParsedInstruction type);
/* With the padding that an array would give it. */
uint32_t parsed_stride(ParsedLayout layout);

/* Whether it is the OpExtInstImport, or an OpExtInst, of NonSemantic.ClspvReflection. */
bool parsed_imports_reflection(ParsedInstruction import);
bool parsed_is_reflection(const ParsedModule *module, ParsedInstruction instruction);

#endif
