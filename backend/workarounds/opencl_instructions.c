/* Rewrites single instructions that an OpenCL driver gets wrong. It follows the legalisers, whose own instructions need
 * this too. */
#include "backend/passes.h"

enum { TRIPLE = 3 };

static bool is_arithmetic(IrOp op)
{
    OpcodeKind kind = ir_op_kind(op);
    return kind == OPCODE_INTEGER_ARITHMETIC || kind == OPCODE_SHIFT || kind == OPCODE_BITWISE || op == SpvOpSelect;
}

/* Intel's CPU runtime crashes on vectors of three bytes with AVX-512, even from source, and its optimiser would undo
 * padding to four. */
static void split_byte_triple(IrValue *inst)
{
    IrBuilder b = ir_builder_before(inst);
    IrValue *lanes[TRIPLE];
    for (uint32_t lane = 0; lane < TRIPLE; lane++) {
        IrValue *operands[3] = { 0 };
        for (uint32_t i = 0; i < inst->operand_count; i++) {
            IrValue *operand = ir_operand(inst, i);
            operands[i] = operand->type->kind == IR_TYPE_VECTOR ? ir_build_extract(&b, operand, lane) : operand;
        }
        lanes[lane] = ir_build_like(&b, inst, inst->type->element, operands, inst->operand_count);
    }
    ir_replace(inst, ir_build_construct(&b, inst->type, lanes));
}

/* PoCL stores a pointer in a volatile private variable through that pointer instead, even from source. */
static void access_as_integer(IrValue *access)
{
    IrBuilder b = ir_builder_before(access);
    const IrType *size = ir_type_size(b.module);
    if (access->op == SpvOpStore) {
        access->operands[1] = ir_build_bitcast(&b, ir_operand(access, 1), size);
        return;
    }
    IrValue *bits = ir_build_like(&b, access, size, access->operands, 1);
    ir_replace(access, ir_build_bitcast(&b, bits, access->type));
}

/* Intel's CPU runtime does not give 1 where an operand is NaN, even from source. */
static void step_by_select(IrValue *step)
{
    IrBuilder b = ir_builder_before(step);
    IrValue *below = ir_build_compare(&b, SpvOpFOrdLessThan, ir_operand(step, 1), ir_operand(step, 0));
    ir_replace(step, ir_build_select(&b, below, ir_zero(b.module, step->type), ir_float(b.module, step->type, 1)));
}

/* Intel's CPU runtime crashes on a loop that reduces by max or min of floats. fmax and fmin give the same wherever
 * those are defined. */
static void order_by_ieee(IrValue *inst)
{
    inst->op = inst->op == IR_CL(FMax_common) ? IR_CL(Fmax) : IR_CL(Fmin);
}

/* PoCL takes the top bit of the result to be 0, even from source, although abs of the least int or long sets it. */
static void abs_by_select(IrValue *inst)
{
    IrBuilder b = ir_builder_before(inst);
    IrValue *x = ir_operand(inst, 0), *negated = ir_build_unary(&b, SpvOpSNegate, x);
    ir_replace(inst, ir_build_select(&b, ir_build_compare_int(&b, SpvOpSLessThan, x, 0), negated, x));
}

static bool stores_aligned_triple(const IrValue *inst)
{
    return (inst->op == IR_CL(Vstorea_halfn) || inst->op == IR_CL(Vstorea_halfn_r)) &&
           ir_type_lanes(ir_operand(inst, 0)->type) == TRIPLE;
}

/* Intel's CPU runtime writes four halves for vstorea_half3, even from source. */
static void store_unaligned_triple(IrValue *store)
{
    IrBuilder b = ir_builder_before(store);
    IrValue *index = ir_build_binary_int(&b, SpvOpIMul, ir_operand(store, 1), TRIPLE + 1);
    store->op = store->op == IR_CL(Vstorea_halfn) ? IR_CL(Vstore_halfn) : IR_CL(Vstore_halfn_r);
    store->operands[1] = ir_zero(b.module, index->type);
    store->operands[2] = ir_build_offset(&b, ir_operand(store, 2), ir_type_int(b.module, 16), index);
}

/* Intel's CPU runtime does not count sub_group_elect as a use of subgroups. It then runs a partial one without its
 * vectoriser, and aborts, even from source. The vote belongs to the same extension. */
static void vote_beside(IrValue *elect)
{
    IrBuilder b = ir_builder_before(elect);
    IrValue *scope = ir_operand(elect, 0);
    IrValue *vote = IR_BUILD(&b, SpvOpGroupNonUniformAny, elect->type, scope, ir_bool(b.module, true));
    ir_replace(elect, ir_build_binary(&b, SpvOpLogicalAnd, vote, ir_build_like(&b, elect, elect->type, &scope, 1)));
}

