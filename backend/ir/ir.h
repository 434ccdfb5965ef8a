/* kiln's IR: typed SSA whose opcodes are SPIR-V's own, so that emission only writes words.
 *
 * It is looser than SPIR-V until the lowerings have run: integers have any width and vectors any length, pointers have
 * no pointee, control flow has any shape, and the IR_* opcodes below exist. It always holds that
 * - bool takes only the logical opcodes, Select, Phi and the composite ones, and is never loaded, stored or bitcast;
 * - both operands of a shift have the result's type, and Select's condition has the result's lanes;
 * - operands come in the order of the SPIR-V instruction, literal words as IR_LITERAL values, except that labels are in
 *   `blocks`, and memory operands and the common decorations are in fields;
 * - a phi has one operand for each distinct predecessor, and no branch leads to the entry block;
 * - Variable instructions are in the entry block, and no call is recursive. */
#ifndef KILN_IR_IR_H
#define KILN_IR_IR_H

#include "backend/backend.h"
#include "backend/ir/type.h"
#include "spirv/opcodes.h"
#include "util/map.h"
#include "util/vec.h"

/* An SpvOp, an IR_CL() or IR_GLSL() extended instruction, or one of the opcodes below. Some SpvOps are special:
 *   Constant            a bool, int or float; see `words`
 *   ConstantComposite   a vector or aggregate, unless all zero;  ConstantNull: those, pointers and opaque types
 *   Variable            private memory of type `element`
 *   Function            the first member of an IrFunction
 *   FunctionCall        operand 0 is the function, the arguments follow
 *   CopyMemorySized     memcpy(to, from, size); `align` holds for both
 *   Switch              the selector, then a constant for each of blocks[1...]; blocks[0] is the default */
typedef uint32_t IrOp;
/* The high half of an IrOp. */
typedef enum IrSet {
    IR_SET_CORE,
    IR_SET_OWN,
    IR_SET_OPENCL,
    IR_SET_GLSL,
    IR_SET_REFLECTION,
    IR_SET_OWN_REFLECTION
} IrSet;
enum {
    IR_LITERAL = IR_SET_OWN << 16, /* a literal operand word; it has no type */
    IR_STRING,                     /* OpString of `name`; it has no type */
    IR_GLOBAL,                     /* the address of a module-scope `element`; operand 0, if any, initialises it */
    IR_OFFSET,      /* (pointer, index): pointer + index * size of `element`; the index is a signed size_t */
    IR_BUILTIN,     /* (literal SpvBuiltIn): its whole value with OpenCL's type, such as three size_t */
    IR_MEMMOVE,     /* (to, from, size) */
    IR_MEMSET,      /* (to, byte, size) */
    IR_BOUND_RANGE, /* (buffer, alias[, offset]): the pointer that the host says a Vulkan buffer argument is */
    /* CUDA's warps. A mask names the lanes to wait for, which may be at another instruction with that opcode. */
    IR_WARP_SHUFFLE, /* (value, lane, mask): that lane's 32-bit value */
    IR_WARP_BALLOT,  /* (bool, mask): a bit for each lane in which it holds; those outside the mask may be set */
    IR_WARP_ACTIVE,  /* (bool): the same for the lanes that reach it together; it waits for no others */
    IR_WARP_SYNC,    /* (mask): a barrier for local and global memory */
    IR_CL_BASE = IR_SET_OPENCL << 16,
    IR_GLSL_BASE = IR_SET_GLSL << 16,
    IR_REFLECTION_BASE = IR_SET_REFLECTION << 16,
    IR_OWN_REFLECTION_BASE = IR_SET_OWN_REFLECTION << 16,
};
#define IR_CL(name) (IR_CL_BASE + OpenCLstd_##name)
#define IR_GLSL(name) (IR_GLSL_BASE + GLSLstd450##name)
#define IR_REFLECTION(name) (IR_REFLECTION_BASE + NonSemanticClspvReflection##name)

