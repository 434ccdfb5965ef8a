/* Reads a module's requirements. Most are declared at its start; the rest are rules of the two environments that tie an
 * instruction's type, scope or storage class to a device feature. */
#include "module/requirements.h"

#include <spirv/unified1/spirv.h>
#include <string.h>

#include "module/cut.h"
#include "module/declared.h"
#include "module/limits.h"
#include "spirv/enumerants.h"
#include "spirv/interface.h"
#include "spirv/opcodes.h"
#include "target/features.h"
#include "target/trait.h"

#define NOT_CONSTANT UINT32_MAX

typedef struct Reader {
    Arena *arena, *scratch;
    ParsedModule module;
    Requirements *requirements;
    Cutter cutter;
    Needs *needs;                          /* for each of the cutter's items */
    Needs *current;                        /* those of the item that is being read */
    uint8_t has_use[(UINT16_MAX + 1) / 8]; /* a bit for each opcode that is some feature's `use` */
} Reader;

/* Returns its index. */
static uint32_t add_to(Arena *arena, Traits *traits, KilnTrait trait)
{
    VEC_EACH(i, traits)
        if (trait_compare(&traits->items[i], &trait) == 0)
            return i;
    /* One too many is enough for the refusal, and keeps this search short. */
    if (traits->count > TRAIT_MAX_REQUIREMENTS)
        return traits->count;
    trait.name = arena_strdup(arena, trait.name);
    VEC_PUSH(arena, traits, trait);
    return traits->count - 1;
}

static Traits *traits_of_kernel(Arena *arena, Requirements *requirements, const char *kernel)
{
    void **slot = map_slot_bytes(arena, &requirements->kernels, kernel, strlen(kernel));
    return *slot ? *slot : (*slot = ARENA_NEW(arena, Traits));
}

void requirements_add(Arena *arena, Requirements *requirements, const char *kernel, KilnTrait trait)
{
    add_to(arena, &requirements->traits, trait);
    add_to(arena, kernel ? traits_of_kernel(arena, requirements, kernel) : &requirements->common, trait);
}

static void add(Arena *arena, Requirements *requirements, KilnTraitKind kind, const char *name, uint64_t value)
{
    requirements_add(arena, requirements, NULL, (KilnTrait){ kind, name, value });
}

static void require(Reader *reader, KilnTraitKind kind, const char *name, uint64_t value)
{
    uint32_t index = add_to(reader->arena, &reader->requirements->traits, (KilnTrait){ kind, name, value });
    if (kind == KILN_TRAIT_FEATURE && index < DECLARED_MOST_TRAITS)
        reader->current->traits |= UINT64_C(1) << index;
}

/* NULL requires nothing. */
static void require_feature(Reader *reader, const Feature *feature)
{
    if (feature)
        require(reader, KILN_TRAIT_FEATURE, feature->name, 0);
}

