#include "spirv/grammar.h"

#include <string.h>

typedef struct GrammarName {
    uint32_t name;
    uint16_t entry;
} GrammarName;

/* A table's entries are sorted by value, and its names alphabetically. */
typedef struct GrammarTable {
    uint16_t first_entry, entry_count, first_name, name_count;
    uint8_t category;
} GrammarTable;

#include "spirv/grammar_tables.inc"

const GrammarEntry *grammar_find(unsigned table, uint32_t value)
{
    const GrammarEntry *first = entries + tables[table].first_entry;
    for (uint32_t low = 0, high = tables[table].entry_count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (first[middle].value == value)
            return &first[middle];
        if (first[middle].value < value)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

const GrammarEntry *grammar_find_name(unsigned table, const char *name)
{
    const GrammarName *first = names + tables[table].first_name;
    for (uint32_t low = 0, high = tables[table].name_count; low < high;) {
        uint32_t middle = (low + high) / 2;
        int order = strcmp(strings + first[middle].name, name);
        if (!order)
            return &entries[first[middle].entry];
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

const char *grammar_name(const GrammarEntry *entry)
{
    return strings + entry->name;
}

const char *grammar_class(const GrammarEntry *entry)
{
    return strings + classes[entry->class_index];
}

const GrammarOperand *grammar_operands(const GrammarEntry *entry)
{
    return operands + entry->first_operand;
}

uint32_t grammar_capability(const GrammarEntry *entry, unsigned index)
{
    return capabilities[entry->first_capability + index];
}

const char *grammar_extension(const GrammarEntry *entry, unsigned index)
{
    return strings + extensions[entry->first_extension + index];
}

const char *grammar_known_extension(size_t index)
{
    return index < sizeof extensions / sizeof *extensions ? strings + extensions[index] : NULL;
}

GrammarCategory grammar_category(GrammarKind kind)
{
    return tables[kind].category;
}