typedef enum IrFlag {
    /* The low bits are SPIR-V's FPFastMathMode. */
    IR_NOT_NAN = 1 << 0,
    IR_NOT_INF = 1 << 1,
    IR_NO_SIGNED_ZERO = 1 << 2,
    IR_RECIPROCAL = 1 << 3,
    IR_REASSOCIATE = 1 << 4,
    IR_CONTRACT = 1 << 5, /* float arithmetic without it is emitted so that the driver cannot fuse or reorder it */
    IR_APPROXIMATE = 1 << 6,
    IR_FAST_MATH = (1 << 7) - 1,
    IR_NO_SIGNED_WRAP = 1 << 7,
    IR_NO_UNSIGNED_WRAP = 1 << 8,
    IR_IN_BOUNDS = 1 << 9,
    IR_VOLATILE = 1 << 10,
    IR_NONTEMPORAL = 1 << 11,
    IR_SATURATE = 1 << 12, /* conversions to integers */
    /* Parameters */
    IR_BY_VALUE = 1 << 13,      /* points to the callee's own copy of an `element` */
    IR_STRUCT_RETURN = 1 << 14, /* points to the result, an `element` */
    IR_NO_ALIAS = 1 << 15,
    IR_NO_WRITE = 1 << 16, /* also a global that is never written */
    IR_ZERO_EXTEND = 1 << 17,
    IR_SIGN_EXTEND = 1 << 18,
    IR_RUNTIME_ALIGNED = 1 << 19,
    /* For Vulkan's memory */
    IR_OBSERVED = 1 << 20, /* an IR_OFFSET whose address is compared, converted or stored */
    IR_COPIED = 1 << 21,   /* a load or store that is a piece of a copy, and so may move any type */
    IR_ORDERED = 1 << 22,  /* a buffer of a kernel that orders global memory */
    /* Globals */
    IR_EXTERNALLY_INITIALISED = 1 << 24, /* its initialiser need not be what a kernel finds there */
    /* Under -g */
    IR_DECLARED = 1 << 29, /* a Variable, global or parameter that is the memory of `location->variable` */
    IR_SHADOW = 1 << 30,   /* a store that only a debugger needs */
} IrFlag;

/* The bits of memory semantics that give an order. With none, an atomic is relaxed. */
enum {
    IR_MEMORY_ORDERS = SpvMemorySemanticsAcquireMask | SpvMemorySemanticsReleaseMask |
                       SpvMemorySemanticsAcquireReleaseMask | SpvMemorySemanticsSequentiallyConsistentMask,
};

typedef enum IrRounding { IR_ROUND_DEFAULT, IR_ROUND_EVEN, IR_ROUND_ZERO, IR_ROUND_UP, IR_ROUND_DOWN } IrRounding;
typedef enum IrLinkage { IR_INTERNAL, IR_EXPORT, IR_IMPORT, IR_LINK_ONCE } IrLinkage;
/* Which work-items must run some code together, since it has a barrier or a group function. */
typedef enum IrConvergence { IR_CONVERGENCE_NONE, IR_CONVERGENCE_SUBGROUP, IR_CONVERGENCE_WORK_GROUP } IrConvergence;

/* A decoration or an execution mode: its enumerant and its literal words. Lists are immutable and may share tails. */
typedef struct IrAnnotation {
    const struct IrAnnotation *next;
    uint32_t kind, count;
    const uint32_t *words;
} IrAnnotation;

typedef struct IrBlock IrBlock;
typedef struct IrFunction IrFunction;

/* A constant, global, function, parameter or instruction. Only instructions in a function have a block. A constant
 * expression (in a global's initialiser, or a SpecConstantOp) is an ordinary opcode without one. */