static void require_use(Reader *reader, FeatureUse use)
{
    require_feature(reader, feature_for_use(reader->requirements->api, use));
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

static void mark_uses(Reader *reader)
{
    for (size_t row = 0; row < FEATURE_COUNT; row++) {
        uint32_t opcode = feature_table[row].use.opcode;
        if (opcode && feature_table[row].api == reader->requirements->api)
            reader->has_use[opcode / 8] |= 1U << opcode % 8;
    }
}

/* A row tells an instruction by its scope, which follows the result, or else by the width of that result. */
static void read_use(Reader *reader, ParsedInstruction instruction)
{
    const ParsedModule *module = &reader->module;
    uint32_t opcode = opcode_of(instruction), scope = value_at(reader, instruction, 3);
    ParsedInstruction type = parsed_scalar(module, parsed_operand(module, instruction, 1));
    require_use(reader, (FeatureUse){ opcode, .operand = scope });
    require_use(reader, (FeatureUse){ opcode, .bits = word_at(type, 2) });
}

/* ---- Atomics ---- */

/* OpenCL 1.2's atomics are relaxed and have the device's scope, so that much needs nothing. */
static void require_atomic_order(Reader *reader, uint32_t scope, uint32_t semantics)
{
    const uint32_t acquire_or_release =
        SpvMemorySemanticsAcquireMask | SpvMemorySemanticsReleaseMask | SpvMemorySemanticsAcquireReleaseMask;
    if (semantics == NOT_CONSTANT)
        semantics = 0;
    if (semantics & SpvMemorySemanticsSequentiallyConsistentMask)
        require_feature(reader, FEATURE(__opencl_c_atomic_order_seq_cst));
    if (semantics & acquire_or_release)
        require_feature(reader, FEATURE(__opencl_c_atomic_order_acq_rel));
    if (scope == SpvScopeDevice && semantics & (acquire_or_release | SpvMemorySemanticsSequentiallyConsistentMask))
        require_feature(reader, FEATURE(__opencl_c_atomic_scope_device));
    if (scope == SpvScopeCrossDevice)
        require_feature(reader, FEATURE(__opencl_c_atomic_scope_all_devices));
    if (scope == SpvScopeSubgroup)
        require_feature(reader, FEATURE(__opencl_c_subgroups));
}

static void read_atomic(Reader *reader, ParsedInstruction atomic, uint32_t pointer_word)
{
    const ParsedModule *module = &reader->module;
    uint32_t opcode = opcode_of(atomic);
    ParsedInstruction type =
        opcode == SpvOpAtomicStore ? parsed_operand_type(module, atomic, 4) : parsed_operand(module, atomic, 1);
    bool is_float = opcode_of(type) == SpvOpTypeFloat;
    uint32_t bits = word_at(type, 2);

    uint32_t storage = word_at(parsed_operand_type(module, atomic, pointer_word), 2);
    if (storage == SpvStorageClassWorkgroup || storage == SpvStorageClassGeneric)
        require_use(reader, feature_atomic_use(opcode, is_float, bits, true));
    if (storage != SpvStorageClassWorkgroup)
        require_use(reader, feature_atomic_use(opcode, is_float, bits, false));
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
        require_feature(reader, FEATURE(__opencl_c_subgroups));
    if (scope != SpvScopeDevice && scope != SpvScopeCrossDevice)
        return;
    require(reader, KILN_TRAIT_FEATURE, scope == SpvScopeDevice ? FEATURE_FENCE_DEVICE : FEATURE_FENCE_ALL_DEVICES, 0);
    if (semantics != NOT_CONSTANT && semantics & SpvMemorySemanticsSequentiallyConsistentMask)
        require(reader, KILN_TRAIT_FEATURE, FEATURE_FENCE_SEQ_CST, 0);
}

static void read_group_operation(Reader *reader, ParsedInstruction operation)
{
    if (value_at(reader, operation, 3) != SpvScopeSubgroup) {
        require_feature(reader, FEATURE(__opencl_c_work_group_collective_functions));
        return;
    }
    require_feature(reader, FEATURE(__opencl_c_subgroups));
    ParsedInstruction type = parsed_operand(&reader->module, operation, 1);
    if (opcode_of(type) == SpvOpTypeVector || (opcode_of(type) == SpvOpTypeInt && word_at(type, 2) < 32))
        require_feature(reader, FEATURE(cl_khr_subgroup_extended_types));
}

static void read_image_read(Reader *reader, ParsedInstruction read)
{
    enum { MASK_WORD = 5 };
    uint32_t mask = word_at(read, MASK_WORD);
    if (mask & SpvImageOperandsGradMask ||
        (mask & SpvImageOperandsLodMask && value_at(reader, read, MASK_WORD + 1) != 0))
        require_feature(reader, FEATURE(cl_khr_mipmap_image));
}

static void read_image_type(Reader *reader, ParsedInstruction type)
{
    enum { DEPTH_WORD = 4, MULTISAMPLED_WORD = 6 };
    if (word_at(type, DEPTH_WORD) == 1)
        require_feature(reader, FEATURE(cl_khr_depth_images));
    if (word_at(type, MULTISAMPLED_WORD))
        require_feature(reader, FEATURE(cl_khr_gl_msaa_sharing));
}

static void read_opencl(Reader *reader, ParsedInstruction instruction)
{
    uint32_t opcode = opcode_of(instruction), third = word_at(instruction, 3);
    switch (opcode) {
    case SpvOpTypeImage:
        read_image_type(reader, instruction);
        break;
    case SpvOpImageWrite:
        if (word_at(parsed_operand_type(&reader->module, instruction, 1), 3) == SpvDim3D)
            require_feature(reader, FEATURE(cl_khr_3d_image_writes));
        break;
    case SpvOpImageSampleExplicitLod:
    case SpvOpImageRead:
        read_image_read(reader, instruction);
        break;
    case SpvOpImageQueryLevels:
        require_feature(reader, FEATURE(cl_khr_mipmap_image));
        break;
    case SpvOpVariable:
        if (third == SpvStorageClassCrossWorkgroup)
            require_feature(reader, FEATURE(__opencl_c_program_scope_global_variables));
        break;
    case SpvOpDecorate:
        if (word_at(instruction, 2) == SpvDecorationBuiltIn &&
            (built_in_describes_subgroups(third) || third == SpvBuiltInSubgroupLocalInvocationId))
            require_feature(reader, FEATURE(__opencl_c_subgroups));
        break;
    case SpvOpControlBarrier:
        if (value_at(reader, instruction, 1) == SpvScopeSubgroup)
            require_feature(reader, FEATURE(__opencl_c_subgroups));
        read_fence(reader, instruction, 2);
        break;
    case SpvOpMemoryBarrier:
        read_fence(reader, instruction, 1);
        break;
    case SpvOpGroupNonUniformElect: /* its capability comes with the other subgroup extensions too */
        require_feature(reader, FEATURE(cl_khr_subgroup_non_uniform_vote));
        break;
    default:
        if (opcode_kind(opcode) == OPCODE_GROUP)
            read_group_operation(reader, instruction);
    }
}

/* ---- Vulkan ---- */

static void read_execution_mode(Reader *reader, ParsedInstruction mode)
{
    if (word_at(mode, 2) == SpvExecutionModeLocalSizeId)
        require_feature(reader, FEATURE(maintenance4));
    else
        require_use(reader, (FeatureUse){ SpvOpExecutionMode, word_at(mode, 2), word_at(mode, 3) });
}

static void read_subgroup_operation(Reader *reader, ParsedInstruction operation)
{
    const ParsedModule *module = &reader->module;
    ParsedInstruction type = opcode_of(operation) == SpvOpGroupNonUniformAllEqual
                                 ? parsed_operand_type(module, operation, 4)
                                 : parsed_operand(module, operation, 1);
    type = parsed_scalar(module, type);
    uint32_t width = word_at(type, 2);
    if (opcode_of(type) == SpvOpTypeInt ? width != 32 : width == 16)
        require_feature(reader, FEATURE(shaderSubgroupExtendedTypes));
}

static void read_vulkan(Reader *reader, ParsedInstruction instruction)
{
    enum { INITIALISER_WORD = 4, CLUSTER_SIZE_WORD = 6 };
    uint32_t opcode = opcode_of(instruction);
    switch (opcode) {
    case SpvOpExecutionMode:
    case SpvOpExecutionModeId:
        read_execution_mode(reader, instruction);
        break;
    case SpvOpVariable:
        if (word_at(instruction, 3) == SpvStorageClassWorkgroup && word_at(instruction, INITIALISER_WORD))
            require_feature(reader, FEATURE(shaderZeroInitializeWorkgroupMemory));
        break;
    case SpvOpGroupNonUniformRotateKHR:
        if (word_at(instruction, CLUSTER_SIZE_WORD))
            require_feature(reader, FEATURE(shaderSubgroupRotateClustered));
        read_subgroup_operation(reader, instruction);
        break;
    default:
        if (opcode_is_non_uniform(opcode))
            read_subgroup_operation(reader, instruction);
    }
}

/* A loader that does not know kiln's own set would run the module wrongly, unless it only has to leave
 * SpecConstantDriver at 0, which most modules have. */
static bool needs_interface(const ParsedModule *module, ParsedInstruction import)
{
    PARSED_EACH(instruction, module->first, module->end)
        if (opcode_of(instruction) == SpvOpExtInst && word_at(instruction, 3) == word_at(import, 1) &&
            word_at(instruction, 4) != INTERFACE_SPEC_CONSTANT_DRIVER)
            return true;
    return false;
}

static void read_instruction(Reader *reader, ParsedInstruction instruction)
{
    static const char non_semantic[] = "NonSemantic.";
    uint32_t opcode = opcode_of(instruction);
    if (opcode == SpvOpCapability) {
        require(reader, KILN_TRAIT_CAPABILITY, "", word_at(instruction, 1));
    } else if (opcode == SpvOpExtension) {
        /* The Vulkan loader strips non-semantic instructions for a device that does not take them. */
        const char *name = parsed_string(reader->scratch, instruction, 1);
        if (reader->module.is_kernel || strcmp(name, EXTENSION_NAME(SPV_KHR_non_semantic_info)) != 0)
            require(reader, KILN_TRAIT_EXTENSION, name, 0);
    } else if (opcode == SpvOpExtInstImport) {
        const char *name = parsed_string(reader->scratch, instruction, 2);
        /* The loaders strip debug information too. */
        if ((strncmp(name, non_semantic, strlen(non_semantic)) != 0 && strcmp(name, OPENCL_DEBUG_SET) != 0) ||
            (strncmp(name, INTERFACE_PREFIX, strlen(INTERFACE_PREFIX)) == 0 &&
             needs_interface(&reader->module, instruction)))
            require(reader, KILN_TRAIT_INSTRUCTION_SET, name, 0);
    } else if (opcode_atomic_pointer_word(opcode)) {
        read_atomic(reader, instruction, opcode_atomic_pointer_word(opcode));
    } else if (opcode != SpvOpExecutionMode && reader->has_use[opcode / 8] >> opcode % 8 & 1) {
        read_use(reader, instruction);
    } else if (reader->module.is_kernel) {
        read_opencl(reader, instruction);
    } else {
        read_vulkan(reader, instruction);
    }
}

/* ---- Kernels ---- */

/* Returns the traits that are tied to some instruction. */
static uint64_t read_items(Reader *reader)
{
    const Traits *traits = &reader->requirements->traits;
    Declared *declared = ARENA_NEW(reader->scratch, Declared);
    uint64_t tied = 0;
    declared->module = &reader->module;
    for (uint32_t i = 1; i <= reader->cutter.item_count; i++) {
        const CutItem *item = &reader->cutter.items[i];
        bool declares = opcode_of(item->first) == SpvOpCapability || opcode_of(item->first) == SpvOpExtension;
        reader->current = &reader->needs[i];
        PARSED_EACH(instruction, item->first, item->end) {
            read_instruction(reader, instruction);
            if (!declares)
                needs_add(reader->current, declared_needed_by(declared, instruction));
        }
        if (declares)
            *declared = (Declared){ &reader->module, traits->items, traits->count };
        tied |= reader->current->traits;
    }
    /* What a capability that all kernels have brings with it, they have too. */
    for (uint32_t i = 0; i < declared->trait_count; i++)
        if (traits->items[i].kind == KILN_TRAIT_CAPABILITY && (i >= DECLARED_MOST_TRAITS || !(tied >> i & 1)))
            needs_add(&reader->needs[0], declared_capability(declared, (uint32_t)traits->items[i].value));
    return tied;
}

static void count_items(Reader *reader, Measurer *measurer, uint32_t from, Needs *needs, LimitNeeds *limits)
{
    for (uint32_t i = from; i < reader->cutter.reached_count; i++) {
        needs_add(needs, reader->needs[reader->cutter.reached[i]]);
        limits_count(measurer, reader->cutter.items[reader->cutter.reached[i]].first, limits);
    }
}

static void add_kernel(Reader *reader, const char *name, Needs needs, const LimitNeeds *limits, uint64_t *most)
{
    Requirements *requirements = reader->requirements;
    Traits *own = traits_of_kernel(reader->arena, requirements, name);
    for (uint32_t i = 0; i < requirements->traits.count && i < DECLARED_MOST_TRAITS; i++)
        if (needs.traits >> i & 1 && requirements->traits.items[i].kind != KILN_TRAIT_SPIRV_VERSION)
            VEC_PUSH(reader->arena, own, requirements->traits.items[i]);
    /* From 1.4 on an entry point lists all its variables, so the version cannot be lowered. */
    uint32_t version = reader->module.version;
    if (reader->module.is_kernel && version < KILN_MAKE_VERSION(1, 4) && needs.version < version)
        version = needs.version > KILN_MAKE_VERSION(1, 0) ? needs.version : KILN_MAKE_VERSION(1, 0);
    VEC_PUSH(reader->arena, own, (KilnTrait){ KILN_TRAIT_SPIRV_VERSION, "", version });
    /* A single one of anything is left out, since every device has that. */
    for (Limit limit = 0; limit < LIMIT_COUNT; limit++) {
        uint64_t amount = trait_limits[limit].api == requirements->api ? limits_amount(limits, limit) : 0;
        if (amount > 1)
            VEC_PUSH(reader->arena, own, (KilnTrait){ KILN_TRAIT_LIMIT, trait_limits[limit].name, amount });
        most[limit] = amount > most[limit] ? amount : most[limit];
    }
}

static void read_module(Reader *reader)
{
    const ParsedModule *module = &reader->module;
    Requirements *requirements = reader->requirements;
    requirements->api = module->is_kernel ? KILN_OPENCL : KILN_VULKAN;
    mark_uses(reader);
    require(reader, KILN_TRAIT_SPIRV_VERSION, "", module->version);
    if (module->address_bits)
        require(reader, KILN_TRAIT_ADDRESS_BITS, "", module->address_bits);
    reader->needs = ARENA_ARRAY(reader->scratch, Needs, reader->cutter.item_count + 1);
    uint64_t tied = read_items(reader);
    for (uint32_t i = 1; i < requirements->traits.count; i++)
        if (i >= DECLARED_MOST_TRAITS || !(tied >> i & 1))
            VEC_PUSH(reader->arena, &requirements->common, requirements->traits.items[i]);

    Measurer measurer = limits_open(reader->scratch, module);
    LimitNeeds common_limits = { 0 };
    uint64_t most[LIMIT_COUNT] = { 0 };
    count_items(reader, &measurer, 0, &reader->needs[0], &common_limits);
    for (uint32_t i = 1; i <= reader->cutter.item_count; i++) {
        ParsedInstruction entry_point = reader->cutter.items[i].first;
        if (opcode_of(entry_point) != SpvOpEntryPoint)
            continue;
        Needs needs = reader->needs[0];
        LimitNeeds limits = common_limits;
        limits.kernel = i;
        cutter_choose(&reader->cutter, entry_point);
        count_items(reader, &measurer, reader->cutter.common_count, &needs, &limits);
        cutter_forget(&reader->cutter);
        add_kernel(reader, parsed_string(reader->scratch, entry_point, 3), needs, &limits, most);
    }
    for (Limit limit = 0; limit < LIMIT_COUNT; limit++)
        if (most[limit] > 1)
            require(reader, KILN_TRAIT_LIMIT, trait_limits[limit].name, most[limit]);
}

void requirements_describe(Arena *arena, const Requirements *requirements, KilnVariant *variant)
{
    KilnRequirements *of_kernels = ARENA_ARRAY(arena, KilnRequirements, variant->kernel_count);
    variant->requirements = requirements->traits.items;
    variant->requirement_count = requirements->traits.count;
    for (size_t i = 0; i < variant->kernel_count; i++) {
        const char *name = variant->kernels[i]->name;
        const Traits *own = map_get_bytes(&requirements->kernels, name, strlen(name));
        if (!own || variant->library)
            return;
        Traits all = { 0 };
        VEC_EACH(j, &requirements->common)
            VEC_PUSH(arena, &all, requirements->common.items[j]);
        VEC_EACH(j, own)
            VEC_PUSH(arena, &all, own->items[j]);
        of_kernels[i] = (KilnRequirements){ all.items, all.count };
    }
    variant->kernel_requirements = of_kernels;
}

const char *requirements_read(Arena *arena, const uint32_t *words, size_t word_count, Requirements *requirements)
{
    *requirements = (Requirements){ 0 };
    Arena scratch = { 0 };
    Reader reader = { .arena = arena, .scratch = &scratch, .requirements = requirements };
    const char *problem = parsed_open(&scratch, words, word_count, &reader.module);
    if (problem)
        problem = arena_strdup(arena, problem);
    else if (cutter_open(&reader.cutter, words, word_count))
        problem = "there is not enough memory to read it";
    else
        read_module(&reader);
    cutter_close(&reader.cutter);
    arena_release(&scratch);
    if (requirements->traits.count > TRAIT_MAX_REQUIREMENTS)
        return arena_printf(arena, "it has more than %d requirements", TRAIT_MAX_REQUIREMENTS);
    return problem;
}
