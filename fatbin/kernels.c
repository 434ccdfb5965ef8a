/* A variant's kernels one at a time: the section that says what each requires, and their code without the others'. */
#include <stdlib.h>
#include <string.h>

#include "fatbin/section.h"
#include "module/cut.h"
#include "target/trait.h"

/* The variant's requirements, with some left out and some lowered. */
static KilnRequirements read_set(SectionReader *reader, const KilnVariant *variant)
{
    Cursor *cursor = &reader->cursor;
    size_t count = variant->requirement_count, kept = 0, at = 0;
    reader->trait_count += count + 1;
    if (reader->trait_count > FORMAT_MAX_KERNEL_REQUIREMENTS)
        count = cursor_fail(cursor);
    KilnTrait *traits = section_allocate(reader, &count, sizeof *traits);
    for (uint32_t changes = cursor_bounded(cursor, count); changes && !cursor->failed; changes--, at++) {
        size_t index = at + cursor_bounded(cursor, count - at);
        uint64_t value = cursor_varint64(cursor);
        if (index >= count || value > variant->requirements[index].value)
            return (KilnRequirements){ traits, cursor_fail(cursor) };
        while (at < index)
            traits[kept++] = variant->requirements[at++];
        traits[kept] = variant->requirements[at];
        traits[kept].value = value;
        kept += value != 0;
    }
    while (at < count)
        traits[kept++] = variant->requirements[at++];
    for (size_t i = 1; i < kept; i++)
        if (trait_compare(&traits[i - 1], &traits[i]) >= 0)
            cursor_fail(cursor);
    return (KilnRequirements){ traits, kept };
}

static void read_requirements(SectionReader *reader, KilnVariant *variant)
{
    size_t set_count = cursor_bounded(&reader->cursor, variant->kernel_count), count = variant->kernel_count;
    if (!set_count)
        return;
    KilnRequirements *sets = section_allocate(reader, &set_count, sizeof *sets);
    KilnRequirements *of_kernels = section_allocate(reader, &count, sizeof *of_kernels);
    for (size_t i = 0; i < set_count && !reader->cursor.failed; i++)
        sets[i] = read_set(reader, variant);
    for (size_t i = 0; i < count && !reader->cursor.failed; i++)
        of_kernels[i] = sets[cursor_bounded(&reader->cursor, set_count - 1)];
    variant->kernel_requirements = of_kernels;
}

static void read_omitted(SectionReader *reader, KilnVariant *variant)
{
    variant->omitted_count = cursor_count(&reader->cursor, 2);
    KilnOmission *omitted =
        variant->omitted_count ? section_allocate(reader, &variant->omitted_count, sizeof *omitted) : NULL;
    for (size_t i = 0; i < variant->omitted_count; i++) {
        omitted[i].name = section_text(reader);
        omitted[i].reason = section_text(reader);
    }
    variant->omitted = omitted;
}

KilnStatus kernels_read(KilnBundle *bundle, Span section, KilnError *error)
{
    SectionReader reader = { .bundle = bundle, .cursor = cursor_over(section) };
    for (uint32_t i = 0; i < bundle->variant_count; i++) {
        read_requirements(&reader, &bundle->variants[i].public);
        read_omitted(&reader, &bundle->variants[i].public);
    }
    return section_finish(&reader, "kernels", error);
}

KilnRequirements kiln_variant_requirements(const KilnVariant *variant, size_t kernel)
{
    if (variant->kernel_requirements && kernel < variant->kernel_count)
        return variant->kernel_requirements[kernel];
    return (KilnRequirements){ variant->requirements, variant->requirement_count };
}

size_t kernels_find(const KilnVariant *variant, const char *name, size_t likely)
{
    for (size_t i = 0; i < variant->kernel_count; i++)
        if (strcmp(variant->kernels[(likely + i) % variant->kernel_count]->name, name) == 0)
            return (likely + i) % variant->kernel_count;
    return variant->kernel_count;
}

static int compare_names(const void *first, const void *second)
{
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

/* Chooses the named kernels, and gathers what they require. `names` are sorted, and `traits` has room for twice the
 * variant's requirements. */
static size_t choose_kernels(const KilnVariant *variant, Cutter *cutter, const char **names, size_t count,
                             KilnTrait *traits)
{
    size_t trait_count = 0;
    for (size_t i = 0; i < variant->kernel_count; i++) {
        if (!bsearch((const void *)&variant->kernels[i]->name, (const void *)names, count, sizeof *names,
                     compare_names))
            continue;
        KilnRequirements requirements = kiln_variant_requirements(variant, i);
        memcpy(traits + trait_count, requirements.traits, requirements.count * sizeof *traits);
        trait_count = trait_normalise(traits, trait_count + requirements.count);
        /* The highest version is enough. */
        const KilnTrait *version =
            trait_find_at_least(traits, trait_count, &(KilnTrait){ KILN_TRAIT_SPIRV_VERSION, "", 0 });
        size_t at = version ? (size_t)(version - traits) : trait_count;
        if (at + 1 < trait_count && traits[at + 1].kind == KILN_TRAIT_SPIRV_VERSION)
            memmove(traits + at, traits + at + 1, (--trait_count - at) * sizeof *traits);
        trait_count = trait_count < variant->requirement_count ? trait_count : variant->requirement_count;
    }
    for (const CutItem *item = cutter->items + 1; item <= cutter->items + cutter->item_count; item++) {
        const char *name = string_at(item->first, 3);
        if (opcode_of(item->first) == SpvOpEntryPoint &&
            bsearch((const void *)&name, (const void *)names, count, sizeof *names, compare_names))
            cutter_choose(cutter, item->first);
    }
    return trait_count;
}

KilnStatus kiln_variant_cut(const KilnVariant *variant, const void *code, const char *const *names, size_t count,
                            void **cut, size_t *size, KilnError *error)
{
    if (cut)
        *cut = NULL;
    if (size)
        *size = 0;
    if (!variant || !code || !names || !cut || !size)
        return ERROR_NULL_ARGUMENT(error);
    if (variant->format != KILN_FORMAT_SPIRV || variant->library || !count)
        return ERROR_SET(error, KILN_ERROR_ARGUMENT,
                         "only a whole program in SPIR-V can be cut, to at least one kernel");
    for (size_t i = 0, index = 0; i < count; i++)
        if ((index = kernels_find(variant, names[i], index)) == variant->kernel_count)
            return ERROR_SET(error, KILN_ERROR_NOT_FOUND, "variant %zu has no kernel named %s", variant->index,
                             names[i]);

    Cutter cutter;
    KilnStatus status = cutter_open(&cutter, code, variant->code_size / sizeof(uint32_t));
    const char **sorted = (const char **)calloc(count, sizeof *sorted);
    KilnTrait *traits = calloc(2 * variant->requirement_count + 1, sizeof *traits);
    if (!status && sorted && traits) {
        qsort(memcpy((void *)sorted, (const void *)names, count * sizeof *names), count, sizeof *names, compare_names);
        size_t trait_count = choose_kernels(variant, &cutter, sorted, count, traits);
        *cut = cutter_write(&cutter, traits, trait_count, size);
        *size *= sizeof(uint32_t);
    }
    free(traits);
    free((void *)sorted);
    cutter_close(&cutter);
    if (status == KILN_ERROR_DAMAGED)
        return ERROR_DAMAGED(error, "the code of variant %zu is no SPIR-V module", variant->index);
    return *cut ? KILN_OK : ERROR_NO_MEMORY(error);
}