typedef struct IrValue {
    IrOp op;
    uint32_t flags; /* IrFlag */
    const IrType *type;
    struct IrValue **operands; /* read them with ir_operand() */
    uint32_t operand_count;
    uint32_t id; /* unique in the module, in order of creation */
    IrBlock *block;
    struct IrValue *previous, *next;
    struct IrValue *replacement; /* see ir_replace() */
    union {
        IrBlock **blocks;      /* a terminator's successors; a phi's predecessors, one for each operand */
        const uint64_t *words; /* the bits of a Constant, SpecConstant or IR_LITERAL: low word first, zero-extended */
        const IrType *element; /* of Variable, IR_GLOBAL and IR_OFFSET; else the pointee that the source declares */
    };
    const SourceLocation *location; /* or NULL */
    const IrAnnotation *decorations;
    const char *name; /* of a function, global or kernel parameter, or NULL */
    void *note;       /* see ir_note() */
    uint32_t note_epoch;
    union {
        uint32_t align;     /* in bytes, of a memory access, a variable, or what a parameter points to; 0 if unknown */
        uint32_t tile_size; /* of a ControlBarrier that need wait only for that many of CUDA's threads, or 0 */
    };
    uint32_t mark;    /* a number for the running pass, which must set it before reading it */
    uint8_t rounding; /* IrRounding, of a conversion */
    uint8_t linkage;  /* IrLinkage, of a function or global */
    /* Private to ir/ */
    uint8_t capacity_log2; /* of a phi's arrays, if ir_phi_add() made them; otherwise 0 */
    uint8_t liveness;      /* for ir_remove_dead_code() */
} IrValue;

typedef Vec(IrValue *) IrValues;
typedef Vec(IrBlock *) IrBlocks;

struct IrBlock {
    IrFunction *function;
    IrBlock *previous, *next;
    IrValue *first, *last; /* phis first, the terminator last */
    uint32_t id;           /* from the same series as those of values */
    /* After ir_analyse_flow(), until an edge changes: */
    uint32_t index;        /* in reverse postorder */
    IrBlocks predecessors; /* distinct, in that order */
    IrBlock *dominator;    /* the immediate one */
    IrBlocks dominated;    /* the blocks whose immediate dominator this is, in that order */
    uint32_t enter, leave; /* times in a walk of the dominator tree */
    /* Structured control flow. A block with a continue target gets OpLoopMerge, one with only a merge block gets
     * OpSelectionMerge. These count as edges for reachability and order, but make no predecessor. */
    IrBlock *merge, *continue_target;
    /* A loop header's hint: SpvLoopControl Unroll or DontUnroll, and the count asked for or 0. */
    uint32_t loop_control, unroll_count;
    void *note;                       /* a pointer for the running pass, which must set it before reading it */
    uint32_t next_edge, subtree_size; /* private to flow.c */
};

struct IrFunction {
    IrValue value; /* its name, linkage, location and decorations; its type is the result's */
    IrModule *module;
    IrValues parameters;
    IrBlock *first, *last; /* NULL in a declaration */
    uint32_t block_count;  /* after ir_analyse_flow() */
    uint32_t control;      /* SpvFunctionControlMask; Inline means always */
    BackendKernel *kernel; /* NULL unless it is an entry point. No instruction calls a kernel. */
    const IrAnnotation *execution_modes;
    IrConvergence convergence; /* after ir_analyse_barriers() */
    bool address_taken;
    bool is_cuda;      /* compiled from CUDA or HIP */
    bool flow_current; /* lets ir_analyse_flow() return at once; the editing functions clear it */
    uint32_t visit;    /* for ir_call_order() */
};

typedef Vec(IrFunction *) IrFunctions;

