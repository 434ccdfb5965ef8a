/* Rebuilds a SPIR-V module from the stream encoding. Nothing in the input is trusted: memory grows only as words are
 * really produced, and whatever is out of range marks the decoder as failed. */
#include <stdlib.h>
#include <string.h>

#include "fatbin/cursor.h"
#include "fatbin/streams.h"

typedef struct Words {
    uint32_t *items;
    size_t count, capacity;
} Words;

typedef struct Form {
    const Shape *shape; /* NULL while the slot is empty */
    uint32_t operand_count;
    uint32_t model; /* where in the output the instruction that spelled it out starts */
} Form;

typedef struct Decoder {
    Cursor streams[STREAM_COUNT];
    KilnStatus status;
    Words output;
    size_t word_limit;

    Words ids;        /* by ordinal */
    uint32_t defined; /* how many definitions have been met */
    uint32_t step, leap, arithmetic_step;
    /* The ids in each series so far, and the output words that hold an index into it until the end. */
    Words series[SERIES_COUNT], pending[SERIES_COUNT];

    Form *forms;
    uint32_t *slots; /* ids */
    uint32_t form_count, slot_count;
    uint32_t next_form, next_slot;
    History history;
} Decoder;

static uint32_t fail(Decoder *decoder)
{
    if (decoder->status == KILN_OK)
        decoder->status = KILN_ERROR_DAMAGED;
    return 0;
}

static bool grow(Decoder *decoder, Words *words)
{
    enum { FIRST_CAPACITY = 1024 };
    size_t capacity = words->capacity ? 4 * words->capacity : FIRST_CAPACITY;
    if (capacity > decoder->word_limit)
        capacity = decoder->word_limit;
    if (capacity == words->capacity)
        return fail(decoder);
    uint32_t *items = realloc(words->items, capacity * sizeof *items);
    if (!items) {
        decoder->status = KILN_ERROR_MEMORY;
        return false;
    }
    words->items = items;
    words->capacity = capacity;
    return true;
}

static inline void push(Decoder *decoder, Words *words, uint32_t word)
{
    if (words->count < words->capacity || grow(decoder, words))
        words->items[words->count++] = word;
}

static inline uint32_t look_up(Decoder *decoder, const uint32_t *items, size_t count, uint32_t index)
{
    return index < count ? items[index] : fail(decoder);
}

static inline uint32_t id_of(Decoder *decoder, uint32_t ordinal)
{
    return look_up(decoder, decoder->ids.items, decoder->ids.count, ordinal);
}

/* ---- Operands ---- */

static uint32_t read_number(Decoder *decoder, Stream stream)
{
    uint32_t first = cursor_byte(&decoder->streams[stream]);
    if (first < NUMBER_FIRST_LAYOUT)
        return first;
    const NumberLayout *layout = &streams_number_layouts[first - NUMBER_FIRST_LAYOUT];
    return layout->fill | (uint32_t)cursor_fixed(&decoder->streams[STREAM_DIGITS], layout->digits) << layout->shift;
}

static void read_string(Decoder *decoder)
{
    Cursor *text = &decoder->streams[STREAM_TEXT];
    for (bool ended = false; !ended && decoder->status == KILN_OK;) {
        uint32_t word = 0;
        for (unsigned shift = 0; shift < 32 && !ended; shift += 8) {
            uint32_t byte = cursor_byte(text);
            word |= byte << shift;
            ended = byte == 0;
        }
        push(decoder, &decoder->output, word);
    }
}

/* The number of the slot to fill, which is given relative to the one after the last. */
static uint32_t read_slot(Decoder *decoder, uint32_t *next)
{
    uint32_t slot = *next + format_unzigzag(cursor_varint(&decoder->streams[STREAM_SLOTS]));
    *next = slot + 1;
    return slot;
}

static inline uint32_t read_value(Decoder *decoder, Reference range, uint32_t code)
{
    uint32_t excess = code == streams_last_code(range) ? cursor_varint(&decoder->streams[STREAM_EXCESS]) : 0;
    return code - range + excess;
}

static uint32_t take_step(uint32_t *from, uint32_t stored)
{
    *from += format_unzigzag(stored) + 1;
    return *from - 1;
}

