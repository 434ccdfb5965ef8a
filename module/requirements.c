/* Reads a module's requirements. Most are declared at its start; the rest are rules of the two environments that tie an
 * instruction's type, scope or storage class to a device feature. */
#include "module/requirements.h"

#include <spirv/unified1/spirv.h>
#include <string.h>

#include "module/limits.h"
#include "spirv/interface.h"
#include "spirv/numbers.h"
#include "target/features.h"
#include "target/trait.h"

#define NOT_CONSTANT UINT32_MAX

typedef struct Reader {
    Arena *arena, *scratch;
    ParsedModule module;
    Requirements *requirements;
} Reader;

static void add(Arena *arena, Requirements *requirements, KilnTraitKind kind, const char *name, uint64_t value)
{
    KilnTrait trait = { kind, name, value };
    VEC_EACH(i, &requirements->traits)
        if (trait_compare(&requirements->traits.items[i], &trait) == 0)
            return;
    /* One too many is enough for the refusal, and keeps this search short. */
    if (requirements->traits.count > TRAIT_MAX_REQUIREMENTS)
        return;
    trait.name = arena_strdup(arena, name);
    VEC_PUSH(arena, &requirements->traits, trait);
}

static void require(Reader *reader, KilnTraitKind kind, const char *name, uint64_t value)
{
    add(reader->arena, reader->requirements, kind, name, value);
}

static void require_feature(Reader *reader, const char *name)
{
    require(reader, KILN_TRAIT_FEATURE, name, 0);
}

void requirements_add_feature(Arena *arena, Requirements *requirements, const char *name)
{
    const Feature *feature = feature_find(name);
    if (!feature || feature->api == requirements->api)
        add(arena, requirements, KILN_TRAIT_FEATURE, name, 0);
    else if (!feature->emulated)
        for (const Feature *const *counterpart = feature->counterparts; *counterpart; counterpart++)
            add(arena, requirements, KILN_TRAIT_FEATURE, (*counterpart)->name, 0);
}

static uint32_t value_at(const Reader *reader, ParsedInstruction instruction, uint32_t index)
{
    return parsed_operand_value(&reader->module, instruction, index, NOT_CONSTANT);
}

/* ---- Atomics ---- */

/* Which word is the pointer, with the scope and the semantics after it; 0 if this is no atomic. */
static uint32_t atomic_pointer_word(uint32_t opcode)
{
    if (opcode == SpvOpAtomicStore || opcode == SpvOpAtomicFlagClear)
        return 1;
    bool has_result = (opcode >= SpvOpAtomicLoad && opcode <= SpvOpAtomicXor) || opcode == SpvOpAtomicFlagTestAndSet ||
                      opcode == SpvOpAtomicFAddEXT || opcode == SpvOpAtomicFMinEXT || opcode == SpvOpAtomicFMaxEXT;
    return has_result ? 3 : 0;
}

typedef enum AtomicKind { ATOMIC_PLAIN, ATOMIC_ADD, ATOMIC_MIN_MAX } AtomicKind;

static void require_atomic_in(Reader *reader, ParsedInstruction type, AtomicKind kind, bool is_local)
{
    static const char *const opencl_kinds[] = { "load_store", "add", "min_max" };
    static const char *const vulkan_kinds[] = { "s", "Add", "MinMax" };
    bool is_float = parsed_opcode(type) == SpvOpTypeFloat;
    uint32_t width = parsed_word(type, 2);
    if (reader->module.is_kernel && is_float && (kind != ATOMIC_PLAIN || width == 16))
        require_feature(reader, arena_printf(reader->scratch, "__opencl_c_ext_fp%u_%s_atomic_%s", width,
                                             is_local ? "local" : "global", opencl_kinds[kind]));
    else if (!reader->module.is_kernel && (is_float || width == 64))
        require_feature(reader, arena_printf(reader->scratch, "shader%s%s%uAtomic%s", is_local ? "Shared" : "Buffer",
                                             is_float ? "Float" : "Int", width, vulkan_kinds[kind]));
}

