/* The words that a source and its includes contain. */
#include "driver/compile/vocabulary.h"

#include <string.h>

#include "driver/compile/lexer.h"

/* A word or a number: ## joins both. */
typedef struct VocabularyWord {
    const char *text;
    size_t length;
    const char *user; /* the first file that has it other than in a pragma, a guard of pragmas or a string; or NULL */
    bool is_condition, is_macro; /* it stands in a conditional or after `defined`; a #define names it */
} VocabularyWord;

/* What the rest of the line is. */
typedef enum LineKind {
    LINE_CODE,
    LINE_DIRECTIVE_NAME,
    LINE_CONDITION,
    LINE_PRAGMA,
    LINE_FREE_TEXT, /* clang finds no comments in a message or between < and > */
} LineKind;

static VocabularyWord *add_word(Vocabulary *vocabulary, Token token, const char *user)
{
    void **slot = map_slot_bytes(vocabulary->arena, &vocabulary->words, token.start, token.length);
    VocabularyWord *word = *slot;
    if (!word) {
        *slot = word = ARENA_NEW(vocabulary->arena, VocabularyWord);
        *word = (VocabularyWord){ .text = token.start, .length = token.length };
        VEC_PUSH(vocabulary->arena, &vocabulary->by_initial[(unsigned char)*token.start], word);
    }
    if (!word->user)
        word->user = user;
    return word;
}

static void note_number(Vocabulary *vocabulary, Token token)
{
    bool hexadecimal = token.length > 1 && (token.start[1] | ' ') == 'x';
    bool floating = false;
    for (size_t i = 0; i < token.length; i++)
        floating |= token.start[i] == '.' || (token.start[i] | ' ') == (hexadecimal ? 'p' : 'e');
    char suffix = (char)(token.start[token.length - 1] | ' ');
    /* Of the rarer suffixes, such as f16, each counts as both. */
    vocabulary->has_double_literal |= floating && suffix != 'f' && suffix != 'h';
    vocabulary->has_half_literal |=
        floating && (suffix == 'h' || (!hexadecimal && suffix != 'f' && memchr(token.start, 'f', token.length)));
}

/* _Pragma takes its words from a string. */
static void add_words_in_literal(Vocabulary *vocabulary, Token literal)
{
    for (const char *at = literal.start, *end = at + literal.length; at < end;) {
        size_t length = strcspn(at, " \t\n\"'():,");
        length = length < (size_t)(end - at) ? length : (size_t)(end - at);
        if (length)
            add_word(vocabulary, (Token){ TOKEN_WORD, at, length }, NULL);
        at += length + 1;
    }
}

/* Every version of OpenCL C defines these. Sources often define them again, as doubles, "in case". */
static bool is_standard_macro(Token token)
{
    static const char *const names[] = {
        "M_E_F",    "M_LOG2E_F",   "M_LOG10E_F", "M_LN2_F",      "M_LN10_F",  "M_PI_F",      "M_PI_2_F",
        "M_PI_4_F", "M_1_PI_F",    "M_2_PI_F",   "M_2_SQRTPI_F", "M_SQRT2_F", "M_SQRT1_2_F", "FLT_MAX",
        "FLT_MIN",  "FLT_EPSILON", "MAXFLOAT",   "INFINITY",     "NAN",
    };
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (token_is(token, names[i]))
            return true;
    return false;
}

/* Follows the branches that no target takes. Returns how many conditionals deep the next line is in one, or 0. */
static unsigned dead_depth_after(Vocabulary *vocabulary, unsigned depth, Token directive, Lexer ahead)
{
    int change = token_depth_change(directive);
    if (depth)
        return depth == 1 && token_starts_branch(directive) ? 0 : depth + (unsigned)change;
    Token operand = lexer_next(&ahead);
    if (token_is(directive, "undef") && is_standard_macro(operand))
        vocabulary->incomplete = true;
    if (token_is(directive, "if"))
        return token_is(operand, "0") && lexer_next(&ahead).kind == TOKEN_NEWLINE;
    return token_is(directive, "ifndef") && is_standard_macro(operand);
}