struct IrModule {
    Arena *arena;
    DiagnosticSink *sink;
    const BackendOptions *options;
    const Target *target; /* NULL in the passes that all targets share */
    uint32_t pointer_bits;
    uint32_t source_language, source_version; /* for OpSource */
    IrFunctions functions;
    IrValues globals;
    /* Module-level extended instructions, emitted in this order after the functions. They keep their operands alive. */
    IrValues trailers;
    Vec(const char *) extensions; /* to declare although no opcode or enumerant asks for them */
    Vec(uint32_t) capabilities;   /* likewise */
    Map spec_ids;                 /* those that specialization constants have taken */
    struct VulkanInterface *vulkan;
    struct LlvmLibrary *library;
    Map storage_types;
    uint32_t removed;     /* under --verify-each: the Constructs that the passes so far have removed */
    uint32_t value_count; /* more than the id of any value or block */
    /* Private to ir/ */
    Vec(const IrType *) types;
    const IrType *common_types[8];
    Map type_table, constant_table, function_table;
    uint32_t note_epoch, visit_epoch;
    void **copies; /* by id */
    uint32_t copies_capacity;
};

/* The loops over blocks and instructions survive removal of the current one, and skip what is inserted directly after
 * it. Those over functions and globals also visit what is added meanwhile. */
