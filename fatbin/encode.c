/* Rewrites a SPIR-V module in the stream encoding. The format leaves open how each operand is named and which slots are
 * used, so everything here may be tuned without touching a reader. */
#include "fatbin/encode.h"

#include <string.h>

#include "fatbin/streams.h"

#define NO_SLOT UINT32_MAX

enum {
    OP_FUNCTION = 54,
    LEAST_USES = 3,   /* below this, a slot does not pay */
    NEAR_GLOBALS = 4, /* a declaration names the few just before it by their history, and the others by slot */
};

/* Something that may be given a slot: a form, or a global definition. */
typedef struct Candidate {
    uint64_t key; /* a hash of its meaning, which does not depend on ids */
    uint32_t uses;
    uint32_t slot;
    uint32_t model, operand_count; /* of a form: where its first instruction starts, and how many that has */
    bool kept;                     /* the decoder has it by now */
} Candidate;

typedef Vec(Candidate *) Candidates;

typedef struct Definition {
    uint32_t id;
    uint32_t series_index : 30, series : 2;
    Candidate *global; /* NULL for what a function defines */
} Definition;

typedef struct Instruction {
    uint32_t start, operand_count;
    const Shape *shape;
    Candidate *form;
} Instruction;

struct Encoder {
    Arena *arena;
    const uint32_t *words;
    Vec(Instruction) instructions;
    Vec(Definition) definitions;
    uint32_t *ordinals; /* by id: the ordinal + 1 */
    uint32_t id_limit;
    uint32_t first_function;    /* the index of that instruction */
    uint32_t declaration_count; /* of definitions before it */
    Candidates forms, globals;  /* in order of first use */

    /* What follows mirrors the decoder. */
    Buffer streams[STREAM_COUNT];
    uint32_t defined, blocks, step, leap, arithmetic_step, next_form, next_slot;
    History history;
};

/* A walk over the operands of one instruction. */
typedef struct Operands {
    const Shape *shape;
    const uint32_t *word, *next, *end;
    unsigned position;
    OperandKind kind;
} Operands;

static Operands operands_of(const Encoder *encoder, const Instruction *instruction)
{
    const uint32_t *first = encoder->words + instruction->start;
    return (Operands){ .shape = instruction->shape, .next = first + 1, .end = first + (*first >> 16) };
}

static bool ends_string(uint32_t word)
{
    return word >> 24 == 0;
}

static inline bool next_operand(Operands *operands)
{
    if (operands->next == operands->end)
        return false;
    operands->kind = streams_next_operand(operands->shape, &operands->position);
    operands->word = operands->next++;
    while (operands->kind == OPERAND_STRING && !ends_string(operands->next[-1]) && operands->next < operands->end)
        operands->next++;
    return true;
}

static inline Definition *definition_of(const Encoder *encoder, uint32_t id)
{
    return id < encoder->id_limit && encoder->ordinals[id] ? &encoder->definitions.items[encoder->ordinals[id] - 1]
                                                           : NULL;
}

static inline uint32_t ordinal_of(const Encoder *encoder, const Definition *definition)
{
    return (uint32_t)(definition - encoder->definitions.items);
}

/* ---- Finding the instructions and what they define ---- */

/* Whether the string has one NUL or more at its end, and no other. */
static bool is_proper_string(const Operands *string)
{
    bool ended = false;
    for (const uint32_t *word = string->word; word < string->next; word++) {
        for (unsigned shift = 0; shift < 32; shift += 8) {
            bool is_nul = (*word >> shift & 0xFF) == 0;
            if (ended && !is_nul)
                return false;
            ended = is_nul;
        }
    }
    return ended;
}

static uint64_t key_of_id(const Encoder *encoder, uint32_t id)
{
    const Definition *definition = definition_of(encoder, id);
    return definition && definition->global ? definition->global->key : 0;
}

/* Definitions that read alike, such as variables of one type, are told apart by their order. */
static Candidate *new_global(Encoder *encoder, const Instruction *instruction, Map *repeats)
{
    uint64_t key = encoder->words[instruction->start];
    for (Operands operands = operands_of(encoder, instruction); next_operand(&operands);) {
        if (operands.kind == OPERAND_ID || operands.kind == OPERAND_FORM_ID)
            key = hash_mix(key, key_of_id(encoder, *operands.word));
        else if (operands.kind != OPERAND_RESULT)
            for (const uint32_t *word = operands.word; word < operands.next; word++)
                key = hash_mix(key, *word);
    }
    const Candidate *previous = map_get(repeats, key);
    Candidate *global = ARENA_NEW(encoder->arena, Candidate);
    *global = (Candidate){ .key = previous ? hash_mix(previous->key, 1) : key, .slot = NO_SLOT };
    map_set(encoder->arena, repeats, key, global);
    return global;
}

