/* A libFuzzer target for the parsers of the command line: targets, option strings, rules for make, source text, clang's
 * diagnostics and the start of bitcode. The first byte chooses one. */
#include <stdlib.h>
#include <string.h>

#include "driver/compile/bitcode.h"
#include "driver/compile/depfile.h"
#include "driver/compile/messages.h"
#include "driver/compile/vocabulary.h"
#include "driver/quote.h"
#include "driver/words.h"
#include "target/target.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool condition)
{
    if (!condition)
        abort();
}

static void parse_target(Arena *arena, Bytes text)
{
    Target target;
    if (target_parse(arena, text.data, &target))
        return;
    VEC_EACH(i, &target.permitted)
        require(target_allows_extension(&target, target.permitted.items[i]));
    require(target_has_feature(&target, FEATURE(cl_khr_fp64)) == target_has_feature(&target, FEATURE(__opencl_c_fp64)));
}

static void parse_options(Arena *arena, Bytes text)
{
    static const Option options[] = {
        { 1, "-o", "FILE" },
        { 2, "-D", "NAME", .style = OPTION_JOINED_OR_NEXT },
        { 3, "-W", "", .style = OPTION_JOINED },
        { 4, "-output" },
        { 0 },
    };
    Words words = { 0 }, again = { 0 };
    if (!words_split(arena, text.data, &words))
        return;
    require(words_split(arena, words_join(arena, &words), &again) && again.count == words.count);
    VEC_EACH(i, &words)
        require(strcmp(words.items[i], again.items[i]) == 0);
    (void)options_parse(arena, options, &words, &(CommandLine){ 0 });
}

static void parse_rule(Arena *arena, Bytes text)
{
    Words files = { 0 }, quoted = { 0 };
    depfile_parse(arena, text.data, &files);
    /* clang quotes these otherwise than make would have it, or not at all. */
    if (!*text.data || strpbrk(text.data, "\\\n\t:;|"))
        return;
    depfile_parse(arena, arena_printf(arena, "a: %s\n", quote_make(arena, text.data)), &quoted);
    require(quoted.count == 1 && strcmp(quoted.items[0], text.data) == 0);
}

static void parse_source(Arena *arena, Bytes text)
{
    Vocabulary vocabulary = { .arena = arena };
    vocabulary_add_text(&vocabulary, "text", text);
    require(!vocabulary_tester_of(&vocabulary, "cl_khr_fp16") || vocabulary_might_use(&vocabulary, "cl_khr_*"));
}

static void parse_diagnostics(Arena *arena, Bytes text)
{
    Messages messages = { .arena = arena };
    messages_add_clang(&messages, text.data, "target");
    VEC_EACH(i, &messages.list)
        require(strstr(text.data, messages.list.items[i]->text));
    (void)messages_first_error(arena, text.data);
}

static void parse_bitcode(Arena *arena, Bytes bytes)
{
    (void)arena;
    (void)bitcode_producer_version(bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static void (*const parsers[])(Arena *, Bytes) = {
        parse_target, parse_options, parse_rule, parse_source, parse_diagnostics, parse_bitcode,
    };
    /* From malloc, so that the sanitizer sees any read past the NUL. */
    char *text = size ? calloc(size, 1) : NULL;
    if (!text)
        return 0;
    Arena arena = { 0 };
    memcpy(text, data + 1, size - 1);
    parsers[data[0] % COUNT_OF(parsers)](&arena, (Bytes){ text, size - 1 });
    arena_release(&arena);
    free(text);
    return 0;
}
