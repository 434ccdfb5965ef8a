/* The bits of a float, and calls to the builtin library. */
#include "backend/llvm/library.h"
#include "backend/vulkan/maths.h"

bool float_is_half(const IrType *type)
{
    const IrType *scalar = ir_type_scalar(type);
    return scalar->kind == IR_TYPE_FLOAT && scalar->bits == 16 && !scalar->brain;
}

const IrType *float_type_like(IrModule *module, const IrType *shape, uint32_t bits)
{
    return ir_type_like(module, shape, ir_type_float(module, bits));
}

const IrType *float_bits_type(IrModule *module, const IrType *type)
{
    return ir_type_like(module, type, ir_type_int(module, ir_type_scalar(type)->bits));
}

IrValue *float_build_bits(IrBuilder *b, IrValue *x)
{
    return ir_build_bitcast(b, x, float_bits_type(b->module, x->type));
}

IrValue *float_build_magnitude_bits(IrBuilder *b, IrValue *x)
{
    return ir_build_binary_int(b, SpvOpBitwiseAnd, float_build_bits(b, x),
                               INT64_MAX >> (64 - float_format(x->type).bits));
}

IrValue *float_build_is_nan(IrBuilder *b, IrValue *x)
{
    return ir_build_compare_int(b, SpvOpUGreaterThan, float_build_magnitude_bits(b, x), float_format(x->type).infinity);
}

IrValue *float_build_promote(IrBuilder *b, IrValue *x)
{
    return float_is_half(x->type) ? IR_BUILD(b, SpvOpFConvert, float_type_like(b->module, x->type, 32), x) : x;
}

bool float_keeps_special_values(const IrModule *module, const IrType *type, uint32_t flags)
{
    static const Feature *const properties[] = { FEATURE(shaderSignedZeroInfNanPreserveFloat16),
                                                 FEATURE(shaderSignedZeroInfNanPreserveFloat32),
                                                 FEATURE(shaderSignedZeroInfNanPreserveFloat64) };
    /* +all keeps these forms without the property too, so that its fallback differs only in execution modes. */
    return (flags & MATHS_ORDINARY) != MATHS_ORDINARY && !module->options->relaxed_math &&
           (module->target->has_all || target_has_feature(module->target, properties[ir_type_scalar(type)->bits / 32]));
}

IrFunction *maths_function(Maths *maths, const char *name, const IrType *type)
{
    IrModule *module = maths->module;
    uint32_t bits = ir_type_scalar(type)->bits;
    IrFunction *function = library_function(module, arena_printf(module->arena, "%s_f%u", name, bits));
    if (!function && bits == 16)
        function = library_function(module, arena_printf(module->arena, "%s_f32", name));
    if (!function)
        ir_error(module, maths->builder.before, "%s is not defined for %s", name, ir_type_name(module, type));
    return function;
}

IrValue *maths_call_lane(IrBuilder *b, IrFunction *function, IrValue *const *arguments, uint32_t lane)
{
    IrValue *scalars[MATHS_MAX_ARGUMENTS];
    VEC_EACH(i, &function->parameters)
        scalars[i] = ir_build_extract(b, arguments[i], arguments[i]->type->kind == IR_TYPE_VECTOR ? lane : 0);
    return ir_build_call(b, function, scalars);
}

/* A function that calls the scalar one for each lane, so that each use costs the module one instruction. */
static IrFunction *new_vector_form(IrFunction *scalar, IrValue *const *arguments)
{
    IrModule *module = scalar->module;
    const IrType *result = ir_type_like(module, arguments[0]->type, scalar->value.type);
    IrFunction *function = ir_function_new(module, NULL, result);
    VEC_EACH(i, &scalar->parameters)
        ir_parameter_new(function, arguments[i]->type);

    IrBuilder b = ir_builder_at_end(ir_block_new(function, NULL));
    IrValue **lanes = ARENA_ARRAY(module->arena, IrValue *, result->count);
    for (uint32_t lane = 0; lane < result->count; lane++)
        lanes[lane] = maths_call_lane(&b, scalar, function->parameters.items, lane);
    ir_build_return(&b, ir_build_construct(&b, result, lanes));
    return function;
}

IrValue *maths_call(Maths *maths, IrFunction *function, IrValue *const *arguments)
{
    if (arguments[0]->type->kind != IR_TYPE_VECTOR)
        return ir_build_call(&maths->builder, function, arguments);

    uint32_t key[1 + MATHS_MAX_ARGUMENTS] = { function->value.id };
    VEC_EACH(i, &function->parameters)
        key[1 + i] = ir_type_lanes(arguments[i]->type);
    void **form = map_slot_bytes(maths->module->arena, &maths->vector_forms, key, sizeof key);
    if (!*form)
        *form = new_vector_form(function, arguments);
    return ir_build_call(&maths->builder, *form, arguments);
}