/* Checks the instructions' lengths, and makes room for them all at once. */
static bool count_instructions(Encoder *encoder, size_t word_count)
{
    uint32_t count = 0;
    for (size_t start = STREAMS_HEADER_WORDS, length; start < word_count; start += length, count++) {
        length = encoder->words[start] >> 16;
        if (length == 0 || length > word_count - start)
            return false;
    }
    encoder->instructions.items = ARENA_ARRAY(encoder->arena, Instruction, count);
    encoder->definitions.items = ARENA_ARRAY(encoder->arena, Definition, count);
    encoder->instructions.capacity = encoder->definitions.capacity = count;
    return true;
}

static bool find_definitions(Encoder *encoder, size_t word_count)
{
    uint32_t series_counts[SERIES_COUNT] = { 0 };
    Map repeats = { 0 };
    bool in_functions = false;
    for (uint32_t start = STREAMS_HEADER_WORDS; start < word_count; start += encoder->words[start] >> 16) {
        uint32_t opcode = encoder->words[start] & UINT16_MAX;
        in_functions |= opcode == OP_FUNCTION;
        encoder->first_function += !in_functions;

        Instruction instruction = { .start = start, .shape = streams_shape(opcode) };
        for (Operands operands = operands_of(encoder, &instruction); next_operand(&operands);) {
            instruction.operand_count++;
            if (operands.kind == OPERAND_STRING && !is_proper_string(&operands))
                return false;
            if (operands.kind != OPERAND_RESULT)
                continue;
            Definition definition = { .id = *operands.word, .series = instruction.shape->series };
            definition.series_index = series_counts[definition.series]++;
            if (!in_functions || opcode == OP_FUNCTION)
                definition.global = new_global(encoder, &instruction, &repeats);
            VEC_PUSH(encoder->arena, &encoder->definitions, definition);
            encoder->declaration_count += !in_functions;
            if (definition.id < encoder->id_limit)
                encoder->ordinals[definition.id] = encoder->definitions.count;
        }
        VEC_PUSH(encoder->arena, &encoder->instructions, instruction);
    }
    return true;
}

/* ---- Counting uses ---- */

static bool takes_slot(const Definition *definition, uint32_t ordinal, uint32_t defined)
{
    return definition->global && defined - 1 - ordinal >= NEAR_GLOBALS;
}

/* Names, decorations and entry points come before what they mention, and mention it in order. */
static bool is_annotation(const Encoder *encoder, uint32_t instruction_index, uint32_t ordinal, uint32_t defined)
{
    return instruction_index < encoder->first_function && ordinal >= defined;
}

static void use_candidate(Encoder *encoder, Candidates *list, Candidate *candidate)
{
    if (candidate->uses++ == 0)
        VEC_PUSH(encoder->arena, list, candidate);
}

static void count_reference(Encoder *encoder, uint32_t instruction_index, uint32_t id, uint32_t defined)
{
    Definition *definition = definition_of(encoder, id);
    if (!definition)
        return;
    uint32_t ordinal = ordinal_of(encoder, definition);
    if (takes_slot(definition, ordinal, defined) && !is_annotation(encoder, instruction_index, ordinal, defined))
        use_candidate(encoder, &encoder->globals, definition->global);
}

static Candidate *find_form(Encoder *encoder, const Instruction *instruction, Map *forms)
{
    uint64_t key = instruction->operand_count << 16 | (encoder->words[instruction->start] & UINT16_MAX);
    for (Operands operands = operands_of(encoder, instruction); next_operand(&operands);) {
        if (operands.kind == OPERAND_FORM_ID)
            key = hash_mix(key, key_of_id(encoder, *operands.word));
        else if (operands.kind == OPERAND_FORM_NUMBER)
            key = hash_mix(key, *operands.word);
    }
    Candidate *form = map_get(forms, key);
    if (!form) {
        form = ARENA_NEW(encoder->arena, Candidate);
        *form = (Candidate){
            .key = key, .slot = NO_SLOT, .model = instruction->start, .operand_count = instruction->operand_count
        };
        map_set(encoder->arena, forms, key, form);
    }
    return form;
}