/* The references that give an id at once. */
static uint32_t read_direct(Decoder *decoder, uint32_t code)
{
    if (code < REFERENCE_RECENT)
        return history_take_fresh(&decoder->history, code - REFERENCE_FRESH);
    if (code < REFERENCE_SLOT)
        return history_take_recent(&decoder->history, code - REFERENCE_RECENT);
    if (code < REFERENCE_BLOCK)
        return look_up(decoder, decoder->slots, decoder->slot_count, read_value(decoder, REFERENCE_SLOT, code));
    if (code == REFERENCE_BACK)
        return history_add_recent(&decoder->history,
                                  id_of(decoder, decoder->defined - 1 - read_value(decoder, REFERENCE_BACK, code)));
    if (code >= REFERENCE_STEP && code < REFERENCE_ARITHMETIC)
        return id_of(decoder, take_step(&decoder->step, read_value(decoder, REFERENCE_STEP, code)));
    if (code == REFERENCE_LEAP)
        return id_of(decoder, take_step(&decoder->leap, read_value(decoder, REFERENCE_LEAP, code)));
    if (code == REFERENCE_FORWARD)
        return id_of(decoder, decoder->defined + read_value(decoder, REFERENCE_FORWARD, code));
    return code == REFERENCE_RAW ? read_value(decoder, REFERENCE_RAW, code) : fail(decoder);
}

static uint32_t read_id(Decoder *decoder, Cursor *stream, uint32_t code)
{
    if (code < REFERENCE_KEEP)
        return read_direct(decoder, code);
    uint32_t id = read_direct(decoder, cursor_byte(stream));
    uint32_t slot = read_slot(decoder, &decoder->next_slot);
    if (slot >= decoder->slot_count)
        return fail(decoder);
    decoder->slots[slot] = id;
    return id;
}

/* A member of a series may be yet to come, so its index stands in for it until the end. */
static uint32_t defer(Decoder *decoder, Series series, uint32_t index)
{
    push(decoder, &decoder->pending[series], (uint32_t)decoder->output.count);
    return index;
}

static uint32_t read_reference(Decoder *decoder)
{
    Cursor *stream = &decoder->streams[STREAM_REFERENCES];
    uint32_t code = cursor_byte(stream);
    if (code >= REFERENCE_BLOCK && code < REFERENCE_STEP) {
        uint32_t distance = format_unzigzag(read_value(decoder, REFERENCE_BLOCK, code));
        return defer(decoder, SERIES_BLOCKS, (uint32_t)decoder->series[SERIES_BLOCKS].count - 1 + distance);
    }
    if (code >= REFERENCE_ARITHMETIC && code < REFERENCE_LEAP) {
        uint32_t stored = read_value(decoder, REFERENCE_ARITHMETIC, code);
        return defer(decoder, SERIES_ARITHMETIC, take_step(&decoder->arithmetic_step, stored));
    }
    return read_id(decoder, stream, code);
}

/* ---- Instructions ---- */

/* The operands of a form come before any string, so they lie at the same place in every instruction that has it. */
static uint32_t read_word(Decoder *decoder, OperandKind kind, const Form *form, bool is_new, uint32_t index)
{
    Cursor *forms = &decoder->streams[STREAM_FORMS];
    switch (kind) {
    case OPERAND_ID:
        return read_reference(decoder);
    case OPERAND_RESULT:
        return id_of(decoder, decoder->defined);
    case OPERAND_FORM_ID:
        return is_new ? read_id(decoder, forms, cursor_byte(forms)) : decoder->output.items[form->model + 1 + index];
    case OPERAND_FORM_NUMBER:
        return is_new ? read_number(decoder, STREAM_FORMS) : decoder->output.items[form->model + 1 + index];
    default:
        return read_number(decoder, STREAM_NUMBERS);
    }
}

static void read_instruction(Decoder *decoder, uint32_t opcode, const Form *form, bool is_new)
{
    Words *output = &decoder->output;
    size_t start = output->count;
    push(decoder, output, opcode);

    bool defines = false;
    unsigned position = 0;
    for (uint32_t i = 0; i < form->operand_count && decoder->status == KILN_OK; i++) {
        OperandKind kind = streams_next_operand(form->shape, &position);
        defines |= kind == OPERAND_RESULT;
        if (kind == OPERAND_STRING)
            read_string(decoder);
        else
            push(decoder, output, read_word(decoder, kind, form, is_new, i));
    }
    if (output->count - start > STREAMS_MAX_OPERANDS + 1)
        fail(decoder);
    if (decoder->status != KILN_OK)
        return;

    output->items[start] |= (uint32_t)(output->count - start) << 16;
    if (!defines)
        return;
    uint32_t id = decoder->ids.items[decoder->defined++];
    if (form->shape->series != SERIES_NONE)
        push(decoder, &decoder->series[form->shape->series], id);
    if (form->shape->series != SERIES_BLOCKS)
        history_define(&decoder->history, id);
}

