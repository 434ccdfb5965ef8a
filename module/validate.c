/* Validation of finished modules. SPIRV-Tools knows OpenCL only up to 2.2 and without its extensions, so other OpenCL
 * modules are validated as plain SPIR-V, and the environment's rules are checked here. */
#include "module/validate.h"

#include <spirv-tools/libspirv.h>
#include <spirv/unified1/spirv.h>
#include <stdlib.h>
#include <string.h>

#include "module/strip.h"
#include "spirv/grammar.h"
#include "target/tables.h"

enum { IMAGE_DIM = 3, IMAGE_ARRAYED = 5, IMAGE_MULTISAMPLED, IMAGE_SAMPLED, IMAGE_FORMAT, IMAGE_ACCESS };

/* What one pass over the declarations shows. */
typedef struct Survey {
    bool beyond_opencl_2_2;
    bool any_vector_length_allowed, has_odd_vector, has_buffer_surface, has_continued_constant;
    bool has_mipmaps;
    const char *broken_opencl_rule;
} Survey;

static bool opencl_2_2_has_capability(uint32_t capability)
{
    static const SpvCapability core[] = {
        SpvCapabilityAddresses,      SpvCapabilityFloat16Buffer,
        SpvCapabilityInt8,           SpvCapabilityInt16,
        SpvCapabilityInt64,          SpvCapabilityFloat64,
        SpvCapabilityKernel,         SpvCapabilityLinkage,
        SpvCapabilityVector16,       SpvCapabilityImageBasic,
        SpvCapabilityLiteralSampler, SpvCapabilityImageReadWrite,
        SpvCapabilitySampled1D,      SpvCapabilityImage1D,
        SpvCapabilitySampledBuffer,  SpvCapabilityImageBuffer,
        SpvCapabilityGenericPointer, SpvCapabilityGroups,
        SpvCapabilityDeviceEnqueue,  SpvCapabilitySubgroupDispatch,
        SpvCapabilityPipes,          SpvCapabilityPipeStorage,
    };
    for (size_t i = 0; i < COUNT_OF(core); i++)
        if (core[i] == capability)
            return true;
    return false;
}

static const char *opencl_image_rule(const uint32_t *inst, uint32_t length)
{
    if (length <= IMAGE_ACCESS)
        return "an image type must have an access qualifier";
    if (inst[IMAGE_SAMPLED] != 0 || inst[IMAGE_FORMAT] != SpvImageFormatUnknown)
        return "an image type must have Sampled 0 and the format Unknown";
    if (inst[IMAGE_ARRAYED] && inst[IMAGE_DIM] != SpvDim1D && inst[IMAGE_DIM] != SpvDim2D)
        return "only 1D and 2D images may be arrayed";
    return NULL;
}

/* The rule of "The OpenCL SPIR-V Environment Specification" that the instruction breaks, or NULL. */
static const char *opencl_rule(const uint32_t *inst, uint32_t length)
{
    switch (inst[0] & SpvOpCodeMask) {
    case SpvOpCapability:
        return length > 1 && inst[1] == SpvCapabilityShader ? "the Shader capability is not allowed" : NULL;
    case SpvOpMemoryModel:
        if (length > 1 && inst[1] != SpvAddressingModelPhysical32 && inst[1] != SpvAddressingModelPhysical64)
            return "the addressing model must be Physical32 or Physical64";
        return length > 2 && inst[2] != SpvMemoryModelOpenCL ? "the memory model must be OpenCL" : NULL;
    case SpvOpEntryPoint:
        return length > 1 && inst[1] != SpvExecutionModelKernel ? "the execution model must be Kernel" : NULL;
    case SpvOpTypeInt:
        return length > 3 && inst[3] != 0 ? "an integer type must have signedness 0" : NULL;
    case SpvOpTypeImage:
        return opencl_image_rule(inst, length);
    default:
        return NULL;
    }
}

static void survey_instruction(Survey *survey, const uint32_t *inst, uint32_t length)
{
    uint32_t opcode = inst[0] & SpvOpCodeMask;
    if (!survey->broken_opencl_rule)
        survey->broken_opencl_rule = opencl_rule(inst, length);
    if (opcode == SpvOpCapability && length > 1) {
        survey->beyond_opencl_2_2 |= !opencl_2_2_has_capability(inst[1]);
        survey->has_mipmaps |= inst[1] == SpvCapabilityImageMipmap;
        survey->any_vector_length_allowed |= inst[1] == SpvCapabilityVectorAnyINTEL;
    } else if (opcode == SpvOpTypeImage && length > IMAGE_MULTISAMPLED) {
        survey->beyond_opencl_2_2 |= inst[IMAGE_MULTISAMPLED] != 0;
    } else if (opcode == SpvOpConstantCompositeContinuedINTEL || opcode == SpvOpSpecConstantCompositeContinuedINTEL) {
        survey->has_continued_constant = true;
    } else if (opcode == SpvOpTypeBufferSurfaceINTEL) {
        survey->has_buffer_surface = true;
    } else if (opcode == SpvOpTypeVector && length > 3) {
        survey->has_odd_vector |= inst[3] > 4 && inst[3] != 8 && inst[3] != 16;
    }
}