static void count_uses(Encoder *encoder, Sketch *sketch)
{
    Map forms = { 0 };
    uint32_t defined = 0;
    uint64_t recent = 0; /* a byte from each of the last eight forms */
    VEC_EACH(i, &encoder->instructions) {
        Instruction *instruction = &encoder->instructions.items[i];
        instruction->form = find_form(encoder, instruction, &forms);
        bool defines = false;
        for (Operands operands = operands_of(encoder, instruction); next_operand(&operands);) {
            defines |= operands.kind == OPERAND_RESULT;
            if (operands.kind == OPERAND_ID || (operands.kind == OPERAND_FORM_ID && !instruction->form->uses))
                count_reference(encoder, i, *operands.word, defined);
        }
        defined += defines;
        use_candidate(encoder, &encoder->forms, instruction->form);

        recent = recent << 8 | hash_mix(0, instruction->form->key) >> 56;
        uint64_t hash = hash_mix(0, recent);
        uint32_t *least = &sketch->least[(hash >> 32) % SKETCH_SIZE];
        if ((uint32_t)hash < *least)
            *least = (uint32_t)hash;
    }
}

Encoder *encode_begin(Arena *scratch, const uint32_t *words, size_t word_count, Sketch *sketch)
{
    enum { BOUND_WORD = 3, SPARSEST = 8 };
    memset(sketch, 0xFF, sizeof *sketch);
    if (word_count < STREAMS_HEADER_WORDS || words[0] != STREAMS_SPIRV_MAGIC)
        return NULL;
    Encoder *encoder = ARENA_NEW(scratch, Encoder);
    encoder->arena = scratch;
    encoder->words = words;
    /* Ids past the limit are written as they are, so a huge bound costs no memory. */
    encoder->id_limit = words[BOUND_WORD] / SPARSEST < word_count ? words[BOUND_WORD] : (uint32_t)word_count * SPARSEST;
    encoder->ordinals = ARENA_ARRAY(scratch, uint32_t, encoder->id_limit);
    if (!count_instructions(encoder, word_count) || !find_definitions(encoder, word_count))
        return NULL;
    count_uses(encoder, sketch);
    return encoder;
}

/* ---- Choosing slots ---- */

/* What the base had in a slot stays there; the rest, if used often enough, takes the lowest free ones. Returns how many
 * slots that makes. */
static uint32_t choose_slots(Encoder *encoder, const Candidates *list, const Map *base, Arena *arena, Map *numbers)
{
    uint32_t count = 0, lowest_free = 0;
    Map taken = { 0 };
    VEC_EACH(i, list) {
        Candidate *candidate = list->items[i];
        uintptr_t inherited = (uintptr_t)map_get(base, candidate->key);
        if (inherited && candidate->uses >= LEAST_USES && !map_get(&taken, inherited - 1)) {
            candidate->slot = (uint32_t)inherited - 1;
            map_set(encoder->arena, &taken, candidate->slot, candidate);
        }
    }
    VEC_EACH(i, list) {
        Candidate *candidate = list->items[i];
        while (map_get(&taken, lowest_free))
            lowest_free++;
        if (candidate->slot == NO_SLOT && candidate->uses >= LEAST_USES && lowest_free < STREAMS_MAX_SLOTS)
            candidate->slot = lowest_free++;
        if (candidate->slot == NO_SLOT)
            continue;
        map_set(arena, numbers, candidate->key, (void *)((uintptr_t)candidate->slot + 1));
        if (candidate->slot >= count)
            count = candidate->slot + 1;
    }
    return count;
}

/* ---- Writing ---- */

static void write_number(Encoder *encoder, Stream stream, uint32_t number)
{
    if (number < NUMBER_FIRST_LAYOUT) {
        buffer_byte(&encoder->streams[stream], number);
        return;
    }
    for (unsigned i = 0;; i++) {
        const NumberLayout *layout = &streams_number_layouts[i];
        uint32_t digit_bits = UINT32_MAX >> (32 - 8 * layout->digits) << layout->shift;
        if ((number & ~digit_bits) == layout->fill) {
            buffer_byte(&encoder->streams[stream], NUMBER_FIRST_LAYOUT + i);
            buffer_fixed(&encoder->streams[STREAM_DIGITS], number >> layout->shift, layout->digits);
            return;
        }
    }
}

static void write_string(Encoder *encoder, const uint32_t *words)
{
    for (size_t i = 0;; i++) {
        uint32_t byte = words[i / 4] >> 8 * (i % 4) & 0xFF;
        buffer_byte(&encoder->streams[STREAM_TEXT], byte);
        if (byte == 0)
            return;
    }
}

