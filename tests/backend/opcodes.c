/* Holds the table of opcodes to the installed grammar. When newer SPIRV-Headers make this fail, give the new opcode a
 * row in spirv/opcodes.c, or add it to `left_out` if knowing nothing about it is safe. */
#include <stdio.h>
#include <string.h>

#include "backend/ir/builder.h"
#include "spirv/enumerants.h"
#include "spirv/grammar.h"

/* Every instruction of these classes needs a row. */
static const char *const listed_classes[] = { "Arithmetic",
                                              "Atomic",
                                              "Barrier",
                                              "Bit",
                                              "Composite",
                                              "Control-Flow",
                                              "Conversion",
                                              "Group",
                                              "Image",
                                              "Non-Uniform",
                                              "Relational_and_Logical" };

/* Parts of names. */
static const char *const left_out[] = {
    /* For graphics, or for types that kiln never makes */
    "Attachment", "CooperativeMatrix", "DemoteToHelper", "ImageSparse", "QCOM", "QuadAll", "QuadAny", "SampleFootprint",
    "TerminateInvocation", "UntypedGroupAsyncCopy",
    /* Not instructions of the IR */
    "ConditionalCopyObject", "ConstructContinued", "Label",
    /* Passed through where the source calls them by name */
    "AbortKHR", "ConstructReplicate", "ConvertHandleTo", "CopyLogical", "Lifetime",
    /* Block reads and writes, in which no work-item needs another's data */
    "Block"
};

/* The classes in which the grammar may have an opcode of each kind. */
static const char *const classes_of_kind[] = {
    [OPCODE_TERMINATOR] = "Control-Flow",
    [OPCODE_TYPE] = "Type-Declaration",
    [OPCODE_HANDLE_TYPE] = "Type-Declaration",
    [OPCODE_COMPOSITE] = "Composite",
    [OPCODE_NUMBER_CONVERSION] = "Conversion",
    [OPCODE_INTEGER_ARITHMETIC] = "Arithmetic",
    [OPCODE_FLOAT_ARITHMETIC] = "Arithmetic",
    [OPCODE_WIDE_ARITHMETIC] = "Arithmetic",
    [OPCODE_INTEGER_DOT] = "Arithmetic",
    [OPCODE_SHIFT] = "Bit",
    [OPCODE_BITWISE] = "Bit",
    [OPCODE_BIT_FIELD] = "Bit",
    [OPCODE_LOGICAL] = "Relational_and_Logical",
    [OPCODE_ANY_OR_ALL] = "Relational_and_Logical",
    [OPCODE_FLOAT_TEST] = "Relational_and_Logical",
    [OPCODE_INTEGER_COMPARISON] = "Relational_and_Logical",
    [OPCODE_FLOAT_COMPARISON] = "Relational_and_Logical",
    [OPCODE_IMAGE] = "Image",
    [OPCODE_IMAGE_QUERY] = "Image",
    [OPCODE_ATOMIC] = "Atomic",
    [OPCODE_FLOAT_ATOMIC] = "Atomic",
    [OPCODE_GROUP] = "Group",
    [OPCODE_UNIFORM_ARITHMETIC] = "Group",
    [OPCODE_NON_UNIFORM] = "Non-Uniform Group",
    [OPCODE_NON_UNIFORM_ARITHMETIC] = "Non-Uniform",
    [OPCODE_TAKES_BLOCK] = "Device-Side_Enqueue",
};

static bool expect(const char *name, bool holds, const char *otherwise)
{
    if (!holds)
        printf("%s %s\n", name, otherwise);
    return holds;
}

static bool contains_any(const char *text, const char *const *parts, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (strstr(text, parts[i]))
            return true;
    return false;
}

static bool has_operand(const GrammarEntry *entry, GrammarKind kind)
{
    for (unsigned i = 0; i < entry->operand_count; i++)
        if (grammar_operands(entry)[i].kind == kind)
            return true;
    return false;
}

static bool check_core(const GrammarEntry *entry)
{
    const Opcode *row = opcode_row(entry->value);
    const char *name = grammar_name(entry);
    const char *class = grammar_class(entry);
    if (row->kind == OPCODE_UNLISTED)
        return expect(name,
                      !contains_any(class, listed_classes, COUNT_OF(listed_classes)) ||
                          contains_any(name, left_out, COUNT_OF(left_out)),
                      "has no row");
    const char *classes = row->kind < COUNT_OF(classes_of_kind) ? classes_of_kind[row->kind] : NULL;
    bool good = expect(name, !classes || strstr(classes, class), "has a kind of another class");
    good &=
        expect(name, opcode_is_atomic(entry->value) == !strcmp(class, "Atomic"), "is atomic in only one of the two");
    good &=
        expect(name, row->pure || (strcmp(class, "Arithmetic") != 0 && strcmp(class, "Bit") != 0), "should be pure");
    good &= expect(
        name,
        row->collective ||
            !(strstr(name, "Group") == name || strstr(name, "Subgroup") == name || strstr(name, "ControlBarrier")) ||
            row->kind == OPCODE_STRUCTURE,
        "should be collective");
    good &= expect(name,
                   !opcode_is_atomic(entry->value) ||
                       opcode_atomic_pointer_word(entry->value) == 1U + entry->has_type + entry->has_result,
                   "has its pointer elsewhere");
    good &= expect(name, entry->has_type || !(row->pure || row->removable || row->splits), "has no result");
    good &=
        expect(name, row->pure || !(row->lanewise || row->cheap || row->commutative), "has a field that needs `pure`");
    good &= expect(name, !row->pure || !has_operand(entry, GRAMMAR_KIND_IdScope), "has a scope, so it is not pure");
    good &= expect(name, !row->commutative || entry->operand_count == 2, "has not two operands");
    good &= expect(name, row->kind != OPCODE_NON_UNIFORM_ARITHMETIC || has_operand(entry, GRAMMAR_KIND_GroupOperation),
                   "has no group operation");
    return good;
}

/* An extended instruction without a row is taken to be pure and lanewise, so a new one must be looked at. */
static bool check_extended_set(const char *name, IrOp base, unsigned reviewed)
{
    unsigned count = 0;
    for (uint32_t number = 0; number <= UINT16_MAX; number++)
        count += ir_op_grammar(base + number) != NULL;
    return expect(name, count == reviewed, "has instructions that backend/ir/op.c was not written for");
}

static bool check_capability(const GrammarEntry *entry)
{
    bool declares = entry->value == SpvCapabilityGroupNonUniform;
    for (unsigned i = 0; i < entry->capability_count; i++)
        declares |= grammar_capability(entry, i) == SpvCapabilityGroupNonUniform;
    return expect(grammar_name(entry), capability_is_non_uniform(entry->value) == declares,
                  "is wrong in capability_is_non_uniform()");
}

int main(void)
{
    bool good = true;
    for (uint32_t opcode = 0; opcode <= UINT16_MAX; opcode++)
        if (grammar_find(GRAMMAR_CORE, opcode))
            good &= check_core(grammar_find(GRAMMAR_CORE, opcode));
    for (uint32_t capability = 0; capability <= UINT16_MAX; capability++)
        if (grammar_find(GRAMMAR_KIND_Capability, capability))
            good &= check_capability(grammar_find(GRAMMAR_KIND_Capability, capability));
    good &= check_extended_set("OpenCL.std", IR_CL_BASE, 162);
    good &= check_extended_set("GLSL.std.450", IR_GLSL_BASE, 81);
    return !good;
}