static void read_new_form(Decoder *decoder, bool keep)
{
    Cursor *forms = &decoder->streams[STREAM_FORMS];
    uint32_t opcode = cursor_bounded(forms, UINT16_MAX);
    Form form = { streams_shape(opcode), cursor_bounded(forms, STREAMS_MAX_OPERANDS), (uint32_t)decoder->output.count };
    if (keep) {
        uint32_t slot = read_slot(decoder, &decoder->next_form);
        if (slot < decoder->form_count)
            decoder->forms[slot] = form;
        else
            fail(decoder);
    }
    read_instruction(decoder, opcode, &form, true);
}

static void read_operation(Decoder *decoder)
{
    Cursor *operations = &decoder->streams[STREAM_OPERATIONS];
    uint32_t code = cursor_byte(operations);
    if (code < OPERATION_FIRST_SLOT) {
        read_new_form(decoder, code == OPERATION_KEEP);
        return;
    }
    uint32_t slot = code - OPERATION_FIRST_SLOT;
    if (code == OPERATION_FAR_SLOT)
        slot += cursor_bounded(operations, STREAMS_MAX_SLOTS);
    if (slot < decoder->form_count && decoder->forms[slot].shape)
        read_instruction(decoder, decoder->output.items[decoder->forms[slot].model] & UINT16_MAX, &decoder->forms[slot],
                         false);
    else
        fail(decoder);
}

/* ---- The module ---- */

static void read_header(Decoder *decoder)
{
    Cursor *stream = &decoder->streams[STREAM_IDS];
    push(decoder, &decoder->output, STREAMS_SPIRV_MAGIC);
    for (unsigned i = 1; i < STREAMS_HEADER_WORDS; i++)
        push(decoder, &decoder->output, cursor_varint(stream));

    decoder->form_count = cursor_bounded(stream, STREAMS_MAX_SLOTS);
    decoder->slot_count = cursor_bounded(stream, STREAMS_MAX_SLOTS);
    decoder->forms = calloc(decoder->form_count + 1, sizeof *decoder->forms);
    decoder->slots = calloc(decoder->slot_count + 1, sizeof *decoder->slots);
    if (!decoder->forms || !decoder->slots)
        decoder->status = KILN_ERROR_MEMORY;

    /* Runs of consecutive ids, each from where one of two sequences left off. A definition takes an operation, which
     * bounds their number. */
    size_t most = cursor_left(&decoder->streams[STREAM_OPERATIONS]);
    uint32_t sequences[2] = { 0 };
    while (cursor_left(stream) && decoder->status == KILN_OK) {
        uint32_t gap = cursor_varint(stream), run = cursor_bounded(stream, 2 * (most - decoder->ids.count) + 1);
        uint32_t *id = &sequences[run % 2];
        *id += format_unzigzag(gap);
        for (run /= 2; run && decoder->status == KILN_OK; run--)
            push(decoder, &decoder->ids, (*id)++);
    }
}

static bool has_failed(const Decoder *decoder)
{
    bool failed = decoder->status != KILN_OK;
    for (unsigned i = 0; i < STREAM_COUNT; i++)
        failed |= decoder->streams[i].failed;
    return failed;
}

static void finish(Decoder *decoder, size_t word_count)
{
    for (unsigned i = 0; i < STREAM_COUNT; i++)
        if (!cursor_finished(&decoder->streams[i]))
            fail(decoder);
    if (decoder->output.count != word_count || decoder->defined != decoder->ids.count)
        fail(decoder);
    for (unsigned i = 0; i < SERIES_COUNT && decoder->status == KILN_OK; i++) {
        for (size_t j = 0; j < decoder->pending[i].count; j++) {
            uint32_t *word = &decoder->output.items[decoder->pending[i].items[j]];
            *word = look_up(decoder, decoder->series[i].items, decoder->series[i].count, *word);
        }
    }
    push(decoder, &decoder->output, 0);
}

KilnStatus streams_decode(Span packed, size_t word_count, uint32_t **words)
{
    Decoder decoder = { .word_limit = word_count + 1 };
    Cursor whole = cursor_over(packed);
    for (unsigned i = 0; i < STREAM_COUNT; i++)
        decoder.streams[i] = cursor_over(cursor_span(&whole, cursor_varint(&whole)));
    if (!cursor_finished(&whole))
        fail(&decoder);

    read_header(&decoder);
    while (cursor_left(&decoder.streams[STREAM_OPERATIONS]) && !has_failed(&decoder))
        read_operation(&decoder);
    finish(&decoder, word_count);

    for (unsigned i = 0; i < SERIES_COUNT; i++) {
        free(decoder.series[i].items);
        free(decoder.pending[i].items);
    }
    free(decoder.ids.items);
    free(decoder.forms);
    free(decoder.slots);
    *words = decoder.status == KILN_OK ? decoder.output.items : NULL;
    if (decoder.status != KILN_OK)
        free(decoder.output.items);
    return decoder.status;
}
