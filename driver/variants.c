/* Describes a module's own parameters, and finds the variants that could never be selected. */
#include "driver/variants.h"

#include <float.h>
#include <inttypes.h>

#include "driver/report.h"
#include "fatbin/select.h"
#include "module/spec_constant.h"
#include "spirv/instruction.h"
#include "util/reals.h"

enum { MOST_CONSTANTS = 512 };

static const char *spell_default(Arena *arena, const SpecConstant *constant)
{
    unsigned bits = constant->type->bits;
    if (bits == 1)
        return constant->bits ? "true" : "false";
    if (constant->type->is_float)
        return arena_printf(arena, "%.*g", bits == 32 ? FLT_DECIMAL_DIG : DBL_DECIMAL_DIG,
                            real_from_bits(constant->bits, bits / 8));
    return arena_printf(arena, "%" PRId64, (int64_t)(constant->bits << (64 - bits)) >> (64 - bits));
}

ParameterList variants_list_constants(Arena *arena, const uint32_t *words, size_t count)
{
    ParameterList list = { 0 };
    uint32_t spec_id, tried = 0;
    EACH_INSTRUCTION(at, words, count) {
        SpecConstant constant;
        if (opcode_of(at) == SpvOpFunction || tried == MOST_CONSTANTS)
            break;
        if (!spec_constant_is_decoration(at, &spec_id))
            continue;
        tried++;
        if (!spec_constant_read(words, count, at, &constant))
            continue;
        KilnParameter parameter = { arena_printf(arena, SPEC_CONSTANT_PREFIX "%u", spec_id), constant.type->name,
                                    spell_default(arena, &constant), .spec_id = spec_id };
        VEC_PUSH(arena, &list, arena_copy(arena, &parameter, sizeof parameter));
    }
    return list;
}

void variants_warn_of_hidden(const void *data, size_t size, const void *const *origins)
{
    KilnBundle *bundle;
    if (kiln_bundle_open_memory(data, size, &bundle, NULL) != KILN_OK)
        return;
    for (uint32_t i = 0; i < bundle->variant_count; i++) {
        const Variant *later = &bundle->variants[i], *earlier = bundle->variants;
        while (origins[i] && earlier < later &&
               (origins[earlier->public.index] == origins[i] || !select_hides(&earlier->public, &later->public)))
            earlier++;
        if (!origins[i] || earlier == later || earlier->blob == later->blob)
            continue;
        report_warning("no device will get variant %u (%s): variant %zu (%s) requires the same, and comes first", i,
                       later->public.target, earlier->public.index, earlier->public.target);
        if (strstr(later->public.target, ",define="))
            report_note("to choose a macro's value when loading, use --parameter NAME=VALUE,VALUE...");
    }
    kiln_bundle_close(bundle);
}