static void write_slot(Encoder *encoder, Candidate *candidate, uint32_t *next)
{
    buffer_varint(&encoder->streams[STREAM_SLOTS], format_zigzag(candidate->slot - *next));
    *next = candidate->slot + 1;
    candidate->kept = true;
}

static inline void write_value(Encoder *encoder, Stream stream, Reference range, uint32_t value)
{
    uint32_t room = streams_last_code(range) - range;
    buffer_byte(&encoder->streams[stream], range + (value < room ? value : room));
    if (value >= room)
        buffer_varint(&encoder->streams[STREAM_EXCESS], value - room);
}

static void write_step(Encoder *encoder, Stream stream, Reference range, uint32_t *from, uint32_t to)
{
    write_value(encoder, stream, range, format_zigzag(to - *from));
    *from = to + 1;
}

static void write_ordinal(Encoder *encoder, Stream stream, uint32_t ordinal)
{
    if (ordinal < encoder->declaration_count)
        write_step(encoder, stream, REFERENCE_STEP, &encoder->step, ordinal);
    else
        write_step(encoder, stream, REFERENCE_LEAP, &encoder->leap, ordinal);
}

static void write_global(Encoder *encoder, Stream stream, Candidate *global, uint32_t ordinal)
{
    if (global->kept) {
        write_value(encoder, stream, REFERENCE_SLOT, global->slot);
        return;
    }
    if (global->slot != NO_SLOT) {
        buffer_byte(&encoder->streams[stream], REFERENCE_KEEP);
        write_slot(encoder, global, &encoder->next_slot);
    }
    write_ordinal(encoder, stream, ordinal);
}

/* count if it is not there. */
static uint32_t index_in(const uint32_t *list, uint32_t count, uint32_t id)
{
    uint32_t index = 0;
    while (index < count && list[index] != id)
        index++;
    return index;
}

static void write_earlier(Encoder *encoder, Stream stream, uint32_t id, uint32_t ordinal)
{
    History *history = &encoder->history;
    uint32_t index;
    if ((index = index_in(history->fresh, FRESH_COUNT, id)) < FRESH_COUNT) {
        buffer_byte(&encoder->streams[stream], REFERENCE_FRESH + index);
        history_take_fresh(history, index);
    } else if ((index = index_in(history->recent, RECENT_COUNT, id)) < RECENT_COUNT) {
        buffer_byte(&encoder->streams[stream], REFERENCE_RECENT + index);
        history_take_recent(history, index);
    } else {
        write_value(encoder, stream, REFERENCE_BACK, encoder->defined - 1 - ordinal);
        history_add_recent(history, id);
    }
}

static void write_reference(Encoder *encoder, Stream stream, uint32_t instruction_index, uint32_t id)
{
    Definition *definition = definition_of(encoder, id);
    if (!definition) {
        write_value(encoder, stream, REFERENCE_RAW, id);
        return;
    }
    uint32_t ordinal = ordinal_of(encoder, definition);
    bool annotates = is_annotation(encoder, instruction_index, ordinal, encoder->defined);
    Series series = stream == STREAM_FORMS ? SERIES_NONE : definition->series;
    if (series == SERIES_BLOCKS && !annotates)
        write_value(encoder, stream, REFERENCE_BLOCK, format_zigzag(definition->series_index + 1 - encoder->blocks));
    else if (series == SERIES_ARITHMETIC && annotates)
        write_step(encoder, stream, REFERENCE_ARITHMETIC, &encoder->arithmetic_step, definition->series_index);
    else if (annotates)
        write_ordinal(encoder, stream, ordinal);
    else if (takes_slot(definition, ordinal, encoder->defined))
        write_global(encoder, stream, definition->global, ordinal);
    else if (ordinal < encoder->defined)
        write_earlier(encoder, stream, id, ordinal);
    else
        write_value(encoder, stream, REFERENCE_FORWARD, ordinal - encoder->defined);
}

/* Forms are found by a hash, and in it all local ids look alike, so only the words themselves can tell. */
static bool matches_model(const Encoder *encoder, const Instruction *instruction)
{
    const uint32_t *first = encoder->words + instruction->start, *model = encoder->words + instruction->form->model;
    if ((*first ^ *model) & UINT16_MAX || instruction->operand_count != instruction->form->operand_count)
        return false;
    for (Operands operands = operands_of(encoder, instruction); next_operand(&operands);)
        if ((operands.kind == OPERAND_FORM_ID || operands.kind == OPERAND_FORM_NUMBER) &&
            *operands.word != model[operands.word - first])
            return false;
    return true;
}