/* OpenCL 1.2's atomics are relaxed and have the device's scope, so that much needs nothing. */
static void require_atomic_order(Reader *reader, uint32_t scope, uint32_t semantics)
{
    const uint32_t acquire_or_release =
        SpvMemorySemanticsAcquireMask | SpvMemorySemanticsReleaseMask | SpvMemorySemanticsAcquireReleaseMask;
    if (semantics == NOT_CONSTANT)
        semantics = 0;
    if (semantics & SpvMemorySemanticsSequentiallyConsistentMask)
        require_feature(reader, "__opencl_c_atomic_order_seq_cst");
    if (semantics & acquire_or_release)
        require_feature(reader, "__opencl_c_atomic_order_acq_rel");
    if (scope == SpvScopeDevice && semantics & (acquire_or_release | SpvMemorySemanticsSequentiallyConsistentMask))
        require_feature(reader, "__opencl_c_atomic_scope_device");
    if (scope == SpvScopeCrossDevice)
        require_feature(reader, "__opencl_c_atomic_scope_all_devices");
    if (scope == SpvScopeSubgroup)
        require_feature(reader, "__opencl_c_subgroups");
}

static void read_atomic(Reader *reader, ParsedInstruction atomic, uint32_t pointer_word)
{
    const ParsedModule *module = &reader->module;
    uint32_t opcode = parsed_opcode(atomic);
    ParsedInstruction type =
        opcode == SpvOpAtomicStore ? parsed_operand_type(module, atomic, 4) : parsed_operand(module, atomic, 1);
    AtomicKind kind = opcode == SpvOpAtomicFAddEXT ? ATOMIC_ADD : ATOMIC_PLAIN;
    if (opcode == SpvOpAtomicFMinEXT || opcode == SpvOpAtomicFMaxEXT)
        kind = ATOMIC_MIN_MAX;

    uint32_t storage = parsed_word(parsed_operand_type(module, atomic, pointer_word), 2);
    if (storage == SpvStorageClassWorkgroup || storage == SpvStorageClassGeneric)
        require_atomic_in(reader, type, kind, true);
    if (storage != SpvStorageClassWorkgroup)
        require_atomic_in(reader, type, kind, false);
    if (module->is_kernel)
        require_atomic_order(reader, value_at(reader, atomic, pointer_word + 1),
                             value_at(reader, atomic, pointer_word + 2));
}

/* ---- OpenCL ---- */

/* Every device has fences of any order within a work-group, since OpenCL 1.2's barrier is one. */
static void read_fence(Reader *reader, ParsedInstruction fence, uint32_t scope_word)
{
    uint32_t scope = value_at(reader, fence, scope_word), semantics = value_at(reader, fence, scope_word + 1);
    if (scope == SpvScopeSubgroup)
        require_feature(reader, "__opencl_c_subgroups");
    if (scope != SpvScopeDevice && scope != SpvScopeCrossDevice)
        return;
    require_feature(reader, scope == SpvScopeDevice ? FEATURE_FENCE_DEVICE : FEATURE_FENCE_ALL_DEVICES);
    if (semantics != NOT_CONSTANT && semantics & SpvMemorySemanticsSequentiallyConsistentMask)
        require_feature(reader, FEATURE_FENCE_SEQ_CST);
}

static void read_group_operation(Reader *reader, ParsedInstruction operation)
{
    if (value_at(reader, operation, 3) != SpvScopeSubgroup) {
        require_feature(reader, "__opencl_c_work_group_collective_functions");
        return;
    }
    require_feature(reader, "__opencl_c_subgroups");
    ParsedInstruction type = parsed_operand(&reader->module, operation, 1);
    if (parsed_opcode(type) == SpvOpTypeVector || (parsed_opcode(type) == SpvOpTypeInt && parsed_word(type, 2) < 32))
        require_feature(reader, "cl_khr_subgroup_extended_types");
}

static void read_image_read(Reader *reader, ParsedInstruction read)
{
    enum { MASK_WORD = 5 };
    uint32_t mask = parsed_word(read, MASK_WORD);
    if (mask & SpvImageOperandsGradMask ||
        (mask & SpvImageOperandsLodMask && value_at(reader, read, MASK_WORD + 1) != 0))
        require_feature(reader, "cl_khr_mipmap_image");
}

static void read_image_type(Reader *reader, ParsedInstruction type)
{
    enum { DEPTH_WORD = 4, MULTISAMPLED_WORD = 6 };
    if (parsed_word(type, DEPTH_WORD) == 1)
        require_feature(reader, "cl_khr_depth_images");
    if (parsed_word(type, MULTISAMPLED_WORD))
        require_feature(reader, "cl_khr_gl_msaa_sharing");
}

