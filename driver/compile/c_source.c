/* --emit c: bytes as a source file and a header. The array is written as a string, which compilers take many times
 * faster, and in far less memory, than a list of numbers. */
#include "driver/compile/c_source.h"

#include <string.h>

#include "util/text.h"

enum { LINE_WIDTH = 112, LONGEST_ESCAPE = 4 };

#define BANNER "/* Written by kiln. Do not edit. */\n"

static void declare(Text *text, const char *symbol)
{
    text_printf(text,
                "#include <stddef.h>\n\n"
                "#ifdef __cplusplus\nextern \"C\" {\n#endif\n\n"
                "extern const unsigned char %s[];\nextern const size_t %s_size;\n\n"
                "#ifdef __cplusplus\n}\n#endif\n",
                symbol, symbol);
}

/* An octal escape always has three digits, so that no digit after it joins in. "?" could start a trigraph. */
static size_t escape(unsigned char byte, char *out)
{
    if (byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\' && byte != '?') {
        out[0] = (char)byte;
        return 1;
    }
    out[0] = '\\';
    out[1] = (char)('0' + (byte >> 6));
    out[2] = (char)('0' + (byte >> 3 & 7));
    out[3] = (char)('0' + (byte & 7));
    return LONGEST_ESCAPE;
}

Bytes c_source_definition(Arena *arena, const char *symbol, Bytes content)
{
    Text text = { .arena = arena };
    text_printf(&text, BANNER);
    declare(&text, symbol);
    text_printf(&text,
                "\nconst size_t %s_size = %zu;\n\n"
                "#ifdef __GNUC__\n#pragma GCC diagnostic ignored \"-Woverlength-strings\"\n"
                "__attribute__((aligned(8)))\n#endif\n"
                "const unsigned char %s[] =",
                symbol, content.size, symbol);
    size_t done = 0;
    do {
        char line[LINE_WIDTH + LONGEST_ESCAPE];
        size_t length = 0;
        while (done < content.size && length < LINE_WIDTH)
            length += escape((unsigned char)content.data[done++], line + length);
        text_printf(&text, "\n\"%.*s\"", (int)length, line);
    } while (done < content.size);
    text_printf(&text, ";\n");
    return (Bytes){ text.data, text.length };
}

Bytes c_source_header(Arena *arena, const char *symbol, const char *launches)
{
    Text text = { .arena = arena };
    text_printf(&text, BANNER "#ifndef KILN_EMBEDDED_%s\n#define KILN_EMBEDDED_%s\n\n", symbol, symbol);
    declare(&text, symbol);
    text_printf(&text, "\n#endif\n");
    if (launches)
        text_printf(&text,
                    "\n/* For the functions that launch the kernels, include <kiln/compute.h> before this file. */\n"
                    "#if defined KILN_COMPUTE_H && !defined KILN_LAUNCHES_%s\n#define KILN_LAUNCHES_%s\n\n%s#endif\n",
                    symbol, symbol, launches);
    return (Bytes){ text.data, text.length };
}

bool c_source_is_ours(Bytes content)
{
    /* Git may have changed the end of the line. */
    return strncmp(content.data, BANNER, strlen(BANNER) - 1) == 0;
}
