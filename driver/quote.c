/* Users' text, quoted so that it stays text in what kiln writes. */
#include "driver/quote.h"

#include <stdbool.h>
#include <string.h>

#include "util/text.h"

/* The length of the well-formed multi-byte UTF-8 sequence here (RFC 3629), or 0. */
static size_t utf8_length(const unsigned char *bytes)
{
    unsigned char lead = bytes[0];
    if (lead < 0xC2 || lead > 0xF4)
        return 0;
    size_t length = 2 + (lead >= 0xE0) + (lead >= 0xF0);
    for (size_t i = 1; i < length; i++)
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
    bool overlong = (lead == 0xE0 && bytes[1] < 0xA0) || (lead == 0xF0 && bytes[1] < 0x90);
    bool surrogate = lead == 0xED && bytes[1] > 0x9F;
    bool too_high = lead == 0xF4 && bytes[1] > 0x8F;
    return overlong || surrogate || too_high ? 0 : length;
}

/* C0, DEL and C1, the last as UTF-8 or as a lone byte. A length of 0 is that of a byte which is not UTF-8. */
static bool is_control(const unsigned char *bytes, size_t length)
{
    if (length > 1)
        return bytes[0] == 0xC2 && bytes[1] < 0xA0;
    return bytes[0] < ' ' || (bytes[0] >= 0x7F && bytes[0] < 0xA0);
}

static const char *spell_controls(Arena *arena, const char *text, const char *kept)
{
    Text quoted = { .arena = arena };
    while (*text) {
        const unsigned char *bytes = (const unsigned char *)text;
        size_t length = utf8_length(bytes);
        bool is_spelled = is_control(bytes, length) && !strchr(kept, *text);
        for (const char *end = text + (length ? length : 1); text < end; text++) {
            if (is_spelled)
                text_printf(&quoted, "\\x%02x", (unsigned char)*text);
            else
                text_append(&quoted, text, 1);
        }
    }
    return text_string(&quoted);
}

const char *quote_line(Arena *arena, const char *text)
{
    return spell_controls(arena, text, "");
}

const char *quote_lines(Arena *arena, const char *text)
{
    return spell_controls(arena, text, "\n\t");
}

const char *quote_json(Arena *arena, const char *text)
{
    Text quoted = { .arena = arena };
    text_append(&quoted, "\"", 1);
    while (*text) {
        unsigned char byte = (unsigned char)*text;
        size_t length = byte < 0x80 ? 1 : utf8_length((const unsigned char *)text);
        if (byte == '"' || byte == '\\')
            text_printf(&quoted, "\\%c", byte);
        else if (!length || is_control((const unsigned char *)text, length))
            text_printf(&quoted, "\\u%04x", (unsigned char)text[length == 2]);
        else
            text_append(&quoted, text, length);
        text += length ? length : 1;
    }
    text_append(&quoted, "\"", 1);
    return text_string(&quoted);
}

const char *quote_shell(Arena *arena, const char *text)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=/.,:@%";
    if (*text && !text[strspn(text, plain)])
        return text;
    Text quoted = { .arena = arena };
    text_append(&quoted, "'", 1);
    for (; *text; text++) {
        if (*text == '\'')
            text_printf(&quoted, "'\\''");
        else
            text_append(&quoted, text, 1);
    }
    text_append(&quoted, "'", 1);
    return text_string(&quoted);
}

const char *quote_make(Arena *arena, const char *text)
{
    Text quoted = { .arena = arena };
    for (size_t backslashes = 0; *text; text++) {
        /* Backslashes are special only before an escaped character, where each must be doubled. A semicolon, which
         * would start a recipe, loses its escapes twice. */
        size_t escapes = strchr(" \t#:|", *text) ? backslashes + 1 : 0;
        for (size_t i = *text == ';' ? 3 * (backslashes + 1) : escapes; i > 0; i--)
            text_append(&quoted, "\\", 1);
        if (*text == '$')
            text_append(&quoted, "$", 1);
        text_append(&quoted, text, 1);
        backslashes = *text == '\\' ? backslashes + 1 : 0;
    }
    return text_string(&quoted);
}