static bool next_word_is(Lexer *lexer, const char *text)
{
    return token_is(lexer_next(lexer), text);
}

/* Where the conditional that has just been opened ends, if it holds nothing but pragmas that enable extensions, and
 * further such conditionals. Else NULL. */
static const char *end_of_pragma_guard(Lexer ahead)
{
    enum { DEEPEST = 8 };
    bool in_directive = true;
    for (int depth = 1; depth;) {
        Token token = lexer_next(&ahead);
        if (token.kind == TOKEN_END || depth > DEEPEST)
            return NULL;
        if (in_directive || token.kind == TOKEN_NEWLINE) {
            in_directive = token.kind != TOKEN_NEWLINE;
            continue;
        }
        Token name = lexer_next(&ahead);
        bool is_harmless =
            token_depth_change(name) || token_starts_branch(name) ||
            (token_is(name, "pragma") && next_word_is(&ahead, "OPENCL") && next_word_is(&ahead, "EXTENSION"));
        if (token.kind != TOKEN_DIRECTIVE || !is_harmless)
            return NULL;
        depth += token_depth_change(name);
        in_directive = true;
    }
    return ahead.at;
}

/* `previous` is the last word before the token. */
static void add_token(Vocabulary *vocabulary, Token token, const char *user, LineKind line, Token previous)
{
    if (token.kind == TOKEN_NUMBER)
        note_number(vocabulary, token);
    if (token.kind == TOKEN_WORD || token.kind == TOKEN_NUMBER) {
        VocabularyWord *word = add_word(vocabulary, token, line == LINE_CODE || line == LINE_CONDITION ? user : NULL);
        word->is_condition |= user && (line == LINE_CONDITION || token_is(previous, "defined"));
        word->is_macro |= token_is(previous, "define");
    }
    if (token.kind == TOKEN_LITERAL)
        add_words_in_literal(vocabulary, token);
    vocabulary->pastes |= token.kind == TOKEN_PASTE;
    vocabulary->stringifies |= token_is(token, "#") && token.kind != TOKEN_DIRECTIVE;
}

static LineKind kind_after(LineKind kind, Token token)
{
    if (token.kind == TOKEN_NEWLINE)
        return LINE_CODE;
    if (token.kind == TOKEN_DIRECTIVE)
        return LINE_DIRECTIVE_NAME;
    if (kind != LINE_DIRECTIVE_NAME)
        return kind;
    if (token_is(token, "pragma"))
        return LINE_PRAGMA;
    if (token_depth_change(token) > 0 || token_starts_branch(token))
        return LINE_CONDITION;
    bool is_free_text = token_is(token, "error") || token_is(token, "warning") || token_is(token, "include");
    return is_free_text ? LINE_FREE_TEXT : LINE_CODE;
}

void vocabulary_add_text(Vocabulary *vocabulary, const char *name, Bytes text)
{
    Lexer lexer = lexer_open(vocabulary->arena, text);
    unsigned dead_depth = 0;
    const char *guard_end = NULL;
    Token previous = { 0 };
    for (LineKind line = LINE_CODE;;) {
        const char *before = lexer.at;
        Token token = lexer_next(&lexer);
        if (line != LINE_CODE && line != LINE_CONDITION && memchr(before, '\n', (size_t)(token.start - before)))
            vocabulary->incomplete = true; /* what we took for a comment may be none */
        if (token.kind == TOKEN_END)
            break;
        if (line == LINE_DIRECTIVE_NAME)
            dead_depth = dead_depth_after(vocabulary, dead_depth, token, lexer);
        guard_end = guard_end && token.start < guard_end ? guard_end : NULL;
        if (!guard_end && line == LINE_DIRECTIVE_NAME && token_depth_change(token) > 0)
            guard_end = end_of_pragma_guard(lexer);
        if (!dead_depth)
            add_token(vocabulary, token, guard_end ? NULL : name, line, previous);
        previous = token.kind == TOKEN_WORD ? token : previous;
        line = kind_after(line, token);
    }
    vocabulary->incomplete |= lexer.doubtful;
}