static Survey survey_module(const uint32_t *words, size_t word_count)
{
    Survey survey = { .beyond_opencl_2_2 = words[HEADER_VERSION] > SPIRV_VERSION(1, 2) };
    for (size_t at = HEADER_WORDS, length; at < word_count; at += length) {
        length = words[at] >> SpvWordCountShift;
        if (!length || length > word_count - at || (words[at] & SpvOpCodeMask) == SpvOpFunction)
            break;
        survey_instruction(&survey, words + at, (uint32_t)length);
    }
    return survey;
}

static const char *vulkan_environment(Arena *arena, uint32_t api_version, uint32_t version)
{
    if (!api_version)
        api_version = 11 + (version >= SPIRV_VERSION(1, 5)) + (version >= SPIRV_VERSION(1, 6));
    if (api_version == 11 && version == SPIRV_VERSION(1, 4))
        return "vulkan1.1spv1.4";
    return arena_printf(arena, "vulkan%u.%u", api_version / 10, api_version % 10);
}

static Validation impossible(Arena *arena, const char *what)
{
    return (Validation){ VALIDATION_IMPOSSIBLE,
                         arena_printf(arena, "SPIRV-Tools %s cannot validate %s", validate_tools_version(), what) };
}

/* The parser has no error code for "newer than I am", only these words. */
static Validation interpret_failure(Arena *arena, const char *message, spv_const_binary_t binary)
{
    for (const TargetExtension *extension = target_extensions; extension->name; extension++)
        if (extension->old_validator_error && strstr(message, extension->old_validator_error) &&
            memmem(binary.code, binary.wordCount * sizeof *binary.code, extension->name, strlen(extension->name)))
            return impossible(arena, extension->name);

    static const char unknown_capability[] = "Invalid capability operand: ";
    if (strncmp(message, unknown_capability, sizeof unknown_capability - 1) == 0) {
        uint32_t number = (uint32_t)strtoul(message + sizeof unknown_capability - 1, NULL, 10);
        const GrammarEntry *entry = grammar_find(GRAMMAR_KIND_Capability, number);
        return impossible(arena, entry ? arena_printf(arena, "the capability %s", grammar_name(entry))
                                       : arena_printf(arena, "capability %u", number));
    }
    if (strstr(message, "Unknown NonSemantic.ClspvReflection import version"))
        return impossible(arena, "this version of NonSemantic.ClspvReflection");
    size_t length = strlen(message);
    while (length && message[length - 1] == '\n')
        length--;
    return (Validation){ VALIDATION_FAILED, arena_strndup(arena, message, length) };
}

static Validation run_validator(Arena *arena, spv_target_env environment, spv_const_binary_t binary,
                                bool friendly_names)
{
    spv_context context = spvContextCreate(environment);
    spv_validator_options options = spvValidatorOptionsCreate();
    spvValidatorOptionsSetFriendlyNames(options, friendly_names);
    spv_diagnostic diagnostic = NULL;
    Validation validation = { VALIDATION_PASSED };
    if (spvValidateWithOptions(context, options, &binary, &diagnostic) != SPV_SUCCESS)
        validation = interpret_failure(arena, diagnostic ? diagnostic->error : "the validator gave no reason", binary);
    spvDiagnosticDestroy(diagnostic);
    spvValidatorOptionsDestroy(options);
    spvContextDestroy(context);
    return validation;
}

static const uint32_t *in_host_order(Arena *arena, const uint32_t *words, size_t word_count)
{
    if (words[0] != __builtin_bswap32(SpvMagicNumber))
        return words;
    uint32_t *swapped = ARENA_ARRAY(arena, uint32_t, word_count);
    for (size_t i = 0; i < word_count; i++)
        swapped[i] = __builtin_bswap32(words[i]);
    return swapped;
}

/* cl_khr_mipmap_image_writes lets OpImageWrite name a level, which SPIRV-Tools does not know. It sees a copy in which
 * that operand, the last, has become an OpNop. */
static const uint32_t *without_write_levels(Arena *arena, const uint32_t *words, size_t word_count)
{
    enum { MASK = 4, LENGTH_WITH_LEVEL = 6, ONE_WORD = 0x10000 /* in an instruction's first word */ };
    uint32_t *copy = arena_copy(arena, words, word_count * sizeof *words);
    for (size_t at = HEADER_WORDS; at + LENGTH_WITH_LEVEL <= word_count && words[at] >= ONE_WORD;
         at += words[at] >> SpvWordCountShift) {
        if (words[at] != LENGTH_WITH_LEVEL * ONE_WORD + SpvOpImageWrite ||
            !(words[at + MASK] & SpvImageOperandsLodMask))
            continue;
        copy[at] -= ONE_WORD;
        copy[at + MASK] &= ~(uint32_t)SpvImageOperandsLodMask;
        copy[at + MASK + 1] = ONE_WORD + SpvOpNop;
    }
    return copy;
}

