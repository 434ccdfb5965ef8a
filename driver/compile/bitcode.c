/* The start of a bitcode file, after "LLVM Bitcode File Format". LLVM opens each file with an identification block
 * that defines one abbreviation, [1, array of char6], and uses it at once for a string such as "LLVM22.1.8". */
#include "driver/compile/bitcode.h"

#include <stdint.h>
#include <string.h>

enum { BLOCK_CONTENT_BIT = 96, ABBREVIATION_WIDTH = 5, CHAR6_WIDTH = 6 };
enum { CHAR6_FIRST_CAPITAL = 26, CHAR6_FIRST_DIGIT = 52, MOST_VERSION_DIGITS = 3 };

typedef struct BitReader {
    Bytes bytes;
    size_t position;
} BitReader;

/* Past the end, bits read as zero. */
static unsigned read_bits(BitReader *reader, unsigned width)
{
    unsigned value = 0;
    for (unsigned i = 0; i < width; i++, reader->position++)
        if (reader->position / 8 < reader->bytes.size)
            value |= ((unsigned char)reader->bytes.data[reader->position / 8] >> reader->position % 8 & 1U) << i;
    return value;
}

bool bitcode_has_magic(Bytes content)
{
    static const char raw[] = "BC\xC0\xDE", wrapped[] = "\xDE\xC0\x17\x0B";
    size_t size = sizeof raw - 1;
    return content.size >= size && (memcmp(content.data, raw, size) == 0 || memcmp(content.data, wrapped, size) == 0);
}

unsigned bitcode_producer_version(Bytes content)
{
    static const struct {
        uint8_t width, value;
    } abbreviation[] = {
        { ABBREVIATION_WIDTH, 2 }, /* DEFINE_ABBREV */
        { 5, 3 },                  /* with three operands: */
        { 1, 1 },                  /* the literal */
        { 8, 1 },                  /* IDENTIFICATION_CODE_STRING, */
        { 4, 3 << 1 },             /* an array */
        { 4, 4 << 1 },             /* of char6 */
        { ABBREVIATION_WIDTH, 4 }, /* and a record that uses it */
    };
    BitReader reader = { content, BLOCK_CONTENT_BIT };
    for (size_t i = 0; i < COUNT_OF(abbreviation); i++)
        if (read_bits(&reader, abbreviation[i].width) != abbreviation[i].value)
            return 0;
    read_bits(&reader, CHAR6_WIDTH); /* the string's length */
    for (const char *letter = "LLVM"; *letter; letter++)
        if (read_bits(&reader, CHAR6_WIDTH) != CHAR6_FIRST_CAPITAL + (unsigned)(*letter - 'A'))
            return 0;
    unsigned version = 0;
    for (unsigned i = 0; i < MOST_VERSION_DIGITS; i++) {
        unsigned digit = read_bits(&reader, CHAR6_WIDTH) - CHAR6_FIRST_DIGIT;
        if (digit > 9)
            break;
        version = 10 * version + digit;
    }
    return version;
}