void vocabulary_add_file(Vocabulary *vocabulary, const char *path)
{
    void **seen = map_slot_bytes(vocabulary->arena, &vocabulary->files, path, strlen(path));
    if (*seen)
        return;
    *seen = vocabulary;
    Bytes text;
    if (file_is_regular(path) && file_try_read(vocabulary->arena, path, &text) == 0)
        vocabulary_add_text(vocabulary, path, text);
    else
        vocabulary->incomplete = true;
}

/* Finds a word that matches the pattern, or if the source pastes, the last of some words that together do. */
static const VocabularyWord *find_match(const Vocabulary *vocabulary, const char *pattern, bool in_code_only)
{
    size_t length = strcspn(pattern, "*");
    bool is_prefix = pattern[length] == '*';
    bool reached[VOCABULARY_LONGEST_PATTERN + 1] = { true };
    for (size_t at = 0; at < length && at < VOCABULARY_LONGEST_PATTERN; at++) {
        if (!reached[at])
            continue;
        size_t rest = length - at;
        VEC_EACH(i, &vocabulary->by_initial[(unsigned char)pattern[at]]) {
            const VocabularyWord *word = vocabulary->by_initial[(unsigned char)pattern[at]].items[i];
            if ((in_code_only && !word->user) || (word->length > rest && !is_prefix) ||
                memcmp(word->text, pattern + at, word->length < rest ? word->length : rest) != 0)
                continue;
            if (word->length >= rest)
                return word;
            if (vocabulary->pastes && at + word->length < VOCABULARY_LONGEST_PATTERN)
                reached[at + word->length] = true;
        }
    }
    return NULL;
}

bool vocabulary_might_use(const Vocabulary *vocabulary, const char *pattern)
{
    return vocabulary->incomplete || find_match(vocabulary, pattern, false);
}

const char *vocabulary_tester_of(const Vocabulary *vocabulary, const char *macro)
{
    const VocabularyWord *word = find_match(vocabulary, macro, true);
    return word ? word->user : NULL;
}

bool vocabulary_any_pattern(const char *list, bool (*test)(const void *context, const char *pattern),
                            const void *context)
{
    char pattern[VOCABULARY_LONGEST_PATTERN + 1];
    for (size_t length; (length = strcspn(list, " ")); list += length + (list[length] == ' ')) {
        *(char *)mempcpy(pattern, list, length) = '\0';
        if (test(context, pattern))
            return true;
    }
    return false;
}

static bool has_match(const void *context, const char *pattern)
{
    const Vocabulary *vocabulary = context;
    size_t length = strcspn(pattern, "*");
    VEC_EACH(i, &vocabulary->by_initial[(unsigned char)*pattern]) {
        const VocabularyWord *word = vocabulary->by_initial[(unsigned char)*pattern].items[i];
        if ((pattern[length] ? word->length >= length : word->length == length) && !memcmp(word->text, pattern, length))
            return true;
    }
    return false;
}

bool vocabulary_has(const Vocabulary *vocabulary, const char *patterns)
{
    return vocabulary_any_pattern(patterns, has_match, vocabulary);
}

Words vocabulary_tested_extensions(const Vocabulary *vocabulary)
{
    Words names = { 0 };
    VEC_EACH(i, &vocabulary->by_initial['c']) {
        const VocabularyWord *word = vocabulary->by_initial['c'].items[i];
        if (!word->is_condition || word->is_macro || !word->user || word->length > VOCABULARY_LONGEST_PATTERN)
            continue;
        const char *name = arena_strndup(vocabulary->arena, word->text, word->length);
        if (strncmp(name, "cl_", strlen("cl_")) == 0 && strchr(name + strlen("cl_"), '_'))
            VEC_PUSH(vocabulary->arena, &names, name);
    }
    return names;
}
