/* printf, in clspv's format. Word 0 of a buffer counts the words taken after it. A call takes room there for the id of
 * its format and for its arguments, each padded to whole words; the host does the formatting. A string is written as
 * an id too, so it has to be a literal, as OpenCL C demands. Which literal may be decided at run time. */
#include <string.h>

#include "backend/vulkan/interface.h"
#include "backend/vulkan/literals.h"

enum { CAPACITY = VULKAN_PRINTF_BUFFER_SIZE / 4 - 1, NO_STRING = INT32_MAX };

typedef struct Call {
    IrBuilder b;
    IrValue *inst;
    IrValues words; /* of the arguments */
    uint32_t *sizes;
} Call;

/* ---- Strings ---- */

/* The id, of those given for each literal, of the one that `pointer` points to. */
static IrValue *choose_id(IrBuilder *b, IrValue *pointer, const Literals *literals, IrValue *const *ids)
{
    const IrType *size = ir_type_size(b->module);
    uint32_t first = literals->is_complete;
    IrValue *id = literals->is_complete ? ids[0] : ir_u32(b->module, NO_STRING);
    IrValue *address = first < literals->list.count ? IR_BUILD(b, SpvOpConvertPtrToU, size, pointer) : NULL;
    for (uint32_t i = first; i < literals->list.count; i++) {
        const Literal *literal = &literals->list.items[i];
        IrValue *start = ir_build_offset_bytes(b, literal->global, (int64_t)literal->offset);
        IrValue *same = ir_build_compare(b, SpvOpIEqual, address, IR_BUILD(b, SpvOpConvertPtrToU, size, start));
        id = ir_build_select(b, same, ids[i], id);
    }
    return id;
}

/* Equal texts with equal sizes share an id. */
static IrValue *info_id(IrModule *module, VulkanPrintfInfo info)
{
    VulkanInterface *interface = module->vulkan;
    Text key = { .arena = module->arena };
    text_append(&key, info.text, strlen(info.text) + 1);
    for (uint32_t i = 0; i < info.size_count; i++)
        text_printf(&key, "%u ", info.sizes[i]);
    void **slot = map_slot_bytes(module->arena, &interface->printf_ids, key.data, key.length);
    if (!*slot) {
        *slot = ir_u32(module, interface->printf_infos.count);
        VEC_PUSH(module->arena, &interface->printf_infos, info);
    }
    return *slot;
}

static IrValue *string_id(Call *call, IrValue *pointer, const Literals *literals, uint32_t size_count)
{
    IrValue **ids = ARENA_ARRAY(call->b.module->arena, IrValue *, literals->list.count);
    VEC_EACH(i, &literals->list) {
        VulkanPrintfInfo info = { .text = literals->list.items[i].text,
                                  .sizes = call->sizes,
                                  .size_count = size_count };
        ids[i] = info_id(call->b.module, info);
    }
    return choose_id(&call->b, pointer, literals, ids);
}

/* The letter of the conversion that takes argument `index`, or NUL. */
static char conversion(const char *format, uint32_t index)
{
    for (format = strchr(format, '%'); format; format = strchr(format + 1, '%')) {
        format += 1 + strspn(format + 1, "-+ #.0123456789vhl");
        if (*format == '\0' || (*format != '%' && index-- == 0))
            return *format;
    }
    return '\0';
}

static bool takes_string(const Literals *formats, uint32_t index)
{
    VEC_EACH(i, &formats->list)
        if (conversion(formats->list.items[i].text, index) == 's')
            return true;
    return false;
}

/* ---- Values ---- */

/* C promotes a float to double only where the target has doubles. Undoing that spares the device the feature. */
static IrValue *printed_value(IrBuilder *b, IrValue *value)
{
    if (value->type->kind == IR_TYPE_POINTER)
        return IR_BUILD(b, SpvOpConvertPtrToU, ir_type_size(b->module), value);
    if (value->type->kind != IR_TYPE_FLOAT)
        return value;
    if (value->op == SpvOpFConvert && ir_operand(value, 0)->type->bits < value->type->bits)
        value = ir_operand(value, 0);
    return value->type->bits < 32 ? IR_BUILD(b, SpvOpFConvert, ir_type_float(b->module, 32), value) : value;
}

static void add_wide_lane(Call *call, IrValue *lane)
{
    IrBuilder *b = &call->b;
    IrModule *module = b->module;
    if (lane->op == SpvOpConstant) {
        VEC_PUSH(module->arena, &call->words, ir_u32(module, (uint32_t)ir_constant_bits(lane, 0, 32)));
        VEC_PUSH(module->arena, &call->words, ir_u32(module, (uint32_t)ir_constant_bits(lane, 32, 32)));
        return;
    }
    IrValue *pair = ir_build_bitcast(b, lane, ir_type_vector(module, ir_type_int(module, 32), 2));
    for (uint32_t i = 0; i < 2; i++)
        VEC_PUSH(module->arena, &call->words, ir_build_extract(b, pair, i));
}

/* `shift` is the lane's first bit in its word. */
static void add_narrow_lane(Call *call, IrValue *lane, uint32_t shift)
{
    IrBuilder *b = &call->b;
    lane = ir_build_bitcast(b, lane, ir_type_int(b->module, lane->type->bits));
    lane = ir_build_resize(b, lane, ir_type_int(b->module, 32), false);
    if (shift == 0) {
        VEC_PUSH(b->module->arena, &call->words, lane);
        return;
    }
    lane = ir_build_binary_int(b, SpvOpShiftLeftLogical, lane, shift);
    VEC_LAST(&call->words) = ir_build_binary(b, SpvOpBitwiseOr, VEC_LAST(&call->words), lane);
}