/* Returns whether the form is spelled out. */
static bool write_operation(Encoder *encoder, const Instruction *instruction)
{
    Buffer *operations = &encoder->streams[STREAM_OPERATIONS];
    Candidate *form = instruction->form;
    if (form->kept && matches_model(encoder, instruction)) {
        uint32_t code = OPERATION_FIRST_SLOT + form->slot;
        buffer_byte(operations, code < OPERATION_FAR_SLOT ? code : OPERATION_FAR_SLOT);
        if (code >= OPERATION_FAR_SLOT)
            buffer_varint(operations, code - OPERATION_FAR_SLOT);
        return false;
    }
    bool keep = !form->kept && form->slot != NO_SLOT;
    buffer_byte(operations, keep ? OPERATION_KEEP : OPERATION_ONCE);
    buffer_varint(&encoder->streams[STREAM_FORMS], encoder->words[instruction->start] & UINT16_MAX);
    buffer_varint(&encoder->streams[STREAM_FORMS], instruction->operand_count);
    if (keep)
        write_slot(encoder, form, &encoder->next_form);
    return true;
}

static void write_instruction(Encoder *encoder, uint32_t index)
{
    const Instruction *instruction = &encoder->instructions.items[index];
    if (index == encoder->first_function) {
        buffer_cut(&encoder->streams[STREAM_OPERATIONS]);
        buffer_cut(&encoder->streams[STREAM_REFERENCES]);
    }

    bool is_new = write_operation(encoder, instruction), defines = false;
    for (Operands operands = operands_of(encoder, instruction); next_operand(&operands);) {
        if (operands.kind == OPERAND_ID)
            write_reference(encoder, STREAM_REFERENCES, index, *operands.word);
        else if (operands.kind == OPERAND_RESULT)
            defines = true;
        else if (operands.kind == OPERAND_NUMBER)
            write_number(encoder, STREAM_NUMBERS, *operands.word);
        else if (operands.kind == OPERAND_STRING)
            write_string(encoder, operands.word);
        else if (is_new && operands.kind == OPERAND_FORM_ID)
            write_reference(encoder, STREAM_FORMS, index, *operands.word);
        else if (is_new)
            write_number(encoder, STREAM_FORMS, *operands.word);
    }
    if (defines && instruction->shape->series == SERIES_BLOCKS)
        encoder->blocks++;
    else if (defines)
        history_define(&encoder->history, encoder->definitions.items[encoder->defined].id);
    encoder->defined += defines;
}

/* Producers often number functions apart from their contents, so a far jump leaves its sequence for a later return. */
static void write_ids(Encoder *encoder)
{
    enum { NEAR = 120 };
    const Definition *definitions = encoder->definitions.items;
    uint32_t sequences[2] = { 0 }, current = 0;
    for (uint32_t first = 0, end; first < encoder->definitions.count; first = end) {
        for (end = first + 1; end < encoder->definitions.count && definitions[end].id == definitions[end - 1].id + 1;)
            end++;
        uint32_t id = definitions[first].id;
        if (format_zigzag(id - sequences[current]) > NEAR || id == sequences[!current])
            current = !current;
        buffer_varint(&encoder->streams[STREAM_IDS], format_zigzag(id - sequences[current]));
        buffer_varint(&encoder->streams[STREAM_IDS], 2 * (end - first) + current);
        sequences[current] = id + end - first;
    }
}

void encode_finish(Encoder *encoder, const SlotNumbers *base, SlotNumbers *numbers, Buffer *packed)
{
    static const SlotNumbers none = { 0 };
    if (!base)
        base = &none;
    for (unsigned i = 0; i < STREAM_COUNT; i++)
        encoder->streams[i].arena = encoder->arena;

    Buffer *header = &encoder->streams[STREAM_IDS];
    for (unsigned i = 1; i < STREAMS_HEADER_WORDS; i++)
        buffer_varint(header, encoder->words[i]);
    buffer_varint(header, choose_slots(encoder, &encoder->forms, &base->forms, packed->arena, &numbers->forms));
    buffer_varint(header, choose_slots(encoder, &encoder->globals, &base->globals, packed->arena, &numbers->globals));
    write_ids(encoder);
    VEC_EACH(i, &encoder->instructions)
        write_instruction(encoder, i);

    for (unsigned i = 0; i < STREAM_COUNT; i++) {
        buffer_varint(packed, encoder->streams[i].size);
        buffer_join(packed, &encoder->streams[i]);
        buffer_cut(packed);
    }
}