#define IR_EACH_FUNCTION(function, module)                                                                  \
    for (uint32_t function##_index = 0; function##_index < (module)->functions.count; function##_index++)   \
        for (IrFunction *function = (module)->functions.items[function##_index]; function; function = NULL) \
            if (function->first)
#define IR_EACH_BLOCK(block, function)                                                                   \
    for (IrBlock *block = (function)->first, *block##_next; block && (block##_next = block->next, true); \
         block = block##_next)
#define IR_EACH_INST(inst, block) \
    for (IrValue *inst = (block)->first, *inst##_next; inst && (inst##_next = inst->next, true); inst = inst##_next)
#define IR_EACH_PHI(phi, block)                                                                                    \
    for (IrValue *phi = (block)->first, *phi##_next; phi && phi->op == SpvOpPhi && (phi##_next = phi->next, true); \
         phi = phi##_next)
/* This one is a single loop, and follows the next instruction when a lowering splits its block. */
#define IR_EACH_FUNCTION_INST(inst, function)                                                                     \
    for (IrValue *inst = ir_first_inst(function), *inst##_next; inst && (inst##_next = ir_next_inst(inst), true); \
         inst = inst##_next)

/* ---- Reading ---- */

/* There are no use lists. A replaced value forwards to its replacement, and reading an operand follows that. */
static inline IrValue *ir_resolve(IrValue *value)
{
    IrValue *end = value;
    while (end->replacement)
        end = end->replacement;
    while (value != end) {
        IrValue *next = value->replacement;
        value->replacement = end;
        value = next;
    }
    return end;
}

static inline IrValue *ir_operand(const IrValue *user, uint32_t index)
{
    IrValue *operand = user->operands[index];
    return operand->replacement ? user->operands[index] = ir_resolve(operand) : operand;
}

static inline IrFunction *ir_as_function(IrValue *value)
{
    return (IrFunction *)value;
}

static inline IrFunction *ir_callee(const IrValue *call)
{
    return ir_as_function(ir_operand(call, 0));
}

/* One pointer per value for the running pass. ir_clear_notes() makes them all NULL in constant time. Nothing in ir/
 * uses notes, so a pass keeps them across any call there. */
static inline void *ir_note(const IrModule *module, const IrValue *value)
{
    return value->note_epoch == module->note_epoch ? value->note : NULL;
}

static inline void ir_set_note(const IrModule *module, IrValue *value, void *note)
{
    value->note = note;
    value->note_epoch = module->note_epoch;
}

static inline void ir_clear_notes(IrModule *module)
{
    module->note_epoch++;
}

IrValue *ir_first_inst(const IrFunction *function);
IrValue *ir_next_inst(const IrValue *inst);
uint32_t ir_successor_count(const IrBlock *block); /* they are block->last->blocks, and may repeat */
IrValue *ir_phi_incoming(const IrValue *phi, const IrBlock *predecessor);
const IrAnnotation *ir_find_annotation(const IrAnnotation *list, uint32_t kind);

/* These two stand for memory operands. They hold a domain's number and a scope's for each scope that they name. */
static inline bool ir_is_alias_annotation(const IrAnnotation *annotation)
{
    return annotation->kind == SpvDecorationAliasScopeINTEL || annotation->kind == SpvDecorationNoAliasINTEL;
}

/* A scope speaks of one run of its function, so it must go where code comes to run twice. Scopes head the list. */
static inline void ir_drop_alias_scopes(IrValue *inst)
{
    while (inst->decorations && ir_is_alias_annotation(inst->decorations))
        inst->decorations = inst->decorations->next;
}

/* The length of `blocks`; 0 unless inst is a phi or a branch. */
uint32_t ir_block_operand_count(const IrValue *inst);

/* ---- Facts about opcodes (op.c) ---- */

static inline IrSet ir_op_set(IrOp op)
{
    return op >> 16;
}

/* Within its set. */
static inline uint32_t ir_op_number(IrOp op)
{
    return op & 0xffff;
}

/* Whether it is written as OpExtInst. */
static inline bool ir_op_is_extended(IrOp op)
{
    return ir_op_set(op) != IR_SET_CORE && ir_op_set(op) != IR_SET_OWN;
}

static inline bool ir_op_is_reflection(IrOp op)
{
    return ir_op_set(op) == IR_SET_REFLECTION || ir_op_set(op) == IR_SET_OWN_REFLECTION;
}

const Opcode *ir_op_sparse_row(IrOp op);

/* Like opcode_row(), for every set. */
static inline const Opcode *ir_op_row(IrOp op)
{
    return op < DENSE_OPCODES ? opcode_row(op) : ir_op_sparse_row(op);
}

static inline OpcodeKind ir_op_kind(IrOp op)
{
    return ir_op_row(op)->kind;
}

static inline bool ir_op_is_terminator(IrOp op)
{
    return ir_op_kind(op) == OPCODE_TERMINATOR;
}

/* Scalar operands serve all lanes. */
static inline bool ir_op_is_lanewise(IrOp op)
{
    return ir_op_row(op)->lanewise;
}

static inline bool ir_op_is_commutative(IrOp op)
{
    return ir_op_row(op)->commutative;
}

static inline bool ir_op_is_collective(IrOp op)
{
    return ir_op_row(op)->collective;
}

static inline bool ir_op_is_warp_function(IrOp op)
{
    return ir_op_set(op) == IR_SET_OWN && ir_op_is_collective(op);
}

static inline bool ir_op_is_float_atomic(IrOp op)
{
    return ir_op_kind(op) == OPCODE_FLOAT_ATOMIC;
}

static inline bool ir_op_is_atomic(IrOp op)
{
    return ir_op_set(op) == IR_SET_CORE && opcode_is_atomic(op);
}

static inline bool ir_op_compares_integers(IrOp op)
{
    return ir_op_kind(op) == OPCODE_INTEGER_COMPARISON;
}

/* Equal instructions are then equal values. */
static inline bool ir_is_pure(const IrValue *inst)
{
    return ir_op_row(inst->op)->pure;
}

/* The unsigned twin of a signed comparison; any other opcode as it is. */
IrOp ir_op_unsigned_comparison(IrOp op);
/* Whether its type is a private or a generic pointer. That of a function is its result's. */
bool ir_may_point_to_private(const IrValue *value);
/* It may go when its result is unused: pure ones, phis, variables, and reads that are not volatile. */
bool ir_is_removable(const IrValue *inst);
/* A load, a store or an atomic, of the memory at operand 0. */
bool ir_is_access(const IrValue *inst);
/* The capability that a float atomic needs at its width. */
uint32_t ir_float_atomic_capability(const IrValue *inst);
/* Its row in the grammar; NULL for our own opcodes and for reflection. */
const struct GrammarEntry *ir_op_grammar(IrOp op);
const char *ir_op_name(IrOp op);

/* ---- Constants (constant.c). They are interned, so never edit one. A vector type gives a splat. ---- */

IrValue *ir_int(IrModule *module, const IrType *type, int64_t value); /* truncated, or sign-extended past 64 bits */
IrValue *ir_u32(IrModule *module, uint32_t value);
IrValue *ir_bool(IrModule *module, bool value);
IrValue *ir_float(IrModule *module, const IrType *type, double value); /* for half, value must be exact and normal */
/* A scalar of any width or kind from its (bits + 63) / 64 words. */
IrValue *ir_constant(IrModule *module, const IrType *type, const uint64_t *words);
IrValue *ir_zero(IrModule *module, const IrType *type);
IrValue *ir_undef(IrModule *module, const IrType *type);
IrValue *ir_constant_composite(IrModule *module, const IrType *type, IrValue *const *members);
IrValue *ir_literal(IrModule *module, uint32_t word);
IrValue *ir_string(IrModule *module, const char *text);
/* A new specialization constant, of a scalar type. */
IrValue *ir_spec_constant(IrModule *module, const IrType *type, uint32_t spec_id, uint64_t default_bits);
/* One of 32 bits, with the lowest id from `least_id` on that no other has. */
IrValue *ir_spare_spec_constant(IrModule *module, uint32_t least_id, uint32_t initial);
uint32_t ir_spec_id(const IrValue *spec_constant);

/* Constant, ConstantComposite, ConstantNull or Undef. */
bool ir_is_constant(const IrValue *value);
bool ir_is_zero(const IrValue *value);
/* Whether value is an integer or bool of at most 64 bits, or a splat of one; *result is zero-extended. */
bool ir_match_int(const IrValue *value, uint64_t *result);
int64_t ir_signed_value(const IrValue *constant);
/* Member `index` of a constant vector or aggregate. */
IrValue *ir_constant_member(IrModule *module, IrValue *constant, uint32_t index);
/* `count` bits, at most 64, from bit `first` of a scalar Constant; zeros past its end. */
uint64_t ir_constant_bits(const IrValue *constant, uint32_t first, uint32_t count);
/* Writes a scalar or vector of numbers into zeroed bytes, as it lies in memory. */
void ir_constant_store(IrModule *module, IrValue *constant, uint8_t *bytes);

/* ---- Creating and editing (module.c, edit.c) ---- */

IrModule *ir_module_new(Arena *arena, DiagnosticSink *sink, const BackendOptions *options, uint32_t pointer_bits);
/* A value outside any block. operands is copied; if it is NULL, fill them in afterwards. */
IrValue *ir_value_new(IrModule *module, IrOp op, const IrType *type, IrValue *const *operands, uint32_t count);
/* initialiser and name may be NULL. */
IrValue *ir_global_new(IrModule *module, SpvStorageClass space, const IrType *element, IrValue *initialiser,
                       const char *name);
IrFunction *ir_function_new(IrModule *module, const char *name, const IrType *result);
IrValue *ir_parameter_new(IrFunction *function, const IrType *type);
/* The function last created under this name, unless it has been removed. */
IrFunction *ir_find_function(const IrModule *module, const char *name);
/* Placed after `after`, or last if that is NULL. */
IrBlock *ir_block_new(IrFunction *function, IrBlock *after);
const IrAnnotation *ir_annotate(IrModule *module, const IrAnnotation *list, uint32_t kind, const uint32_t *words,
                                uint32_t count);
void ir_decorate(IrModule *module, IrValue *value, uint32_t decoration, const uint32_t *words, uint32_t count);
void ir_declare_extension(IrModule *module, const char *name);
void ir_declare_capability(IrModule *module, uint32_t capability);

/* Inserts before `before`, or last if that is NULL. */
void ir_insert(IrBlock *block, IrValue *before, IrValue *inst);
void ir_remove(IrValue *inst);
/* Every use of old, in constant time, becomes a use of new; an instruction also leaves its block. Works for parameters
 * and globals too. `new` must not use old. */
void ir_replace(IrValue *old, IrValue *new);
void ir_phi_add(IrModule *module, IrValue *phi, IrValue *value, IrBlock *predecessor);
/* In the phis of block: */
void ir_phis_rename_predecessor(IrBlock *block, const IrBlock *old, IrBlock *new);
void ir_phis_remove_predecessor(IrBlock *block, const IrBlock *predecessor);
/* Points every edge from `from` to old at new. Phis are the caller's to mend. */
void ir_redirect(IrBlock *from, const IrBlock *old, IrBlock *new);
/* Splits inst's block so that inst starts a new block after it, and mends phis. Returns the old block, which has no
 * terminator yet. Costs the length of the second half, so many splits in one block are best made last to first. */
IrBlock *ir_split_before(IrValue *inst);
/* Puts an empty block on the edges from `from` to `to`, and mends phis. */
IrBlock *ir_split_edge(IrBlock *from, IrBlock *to);
void ir_block_remove(IrBlock *block);
/* Moves a block to after `after`. */
void ir_block_move(IrBlock *block, IrBlock *after);

/* ---- Copying (clone.c) ---- */

/* The copy shares immutable data with the original, which must outlive it. Reads the original only. */
IrModule *ir_module_clone(const IrModule *original, Arena *arena, DiagnosticSink *sink, const BackendOptions *options);
IrFunction *ir_function_clone(const IrFunction *original);
/* Copies the blocks of `from` into `into`, after `after`, with `arguments` for its parameters. Returns the copy of the
 * entry block; the others follow it in order, and *last is the last. */
IrBlock *ir_blocks_clone(const IrFunction *from, IrFunction *into, IrBlock *after, IrValue *const *arguments,
                         IrBlock **last);

/* ---- Analyses (flow.c, uses.c, barriers.c) ---- */

/* Removes unreachable blocks, sorts the rest into reverse postorder, and fills in predecessors and dominators. After
 * it, a walk in block order meets each definition before its uses, phis aside. */
void ir_analyse_flow(IrFunction *function);
bool ir_dominates(const IrBlock *a, const IrBlock *b);
/* Whether an edge comes back to the block from one that is no earlier. */
bool ir_is_loop_header(const IrBlock *block);
/* Whether each cycle has one entry. */
bool ir_is_reducible(const IrFunction *function);
/* Removes instructions, cycles of phis too, that nothing with an effect needs. */
void ir_remove_dead_code(IrFunction *function);
/* The functions with a body that `roots` reach, callees before callers. Reports recursion as an error. */
IrFunctions ir_call_order(IrModule *module, IrFunction *const *roots, uint32_t count);
/* Drops the functions and globals that no kernel, export or trailer needs. */
void ir_remove_unused(IrModule *module);
/* Sets `convergence` of each function with a body, and returns those, callees before callers. */
IrFunctions ir_analyse_barriers(IrModule *module);
/* After it, these count what a call reaches too. They cannot see into a library's imports. */
IrConvergence ir_convergence(const IrValue *inst);
IrConvergence ir_block_convergence(const IrBlock *block);

/* ---- Checking and showing (verify.c, print.c) ---- */

/* Returns the copy that it checked, whose flow is analysed. */
IrModule *ir_verify(IrModule *module);
/* Whether the types of an instruction and its operands fit its opcode, as far as the passes rely on that. */
bool ir_types_fit(const IrValue *inst);
void ir_print(Text *text, IrModule *module);
const char *ir_type_name(IrModule *module, const IrType *type);
/* source_name.c: a symbol as the source spells it, such as "ns::scale<float,4>(float*,int)". */
const char *ir_source_name(IrModule *module, const char *symbol);
bool ir_is_word_character(char c);

/* Both end the compilation. `at` gives the location and function, and may be NULL. ir_error() is for input that kiln
 * cannot compile, ir_fault() for a broken assumption of ours. The driver adds the target's name. */
_Noreturn void ir_error(IrModule *module, const IrValue *at, const char *format, ...) PRINTF_LIKE(3, 4);
_Noreturn void ir_fault(IrModule *module, const IrValue *at, const char *format, ...) PRINTF_LIKE(3, 4);

#endif