static void read_opencl_clock(Reader *reader, uint32_t scope)
{
    if (scope == SpvScopeDevice)
        require_feature(reader, "__opencl_c_kernel_clock_scope_device");
    else if (scope == SpvScopeWorkgroup)
        require_feature(reader, "__opencl_c_kernel_clock_scope_work_group");
    else if (scope == SpvScopeSubgroup)
        require_feature(reader, "__opencl_c_kernel_clock_scope_sub_group");
}

static void read_opencl(Reader *reader, ParsedInstruction instruction)
{
    uint32_t opcode = parsed_opcode(instruction), third = parsed_word(instruction, 3);
    switch (opcode) {
    case SpvOpTypeImage:
        read_image_type(reader, instruction);
        break;
    case SpvOpImageWrite:
        if (parsed_word(parsed_operand_type(&reader->module, instruction, 1), 3) == SpvDim3D)
            require_feature(reader, "cl_khr_3d_image_writes");
        break;
    case SpvOpImageSampleExplicitLod:
    case SpvOpImageRead:
        read_image_read(reader, instruction);
        break;
    case SpvOpImageQueryLevels:
        require_feature(reader, "cl_khr_mipmap_image");
        break;
    case SpvOpVariable:
        if (third == SpvStorageClassCrossWorkgroup)
            require_feature(reader, "__opencl_c_program_scope_global_variables");
        break;
    case SpvOpDecorate:
        if (parsed_word(instruction, 2) == SpvDecorationBuiltIn && third >= SpvBuiltInSubgroupSize &&
            third <= SpvBuiltInSubgroupLocalInvocationId)
            require_feature(reader, "__opencl_c_subgroups");
        break;
    case SpvOpControlBarrier:
        if (value_at(reader, instruction, 1) == SpvScopeSubgroup)
            require_feature(reader, "__opencl_c_subgroups");
        read_fence(reader, instruction, 2);
        break;
    case SpvOpMemoryBarrier:
        read_fence(reader, instruction, 1);
        break;
    case SpvOpReadClockKHR:
        read_opencl_clock(reader, value_at(reader, instruction, 3));
        break;
    default:
        if (opcode >= SpvOpGroupAll && opcode <= SpvOpGroupSMax)
            read_group_operation(reader, instruction);
    }
}

/* ---- Vulkan ---- */

static void read_execution_mode(Reader *reader, ParsedInstruction mode)
{
    static const char *const float_controls[] = { "DenormPreserve", "DenormFlushToZero", "SignedZeroInfNanPreserve",
                                                  "RoundingModeRTE", "RoundingModeRTZ" };
    uint32_t control = parsed_word(mode, 2) - SpvExecutionModeDenormPreserve;
    if (control < COUNT_OF(float_controls))
        require_feature(
            reader, arena_printf(reader->scratch, "shader%sFloat%u", float_controls[control], parsed_word(mode, 3)));
    else if (parsed_word(mode, 2) == SpvExecutionModeLocalSizeId)
        require_feature(reader, "maintenance4");
}

static void read_subgroup_operation(Reader *reader, ParsedInstruction operation)
{
    const ParsedModule *module = &reader->module;
    ParsedInstruction type = parsed_opcode(operation) == SpvOpGroupNonUniformAllEqual
                                 ? parsed_operand_type(module, operation, 4)
                                 : parsed_operand(module, operation, 1);
    type = parsed_scalar(module, type);
    uint32_t width = parsed_word(type, 2);
    if (parsed_opcode(type) == SpvOpTypeInt ? width != 32 : width == 16)
        require_feature(reader, "shaderSubgroupExtendedTypes");
}