/* Version 6 of clspv's reflection only adds an instruction, which SPIRV-Tools before 2024 skips under the name of 5. */
static const uint32_t *with_reflection_5(Arena *arena, const uint32_t *words, size_t word_count)
{
    static const char name[] = "NonSemantic.ClspvReflection.6";
    const char *found = memmem(words, word_count * sizeof *words, name, sizeof name);
    if (!found)
        return NULL;
    uint32_t *copy = arena_copy(arena, words, word_count * sizeof *words);
    ((char *)copy)[found - (const char *)words + sizeof name - 2] = '5';
    return copy;
}

/* Older SPIRV-Tools let a pointer in debug information lead only to a basic type. They see the module without it. */
static const uint32_t *without_debug_pointers(Arena *arena, const char *message, const uint32_t *words,
                                              size_t *word_count)
{
    if (!strstr(message, "DebugTypePointer: expected operand Base Type must be a result id of DebugTypeBasic"))
        return NULL;
    size_t count = *word_count;
    uint32_t *copy = arena_copy(arena, words, count * sizeof *words);
    bool is_stripped = instructions_are_whole(copy, count) &&
                       strip_instruction_sets(copy, word_count, (const char *const[]){ OPENCL_DEBUG_SET, NULL });
    return is_stripped && *word_count < count ? copy : NULL;
}

Validation validate_module(Arena *arena, TargetApi api, uint32_t api_version, const uint32_t *words, size_t word_count)
{
    if (word_count < HEADER_WORDS)
        return (Validation){ VALIDATION_FAILED, "the module is shorter than SPIR-V's header" };
    words = in_host_order(arena, words, word_count);
    if (words[0] != SpvMagicNumber)
        return (Validation){ VALIDATION_FAILED, "the module does not start with SPIR-V's magic number" };

    uint32_t version = words[HEADER_VERSION];
    Survey survey = survey_module(words, word_count);
    const char *name = "opencl2.2";
    if (api == TARGET_VULKAN)
        name = vulkan_environment(arena, api_version, version);
    else if (survey.beyond_opencl_2_2)
        name = arena_printf(arena, "spv%u.%u", version >> 16, version >> 8 & UINT8_MAX);
    spv_target_env environment;
    if (!spvParseTargetEnv(name, &environment))
        return impossible(arena, arena_printf(arena, "for %s", name));
    if (survey.any_vector_length_allowed && survey.has_odd_vector)
        return impossible(arena, "the vector lengths of SPV_INTEL_vector_compute");
    if (survey.has_buffer_surface)
        return impossible(arena, "the buffer surfaces of SPV_INTEL_vector_compute");
    if (survey.has_continued_constant)
        return impossible(arena, "the continued constants of SPV_INTEL_long_composites");
    if (api == TARGET_OPENCL && survey.broken_opencl_rule)
        return (Validation){ VALIDATION_FAILED, arena_printf(arena, "for OpenCL, %s", survey.broken_opencl_rule) };

    if (survey.has_mipmaps)
        words = without_write_levels(arena, words, word_count);

    /* Naming every id costs a pass over the module, which only a message repays. */
    spv_const_binary_t binary = { words, word_count };
    Validation validation = run_validator(arena, environment, binary, false);
    const uint32_t *older =
        validation.verdict == VALIDATION_IMPOSSIBLE ? with_reflection_5(arena, words, word_count) : NULL;
    if (validation.verdict == VALIDATION_FAILED)
        older = without_debug_pointers(arena, validation.message, words, &word_count);
    if (older)
        return validate_module(arena, api, api_version, older, word_count);
    return validation.verdict == VALIDATION_FAILED ? run_validator(arena, environment, binary, true) : validation;
}

bool validate_knows_environment(const char *name)
{
    spv_target_env environment;
    return spvParseTargetEnv(name, &environment);
}

const char *validate_disassemble(Arena *arena, const uint32_t *words, size_t word_count, const char **error)
{
    spv_context context = spvContextCreate(SPV_ENV_UNIVERSAL_1_6);
    spv_text text = NULL;
    spv_diagnostic diagnostic = NULL;
    const char *result = NULL;
    uint32_t options = SPV_BINARY_TO_TEXT_OPTION_INDENT | SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES;
    if (spvBinaryToText(context, words, word_count, options, &text, &diagnostic) == SPV_SUCCESS)
        result = arena_strndup(arena, text->str, text->length);
    else
        *error = arena_strdup(arena, diagnostic ? diagnostic->error : "the disassembler gave no reason");
    spvDiagnosticDestroy(diagnostic);
    spvTextDestroy(text);
    spvContextDestroy(context);
    return result;
}

const char *validate_tools_version(void)
{
    return spvSoftwareVersionString();
}