static IrValue *atomic_through(IrBuilder *b, const IrValue *atomic, IrValue *pointer)
{
    IrValue *copy = ir_build_like(b, atomic, atomic->type, atomic->operands, atomic->operand_count);
    copy->operands[0] = pointer;
    return copy;
}

/* Intel's CPU runtime links an atomic on a generic pointer only if the host passes -cl-std. OpenCL defines atomics for
 * global and local memory alone. */
static void split_generic_atomic(IrValue *atomic)
{
    IrBuilder b = ir_builder_before(atomic);
    IrModule *module = b.module;
    IrValue *generic = ir_operand(atomic, 0);
    IrValue *global =
        IR_BUILD(&b, SpvOpGenericCastToPtrExplicit, ir_type_pointer(module, SpvStorageClassCrossWorkgroup, NULL),
                 generic, ir_literal(module, SpvStorageClassCrossWorkgroup));
    IrValue *address = ir_build_bitcast(&b, global, ir_type_size(module));
    IrIf branch = ir_begin_if(&b, ir_build_compare_int(&b, SpvOpINotEqual, address, 0));
    IrValue *in_global = atomic_through(&b, atomic, global);
    ir_begin_else(&b, &branch);
    IrValue *local =
        IR_BUILD(&b, SpvOpGenericCastToPtr, ir_type_pointer(module, SpvStorageClassWorkgroup, NULL), generic);
    IrValue *in_local = atomic_through(&b, atomic, local);
    ir_end_if(&b, &branch);
    if (atomic->type->kind == IR_TYPE_VOID)
        ir_remove(atomic);
    else
        ir_replace(atomic, ir_if_result(&b, &branch, in_global, in_local));
}

static bool moves_volatile_pointer(const IrValue *inst)
{
    if (!(inst->flags & IR_VOLATILE) || (inst->op != SpvOpLoad && inst->op != SpvOpStore))
        return false;
    return (inst->op == SpvOpLoad ? inst : ir_operand(inst, 1))->type->kind == IR_TYPE_POINTER;
}

void workaround_opencl_instructions(IrModule *module)
{
    const Target *target = module->target;
    const IrType *byte_triple = ir_type_vector(module, ir_type_int(module, 8), TRIPLE);
    IR_EACH_FUNCTION(function, module) {
        IR_EACH_FUNCTION_INST(inst, function) {
            IrOp op = inst->op;
            if (moves_volatile_pointer(inst) && target_works_around(target, WORKAROUND_VOLATILE_POINTERS))
                access_as_integer(inst);
            else if (ir_op_is_atomic(op) && ir_operand(inst, 0)->type->space == SpvStorageClassGeneric &&
                     target_works_around(target, WORKAROUND_GENERIC_ATOMICS))
                split_generic_atomic(inst);
            else if ((op == IR_CL(FMax_common) || op == IR_CL(FMin_common)) &&
                     target_works_around(target, WORKAROUND_FLOAT_MIN_MAX))
                order_by_ieee(inst);
            else if (op == IR_CL(SAbs) && ir_type_scalar(inst->type)->bits >= 32 &&
                     target_works_around(target, WORKAROUND_ABS))
                abs_by_select(inst);
            else if (op == IR_CL(Step) && target_works_around(target, WORKAROUND_STEP))
                step_by_select(inst);
            else if (stores_aligned_triple(inst) && target_works_around(target, WORKAROUND_VSTOREA_HALF3))
                store_unaligned_triple(inst);
            else if (op == SpvOpGroupNonUniformElect && target_works_around(target, WORKAROUND_ELECT) &&
                     target_allows_capability(target, SpvCapabilityGroupNonUniformVote))
                vote_beside(inst);
            else if (inst->type == byte_triple && is_arithmetic(op) && target_works_around(target, WORKAROUND_CHAR3))
                split_byte_triple(inst);
        }
    }
}

/* Across a barrier, Intel's CPU runtime keeps one copy of the result for all work-items, if only their indexes differ.
 */
bool workaround_forbids_run_time_lanes(IrModule *module)
{
    if (module->target->api != TARGET_OPENCL || !target_works_around(module->target, WORKAROUND_RUN_TIME_LANES))
        return false;
    IrFunctions functions = ir_analyse_barriers(module);
    VEC_EACH(i, &functions)
        if (functions.items[i]->convergence != IR_CONVERGENCE_NONE)
            return true;
    return module->options->create_library;
}
