/* Which instructions need each capability and extension that a module declares, and which version they need. */
#ifndef KILN_MODULE_DECLARED_H
#define KILN_MODULE_DECLARED_H

#include <kiln/kiln.h>

#include "module/parsed.h"

enum { DECLARED_MOST_TRAITS = 64, DECLARED_COMMON_OPCODES = 512 };

typedef struct Needs {
    uint64_t traits; /* a bit for each of the module's first traits */
    uint32_t version;
} Needs;

/* Set the first three members. */
typedef struct Declared {
    const ParsedModule *module;
    const KilnTrait *traits;
    uint32_t trait_count;
    struct {
        const struct GrammarEntry *entry;
        Needs needs;
        bool has_enumerants, has_rules;
    } opcodes[DECLARED_COMMON_OPCODES];
} Declared;

/* What the grammar and the specification's rules on types ask for. It may name too much. A capability that it names for
 * one instruction it names for all that need it; one that it never names must be taken as needed everywhere. */
Needs declared_needed_by(Declared *declared, ParsedInstruction instruction);
/* A capability, with those that it implies and their extensions. */
Needs declared_capability(const Declared *declared, uint32_t capability);

static inline void needs_add(Needs *needs, Needs more)
{
    needs->traits |= more.traits;
    needs->version = more.version > needs->version ? more.version : needs->version;
}

#endif