static void read_vulkan(Reader *reader, ParsedInstruction instruction)
{
    enum { INITIALISER_WORD = 4, CLUSTER_SIZE_WORD = 6 };
    const ParsedModule *module = &reader->module;
    uint32_t opcode = parsed_opcode(instruction);
    switch (opcode) {
    case SpvOpExecutionMode:
    case SpvOpExecutionModeId:
        read_execution_mode(reader, instruction);
        break;
    case SpvOpVariable:
        if (parsed_word(instruction, 3) == SpvStorageClassWorkgroup && parsed_word(instruction, INITIALISER_WORD))
            require_feature(reader, "shaderZeroInitializeWorkgroupMemory");
        break;
    case SpvOpReadClockKHR:
        require_feature(reader, value_at(reader, instruction, 3) == SpvScopeDevice ? "shaderDeviceClock"
                                                                                   : "shaderSubgroupClock");
        break;
    case SPV_OP_FMA: {
        ParsedInstruction type = parsed_scalar(module, parsed_operand(module, instruction, 1));
        require_feature(reader, arena_printf(reader->scratch, "shaderFmaFloat%u", parsed_word(type, 2)));
        break;
    }
    case SpvOpGroupNonUniformRotateKHR:
        if (parsed_word(instruction, CLUSTER_SIZE_WORD))
            require_feature(reader, "shaderSubgroupRotateClustered");
        read_subgroup_operation(reader, instruction);
        break;
    default:
        if (opcode >= SpvOpGroupNonUniformElect && opcode <= SpvOpGroupNonUniformQuadSwap)
            read_subgroup_operation(reader, instruction);
    }
}

/* ---- The module ---- */

static void read_instruction(Reader *reader, ParsedInstruction instruction)
{
    static const char non_semantic[] = "NonSemantic.";
    uint32_t opcode = parsed_opcode(instruction);
    if (opcode == SpvOpCapability) {
        require(reader, KILN_TRAIT_CAPABILITY, "", parsed_word(instruction, 1));
    } else if (opcode == SpvOpExtension) {
        /* The Vulkan loader strips non-semantic instructions for a device that does not take them. */
        const char *name = parsed_string(reader->scratch, instruction, 1);
        if (reader->module.is_kernel || strcmp(name, "SPV_KHR_non_semantic_info") != 0)
            require(reader, KILN_TRAIT_EXTENSION, name, 0);
    } else if (opcode == SpvOpExtInstImport) {
        const char *name = parsed_string(reader->scratch, instruction, 2);
        /* A loader that does not know kiln's own set would run the module wrongly. */
        if (strncmp(name, non_semantic, strlen(non_semantic)) != 0 ||
            strncmp(name, INTERFACE_PREFIX, strlen(INTERFACE_PREFIX)) == 0)
            require(reader, KILN_TRAIT_INSTRUCTION_SET, name, 0);
    } else if (atomic_pointer_word(opcode)) {
        read_atomic(reader, instruction, atomic_pointer_word(opcode));
    } else if (reader->module.is_kernel) {
        read_opencl(reader, instruction);
    } else {
        read_vulkan(reader, instruction);
    }
}

static void read_module(Reader *reader)
{
    const ParsedModule *module = &reader->module;
    KilnApi api = reader->requirements->api = module->is_kernel ? KILN_OPENCL : KILN_VULKAN;
    require(reader, KILN_TRAIT_SPIRV_VERSION, "", module->version);
    if (module->address_bits)
        require(reader, KILN_TRAIT_ADDRESS_BITS, "", module->address_bits);
    PARSED_EACH(instruction, module->first, module->end)
        read_instruction(reader, instruction);

    /* A single one of anything is left out, since every device has that. */
    LimitNeeds needs = limits_measure(reader->scratch, module);
    for (Limit limit = 0; limit < LIMIT_COUNT; limit++)
        if (trait_limits[limit].api == api && needs.of[limit] > 1)
            require(reader, KILN_TRAIT_LIMIT, trait_limits[limit].name, needs.of[limit]);
}

const char *requirements_read(Arena *arena, const uint32_t *words, size_t word_count, Requirements *requirements)
{
    *requirements = (Requirements){ 0 };
    Arena scratch = { 0 };
    Reader reader = { .arena = arena, .scratch = &scratch, .requirements = requirements };
    const char *problem = parsed_open(&scratch, words, word_count, &reader.module);
    if (problem)
        problem = arena_strdup(arena, problem);
    else
        read_module(&reader);
    arena_release(&scratch);
    if (requirements->traits.count > TRAIT_MAX_REQUIREMENTS)
        return arena_printf(arena, "it has more than %d requirements", TRAIT_MAX_REQUIREMENTS);
    return problem;
}
