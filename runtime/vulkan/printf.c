/* OpenCL C's printf on the host. A format is never handed to the C library: each conversion is parsed and rebuilt. */
#include "runtime/vulkan/printf.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "util/error.h"
#include "util/reals.h"

enum { MAX_FIELD_WIDTH = 1 << 16 };

typedef struct Output {
    char *text;
    size_t size, capacity;
    bool out_of_memory;
} Output;

typedef struct Conversion {
    char flags[sizeof "-+ #0"];
    int width, precision; /* a negative precision is absent, as in C */
    int lanes;            /* 0 for a scalar */
    size_t stated_size;   /* of one value, by the length modifier; 0 without one */
    char letter;
} Conversion;

static void output_format(Output *output, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length <= 0 || output->out_of_memory)
        return;

    size_t needed = output->size + (size_t)length + 1;
    if (needed > output->capacity) {
        char *text = realloc(output->text, 2 * needed);
        output->out_of_memory = !text;
        if (!text)
            return;
        output->text = text;
        output->capacity = 2 * needed;
    }
    va_start(arguments, format);
    output->size += (size_t)vsnprintf(output->text + output->size, (size_t)length + 1, format, arguments);
    va_end(arguments);
}

static int parse_number(const char **text)
{
    int number = 0;
    for (; **text >= '0' && **text <= '9'; ++*text)
        number = number > MAX_FIELD_WIDTH ? number : number * 10 + (**text - '0');
    return number;
}

static size_t parse_length(const char **text)
{
    static const struct {
        const char *spelling;
        size_t size;
    } lengths[] = { { "hh", 1 }, { "hl", 4 }, { "h", 2 }, { "ll", 8 }, { "l", 8 }, { "z", 8 } };
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++) {
        size_t length = strlen(lengths[i].spelling);
        if (strncmp(*text, lengths[i].spelling, length) == 0) {
            *text += length;
            return lengths[i].size;
        }
    }
    return 0;
}

/* text follows a "%". Returns the end of the conversion, or NULL if it is none. */
static const char *parse_conversion(const char *text, Conversion *conversion)
{
    *conversion = (Conversion){ .precision = -1 };
    for (; *text && strchr("-+ #0", *text); text++)
        if (!strchr(conversion->flags, *text))
            conversion->flags[strlen(conversion->flags)] = *text;
    conversion->width = parse_number(&text);
    if (*text == '.') {
        text++;
        conversion->precision = parse_number(&text);
    }
    if (*text == 'v') {
        text++;
        conversion->lanes = parse_number(&text);
    }
    conversion->stated_size = parse_length(&text);
    conversion->letter = *text;
    return *text && strchr("diouxXfFeEgGaAcsp", *text) ? text + 1 : NULL;
}

static void print_integer(Output *output, const char *format, const Conversion *conversion, uint64_t bits, size_t size)
{
    size_t stated = conversion->stated_size ? conversion->stated_size : sizeof(uint32_t);
    unsigned unused = 64 - 8 * (unsigned)(stated < size ? stated : size);
    if (conversion->letter == 'd' || conversion->letter == 'i')
        output_format(output, format, conversion->width, conversion->precision, (long long)(bits << unused) >> unused);
    else
        output_format(output, format, conversion->width, conversion->precision,
                      (unsigned long long)(bits << unused >> unused));
}

static void print_scalar(Output *output, const Reflection *reflection, const Conversion *conversion,
                         const uint8_t *bytes, size_t size)
{
    uint64_t bits = 0;
    size = size < sizeof bits ? size : sizeof bits;
    memcpy(&bits, bytes, size);

    char letter = conversion->letter, format[sizeof "%-+ #0*.*lld"];
    bool is_integer = strchr("diouxX", letter);
    int signed_width = strchr(conversion->flags, '-') ? -conversion->width : conversion->width;
    snprintf(format, sizeof format, "%%%s*.*%s%c", conversion->flags, is_integer ? "ll" : "", letter);
    if (is_integer) {
        print_integer(output, format, conversion, bits, size);
    } else if (letter == 'c') {
        output_format(output, "%*c", signed_width, (int)(bits & 0xff));
    } else if (letter == 's') {
        const PrintfFormat *string = reflection_format(reflection, (uint32_t)bits);
        output_format(output, "%*.*s", signed_width, conversion->precision, string ? string->text : "(null)");
    } else if (letter == 'p') {
        output_format(output, "%#*llx", signed_width, (unsigned long long)bits);
    } else {
        output_format(output, format, conversion->width, conversion->precision, real_from_bits(bits, size));
    }
}

static void print_argument(Output *output, const Reflection *reflection, const Conversion *conversion,
                           const uint8_t *bytes, size_t size)
{
    size_t lanes = conversion->lanes ? (size_t)conversion->lanes : 1;
    size_t lane_size = conversion->lanes && conversion->stated_size ? conversion->stated_size : size / lanes;
    for (size_t lane = 0; lane < lanes && lane_size && (lane + 1) * lane_size <= size; lane++) {
        if (lane)
            output_format(output, ",");
        print_scalar(output, reflection, conversion, bytes + lane * lane_size, lane_size);
    }
}

/* What is no conversion, or has no argument left, is printed as it stands. */
static void print_record(Output *output, const Reflection *reflection, const PrintfFormat *format, const uint8_t *bytes)
{
    uint32_t next = 0;
    for (const char *text = format->text; *text;) {
        size_t plain = strcspn(text, "%");
        Conversion conversion;
        const char *end = plain == 0 && next < format->argument_count ? parse_conversion(text + 1, &conversion) : NULL;
        if (end) {
            print_argument(output, reflection, &conversion, bytes, format->argument_sizes[next]);
            bytes += format->argument_sizes[next++];
            text = end;
        } else if (plain) {
            output_format(output, "%.*s", (int)plain, text);
            text += plain;
        } else {
            output_format(output, "%%");
            text += text[1] == '%' ? 2 : 1;
        }
    }
}

static uint32_t word_at(const uint8_t *bytes)
{
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static uint64_t record_size(const PrintfFormat *format)
{
    uint64_t size = sizeof format->id;
    for (uint32_t i = 0; i < format->argument_count; i++)
        size += format->argument_sizes[i];
    return size;
}

KilnStatus printf_decode(const Reflection *reflection, const uint8_t *buffer, KilnVulkanPrint *print, void *user,
                         KilnError *error)
{
    const uint64_t word = sizeof(uint32_t), wanted = word + word * word_at(buffer);
    uint64_t at = word, end = wanted < reflection->printf_buffer_size ? wanted : reflection->printf_buffer_size;
    Output output = { 0 };
    while (at + word <= end) {
        const PrintfFormat *format = reflection_format(reflection, word_at(buffer + at));
        if (!format || at + record_size(format) > end)
            break;
        output.size = 0;
        print_record(&output, reflection, format, buffer + at + word);
        if (output.out_of_memory)
            break;
        if (output.size)
            print(user, output.text, output.size);
        at += record_size(format);
    }
    free(output.text);
    if (output.out_of_memory)
        return ERROR_NO_MEMORY(error);
    if (wanted > end)
        return ERROR_SET(error, KILN_ERROR_MEMORY, "printf needed %llu bytes, and its buffer has %u",
                         (unsigned long long)wanted, reflection->printf_buffer_size);
    return at == end ? KILN_OK : ERROR_SET(error, KILN_ERROR_DAMAGED, "the printf buffer holds an unknown record");
}
