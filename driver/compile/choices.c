/* Adds choices to a target's spec, and takes out those that turn out not to matter. */
#include "driver/compile/choices.h"

#include <string.h>

#include "driver/compile/specs.h"

/* What the choice adds to a spec. An extension that the table lacks is off unless it is named. */
static const char *spell(Arena *arena, Choice choice)
{
    if (feature_find(choice.name))
        return arena_printf(arena, "%c%s", choice.is_on ? '+' : '-', choice.name);
    return choice.is_on ? arena_printf(arena, ",extension=%s", choice.name) : "";
}

bool choices_add(Arena *arena, Combination *combination, Choice choice)
{
    Target target = combination->target;
    if (specs_extend(arena, &target, spell(arena, choice)))
        return false;
    Choice *choices = ARENA_ARRAY(arena, Choice, combination->count + 1);
    for (uint32_t i = 0; i <= combination->count; i++) {
        choices[i] = i < combination->count ? combination->choices[i] : choice;
        const Feature *feature = feature_find(choices[i].name);
        if (feature && target_has_feature(&target, feature) != choices[i].is_on)
            return false;
    }
    *combination = (Combination){ target, choices, combination->count + 1 };
    return true;
}

const Choice *choices_find(const Combination *combination, const char *name)
{
    for (uint32_t i = 0; i < combination->count; i++)
        if (strcmp(combination->choices[i].name, name) == 0)
            return &combination->choices[i];
    return NULL;
}

/* ---- Merging ---- */

typedef struct Merger {
    Combination **combinations;
    uint32_t count;
    bool (*are_alike)(const void *context, uint32_t first, uint32_t second);
    const void *context;
} Merger;

/* Whether their first `count` choices are the same, except that the one at `depth` may go either way. */
static bool agree(const Combination *first, const Combination *second, uint32_t count, uint32_t depth)
{
    if (!first || !second || first->count < count || second->count < count)
        return false;
    for (uint32_t i = 0; i < count; i++)
        if (strcmp(first->choices[i].name, second->choices[i].name) != 0 ||
            (i != depth && first->choices[i].is_on != second->choices[i].is_on))
            return false;
    return true;
}

static bool has_twin(const Merger *merger, uint32_t index, uint32_t depth)
{
    const Combination *own = merger->combinations[index];
    for (uint32_t i = 0; i < merger->count; i++) {
        const Combination *other = merger->combinations[i];
        if (i != index && agree(own, other, own->count, depth) && other->count == own->count)
            return merger->are_alike(merger->context, index, i);
    }
    return false;
}

static void remove_choice(Arena *arena, Combination *combination, uint32_t depth)
{
    Choice *choices = arena_copy(arena, combination->choices, combination->count * sizeof *choices);
    specs_retract(arena, &combination->target, spell(arena, choices[depth]));
    combination->count--;
    memmove(choices + depth, choices + depth + 1, (combination->count - depth) * sizeof *choices);
    combination->choices = choices;
}

/* Only a whole subtree is merged, so that the first combination whose features a device has stays its own. */
static bool merge_at(Arena *arena, const Merger *merger, Combination leader, uint32_t depth)
{
    for (uint32_t i = 0; i < merger->count; i++)
        if (agree(&leader, merger->combinations[i], depth + 1, depth) && !has_twin(merger, i, depth))
            return false;
    for (uint32_t i = 0; i < merger->count; i++) {
        if (!agree(&leader, merger->combinations[i], depth + 1, depth))
            continue;
        if (merger->combinations[i]->choices[depth].is_on)
            remove_choice(arena, merger->combinations[i], depth);
        else
            merger->combinations[i] = NULL;
    }
    return true;
}

void choices_merge(Arena *arena, Combination **combinations, uint32_t count,
                   bool (*are_alike)(const void *context, uint32_t first, uint32_t second), const void *context)
{
    const Merger merger = { combinations, count, are_alike, context };
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t i = 0; i < count; i++)
            for (uint32_t depth = 0; combinations[i] && depth < combinations[i]->count; depth++)
                changed |= merge_at(arena, &merger, *combinations[i], depth);
    }
}
