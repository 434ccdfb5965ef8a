/* Turns C++ symbols back into names. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "backend/ir/ir.h"

/* From the Itanium C++ ABI; the C++ library that LLVM needs has it. */
char *abi_demangle(const char *symbol, char *buffer, size_t *length, int *status) __asm__("__cxa_demangle");

static bool skip(const char **text, const char *prefix)
{
    bool has_prefix = strncmp(*text, prefix, strlen(prefix)) == 0;
    *text += has_prefix ? strlen(prefix) : 0;
    return has_prefix;
}

bool ir_is_word_character(char c)
{
    return isalnum((unsigned char)c) || c == '_' || (unsigned char)c > 127;
}

/* Keeps a space only between two words, and drops the suffixes of numbers. */
static const char *tidy(Arena *arena, const char *name)
{
    Text text = { .arena = arena };
    while (*name) {
        if (skip(&name, "(anonymous namespace)::"))
            continue;
        size_t length = 1;
        while (ir_is_word_character(*name) && ir_is_word_character(name[length]))
            length++;
        if (isdigit((unsigned char)*name))
            text_append(&text, name, strspn(name, "0123456789"));
        else if (*name != ' ' || (text.length && ir_is_word_character(name[-1]) && ir_is_word_character(name[1])))
            text_append(&text, name, length);
        name += length;
    }
    return text_string(&text);
}

const char *ir_source_name(IrModule *module, const char *symbol)
{
    char *demangled = symbol && strncmp(symbol, "_Z", 2) == 0 ? abi_demangle(symbol, NULL, NULL, NULL) : NULL;
    if (!demangled)
        return symbol;
    /* The symbol of a template's instance has its result too. */
    const char *name = demangled;
    skip(&name, "void ");
    name = tidy(module->arena, name);
    free(demangled);
    return name;
}