static void add_value(Call *call, IrValue *value)
{
    value = printed_value(&call->b, value);
    uint32_t bits = ir_type_scalar(value->type)->bits;
    if (bits != 8 && bits != 16 && bits != 32 && bits != 64)
        ir_error(call->b.module, call->inst, "printf cannot print a value of type %s",
                 ir_type_name(call->b.module, value->type));
    for (uint32_t i = 0; i < ir_type_lanes(value->type); i++) {
        IrValue *lane = ir_build_extract(&call->b, value, i);
        if (bits == 64)
            add_wide_lane(call, lane);
        else
            add_narrow_lane(call, lane, i * bits % 32);
    }
}

/* ---- The buffer ---- */

static void store_word(IrBuilder *b, IrValue *start, uint32_t index, IrValue *word)
{
    ir_build_store(b, ir_build_offset(b, start, word->type, ir_u32(b->module, index)), word, 4);
}

/* The host reads records up to the end of a full buffer, so the one that straddles it still gets its id. */
static IrValue *write_record(Call *call, IrValue *buffer, IrValue *id)
{
    IrBuilder *b = &call->b;
    IrModule *module = b->module;
    IrValue *length = ir_u32(module, 1 + call->words.count);
    IrValue *scope = ir_u32(module, SpvScopeDevice);
    IrValue *relaxed = ir_u32(module, SpvMemorySemanticsMaskNone);
    IrValue *taken = IR_BUILD(b, SpvOpAtomicIAdd, length->type, buffer, scope, relaxed, length);
    IrValue *fits = ir_build_compare_int(b, SpvOpULessThan, taken, (int64_t)CAPACITY - call->words.count);
    IrIf begun = ir_begin_if(b, ir_build_compare_int(b, SpvOpULessThan, taken, CAPACITY));
    IrValue *start = ir_build_offset(b, buffer, length->type, taken);
    store_word(b, start, 1, id);
    if (call->words.count > 0) {
        IrIf whole = ir_begin_if(b, fits);
        VEC_EACH(i, &call->words)
            store_word(b, start, 2 + i, call->words.items[i]);
        ir_end_if(b, &whole);
    }
    ir_end_if(b, &begun);
    IrValue *success = ir_zero(module, call->inst->type);
    return ir_build_select(b, fits, success, ir_int(module, call->inst->type, -1));
}

static IrValue *buffer_address(IrBuilder *b, VulkanKernel *kernel)
{
    IrModule *module = b->module;
    IrValue *words[2];
    for (uint32_t i = 0; i < 2; i++)
        words[i] = vulkan_push_word(b, kernel, module->vulkan->printf_address.offset + 4 * i);
    IrValue *pair = ir_build_construct(b, ir_type_vector(module, words[0]->type, 2), words);
    IrValue *address = ir_build_bitcast(b, pair, ir_type_int(module, 64));
    return IR_BUILD(b, SpvOpConvertUToPtr, ir_type_pointer(module, SpvStorageClassCrossWorkgroup, NULL), address);
}

static IrValue *new_buffer(IrModule *module)
{
    const IrType *words = ir_type_array(module, ir_type_int(module, 32), 0);
    IrValue *buffer = ir_global_new(module, SpvStorageClassCrossWorkgroup, words, NULL, "printf");
    buffer->flags |= IR_NO_ALIAS;
    buffer->align = 4;
    buffer->decorations = vulkan_descriptor(module, module->vulkan->printf_set, 0);
    return buffer;
}

static void lower_call(VulkanKernel *kernel, IrValue *inst, IrValue *buffer, Literals *taken)
{
    Call call = { .b = ir_builder_before(inst), .inst = inst };
    Arena *arena = call.b.module->arena;
    uint32_t argument_count = inst->operand_count - 1;
    call.sizes = ARENA_ARRAY(arena, uint32_t, argument_count);
    Literals formats = literals_find(inst, ir_operand(inst, 0), taken);
    for (uint32_t i = 0; i < argument_count; i++) {
        IrValue *argument = ir_operand(inst, 1 + i);
        uint32_t before = call.words.count;
        if (argument->type->kind == IR_TYPE_POINTER && takes_string(&formats, i)) {
            Literals strings = literals_find(inst, argument, taken);
            argument = string_id(&call, argument, &strings, 0);
        }
        add_value(&call, argument);
        call.sizes[i] = 4 * (call.words.count - before);
    }
    IrValue *id = string_id(&call, ir_operand(inst, 0), &formats, argument_count);
    ir_replace(inst, write_record(&call, buffer ? buffer : buffer_address(&call.b, kernel), id));
}

void vulkan_lower_printf(IrModule *module, VulkanKernel *kernel)
{
    IrValue *buffer = kernel->prints.count > 0 && !module->vulkan->printf_address.used ? new_buffer(module) : NULL;
    Literals taken = { 0 };
    for (uint32_t i = kernel->prints.count; i-- > 0;) /* the cheap order to split blocks in */
        lower_call(kernel, kernel->prints.items[i], buffer, &taken);
}
