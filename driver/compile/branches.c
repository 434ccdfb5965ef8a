/* Explores the sources' conditionals as a decision tree. Each run of the preprocessor defines every macro that is still
 * open and reports those that it met; for each of them, another run takes the other side. A tree that grows too large
 * gives way to the sets of features that real devices have. */
#include "driver/compile/branches.h"

#include <string.h>

#include "driver/compile/families.h"
#include "driver/compile/frontend.h"
#include "driver/compile/prototypes.h"
#include "driver/compile/sharing.h"
#include "driver/compile/specs.h"
#include "driver/words.h"
#include "target/tables.h"

/* The leaves of a tree before and after merging, and the features whose every combination is built without one. */
enum { MOST_LEAVES = 32, MOST_BRANCHES = 16, MOST_CROSSED = 4, MOST_CROSSED_FOR_ARGUMENTS = 5 };
/* Each extension that the table of features lacks costs two runs of the preprocessor. */
enum { MOST_EXTENSIONS = 128 };

/* The exploration of one +auto target. */
typedef struct Search {
    Explorer *explorer;
    Arena *arena;
    Combination all;
    Words open; /* of the explorer's names, those that the target leaves to the device */
    Status status;
} Search;

/* ---- What may be varied ---- */

static const char *tested_macro(const Vocabulary *vocabulary, const char *name)
{
    const Feature *feature = feature_find(name);
    if (feature && feature->other_macro && vocabulary_tester_of(vocabulary, feature->other_macro))
        return feature->other_macro;
    return vocabulary_tester_of(vocabulary, name) ? name : NULL;
}

/* Returns whether the vocabulary has brought new ones. */
static bool update_names(Explorer *explorer)
{
    Arena *arena = explorer->arena;
    uint32_t known = explorer->macros.count;
    for (const Feature *feature = feature_table; feature < feature_table + FEATURE_COUNT; feature++) {
        const char *macro =
            frontend_depends_on(explorer->request, feature) ? tested_macro(explorer->vocabulary, feature->name) : NULL;
        if (!macro)
            continue;
        words_add_once(arena, &explorer->names, feature->name);
        words_add_once(arena, &explorer->macros, feature->name);
        words_add_once(arena, &explorer->macros, macro);
    }
    Words extensions = vocabulary_tested_extensions(explorer->vocabulary);
    VEC_EACH(i, &extensions) {
        if (feature_find(extensions.items[i]))
            continue;
        words_add_once(arena, &explorer->names, extensions.items[i]);
        words_add_once(arena, &explorer->macros, extensions.items[i]);
    }
    if (explorer->macros.count > known)
        explorer->first_probe = explorer->probes.count;
    return explorer->macros.count > known;
}

/* What +all leaves out may be added too, unless the spec removes it or something that it needs. */
static bool is_open(const Search *search, const char *name)
{
    const Target *all = &search->all.target;
    const Feature *feature = feature_find(name);
    if (feature && target_has_feature(all, feature))
        return all->grants[feature_row(feature)] == TARGET_ON_DEMAND;
    Combination with = search->all;
    if (strstr(all->spec, name) || !choices_add(search->arena, &with, (Choice){ name, true }))
        return false;
    for (size_t row = 0; row < FEATURE_COUNT; row++)
        if (with.target.grants[row] && !all->grants[row] && target_all_includes(all->api, &feature_table[row]))
            return false;
    return true;
}

/* The open features that the probe met, in that order. A source can silence the warnings that show them. */
static Words list_tested(const Search *search, const Probe *probe)
{
    const Vocabulary *vocabulary = search->explorer->vocabulary;
    if (vocabulary->incomplete || vocabulary_has(vocabulary, "diagnostic"))
        return search->open;
    Words tested = { 0 };
    VEC_EACH(i, &probe->tested) {
        VEC_EACH(j, &search->open) {
            const char *name = search->open.items[j];
            const Feature *feature = feature_find(name);
            if (strcmp(probe->tested.items[i], name) == 0 ||
                (feature && feature->other_macro && strcmp(probe->tested.items[i], feature->other_macro) == 0))
                words_add_once(search->arena, &tested, name);
        }
    }
    return tested;
}

/* ---- Probing ---- */

static bool see_same_macros(const Explorer *explorer, const Target *first, const Target *second)
{
    VEC_EACH(i, &explorer->names) {
        const Feature *feature = feature_find(explorer->names.items[i]);
        if (feature && target_has_feature(first, feature) != target_has_feature(second, feature))
            return false;
    }
    return sharing_have_same_settings(first, second) &&
           frontend_opencl_version(first) == frontend_opencl_version(second);
}

static Probe *find_or_add_probe(Explorer *explorer, const Target *target)
{
    for (uint32_t i = explorer->first_probe; i < explorer->probes.count; i++)
        if (see_same_macros(explorer, &explorer->probes.items[i]->target, target))
            return explorer->probes.items[i];
    Probe *probe = ARENA_NEW(explorer->arena, Probe);
    probe->target = *target;
    VEC_PUSH(explorer->arena, &explorer->probes, probe);
    return probe;
}

static void add_probes(const Search *search, Branch *branch)
{
    Explorer *explorer = search->explorer;
    Combination combination = branch->combination;
    VEC_EACH(i, &search->open) {
        const char *name = search->open.items[i];
        const Feature *feature = feature_find(name);
        if (!choices_find(&combination, name) && !(feature && target_has_feature(&combination.target, feature)))
            (void)choices_add(search->arena, &combination, (Choice){ name, true });
    }
    Target target = combination.target;
    branch->probe = find_or_add_probe(explorer, &target);
    if (vocabulary_has(explorer->vocabulary, "__OPENCL_VERSION__") && specs_fall_to_opencl_1(search->arena, &target))
        branch->older = find_or_add_probe(explorer, &target);
}

static void run_probe(void *context, size_t index)
{
    const Explorer *explorer = context;
    probe_run(explorer->probes.items[explorer->probes.count - 1 - index], explorer->request, &explorer->macros);
}

/* Gives each branch its probe. Returns false after a failure. */
static bool probe_branches(Search *search, Branches *branches)
{
    Explorer *explorer = search->explorer;
    uint32_t first = explorer->probes.count;
    VEC_EACH(i, branches)
        if (!branches->items[i].probe)
            add_probes(search, &branches->items[i]);
    if (explorer->probes.count > first)
        jobs_run(explorer->jobs, "finding branches", explorer->probes.count - first, run_probe, explorer);
    for (uint32_t i = first; !search->status && i < explorer->probes.count; i++) {
        const Probe *probe = explorer->probes.items[i];
        if (probe->failure)
            search->status = report_error(STATUS_BAD_INPUT, "%s", probe->failure);
        VEC_EACH(j, &probe->includes)
            vocabulary_add_file(explorer->vocabulary, probe->includes.items[j]);
    }
    return !search->status;
}

bool branches_fall_back_alike(const Branch *first, const Branch *second)
{
    return !first->older || !second->older || strcmp(first->older->code, second->older->code) == 0;
}

static bool are_alike(const Branch *first, const Branch *second)
{
    return strcmp(first->probe->code, second->probe->code) == 0 && branches_fall_back_alike(first, second);
}

static bool have_same_code(const void *context, uint32_t first, uint32_t second)
{
    const Branch *branches = context;
    return are_alike(&branches[first], &branches[second]);
}

static void merge(Arena *arena, Branches *branches)
{
    Combination **combinations = ARENA_ARRAY(arena, Combination *, branches->count);
    VEC_EACH(i, branches)
        combinations[i] = &branches->items[i].combination;
    choices_merge(arena, combinations, branches->count, have_same_code, branches->items);
    uint32_t kept = 0;
    VEC_EACH(i, branches)
        if (combinations[i])
            branches->items[kept++] = branches->items[i];
    branches->count = kept;
}

/* ---- The tree ---- */

/* Appends the branch with all that its probe met switched on, and then the other side of each of those choices. */
static void split(const Search *search, Branch branch, Branches *next)
{
    Words tested = list_tested(search, branch.probe);
    Words older = branch.older ? list_tested(search, branch.older) : (Words){ 0 };
    VEC_EACH(i, &older)
        words_add_once(search->arena, &tested, older.items[i]);
    Branches others = { 0 };
    VEC_EACH(i, &tested) {
        Combination on = branch.combination, off = branch.combination;
        if (choices_find(&on, tested.items[i]) || !choices_add(search->arena, &on, (Choice){ tested.items[i], true }) ||
            !choices_add(search->arena, &off, (Choice){ tested.items[i], false }))
            continue;
        branch.combination = on;
        VEC_PUSH(search->arena, &others, (Branch){ off });
    }
    VEC_PUSH(search->arena, next, branch);
    while (others.count)
        VEC_PUSH(search->arena, next, VEC_POP(&others));
}

/* Returns false if it has too many leaves. */
static bool grow_tree(Search *search, Branches *leaves)
{
    VEC_PUSH(search->arena, leaves, (Branch){ search->all });
    while (probe_branches(search, leaves)) {
        Branches next = { 0 };
        VEC_EACH(i, leaves)
            split(search, leaves->items[i], &next);
        if (next.count > MOST_LEAVES)
            return false;
        if (next.count == leaves->count) {
            merge(search->arena, leaves);
            return leaves->count <= MOST_BRANCHES;
        }
        *leaves = next;
    }
    return true;
}

/* ---- Families of devices ---- */

static void prefer(Arena *arena, Combination *combination, const char *name, bool is_on)
{
    if (!choices_find(combination, name) && !choices_add(arena, combination, (Choice){ name, is_on }))
        (void)choices_add(arena, combination, (Choice){ name, !is_on });
}

/* Every open feature on, or off, but for the one that is named. */
static Branch all_but(const Search *search, bool is_on, const char *name)
{
    Branch branch = { search->all };
    if (name)
        prefer(search->arena, &branch.combination, name, !is_on);
    VEC_EACH(i, &search->open)
        prefer(search->arena, &branch.combination, search->open.items[i], is_on);
    return branch;
}

/* Switches each feature alone, among all and among none. Those that then change a kernel's arguments must be varied in
 * every way, or some device would get another's arguments. Returns them, and lists in *others what changes only code.
 */
static Words sort_features(Search *search, Words *others)
{
    Branches trials = { 0 };
    for (uint32_t i = 0; i <= search->open.count; i++)
        for (int is_on = 0; is_on < 2; is_on++)
            VEC_PUSH(search->arena, &trials, all_but(search, is_on, i ? search->open.items[i - 1] : NULL));
    Words decisive = { 0 };
    if (!probe_branches(search, &trials))
        return decisive;
    VEC_EACH(i, &search->open) {
        bool changes_code = false, changes_arguments = false;
        for (uint32_t side = 0; side < 2; side++) {
            const Branch *before = &trials.items[side], *after = &trials.items[2 * i + 2 + side];
            if (are_alike(before, after))
                continue;
            changes_code = true;
            changes_arguments |=
                prototypes_differ(before->probe->code, after->probe->code) ||
                (before->older && after->older && prototypes_differ(before->older->code, after->older->code));
        }
        if (changes_code)
            VEC_PUSH(search->arena, changes_arguments ? &decisive : others, search->open.items[i]);
    }
    return decisive;
}

static Branches cross(const Search *search, const Words *names)
{
    Branches branches = { 0 };
    VEC_PUSH(search->arena, &branches, (Branch){ search->all });
    VEC_EACH(i, names) {
        Branches next = { 0 };
        for (uint32_t j = 0; j < 2 * branches.count; j++) {
            Branch branch = branches.items[j / 2];
            if (choices_add(search->arena, &branch.combination, (Choice){ names->items[i], j % 2 == 0 }))
                VEC_PUSH(search->arena, &next, branch);
        }
        branches = next;
    }
    return branches;
}

static bool is_listed(const void *name, const char *pattern)
{
    size_t length = strcspn(pattern, "*");
    return strncmp(name, pattern, pattern[length] ? length : length + 1) == 0;
}

static uint32_t count_on(const Combination *combination)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < combination->count; i++)
        count += combination->choices[i].is_on;
    return count;
}

/* Keeps the branches from `first` on distinct, and those with more features first. */
static void add_set(const Search *search, Branch branch, const Words *names, const char *features, Branches *branches,
                    uint32_t first)
{
    VEC_EACH(i, names)
        prefer(search->arena, &branch.combination, names->items[i],
               vocabulary_any_pattern(features, is_listed, names->items[i]));
    for (uint32_t i = first; i < branches->count; i++)
        if (strcmp(branches->items[i].combination.target.spec, branch.combination.target.spec) == 0)
            return;
    VEC_PUSH(search->arena, branches, branch);
    uint32_t at = branches->count - 1;
    for (; at > first && count_on(&branches->items[at - 1].combination) < count_on(&branch.combination); at--)
        branches->items[at] = branches->items[at - 1];
    branches->items[at] = branch;
}

/* Keeps devices that have the feature from the branch. */
static void bar(Arena *arena, Branch *branch, const char *name)
{
    const char *setting = arena_printf(arena, ",unless=%s", name);
    specs_retract(arena, &branch->combination.target, setting);
    (void)specs_extend(arena, &branch->combination.target, setting);
}

static Branches take_families(Search *search)
{
    Words others = { 0 }, rest = { 0 }, exact = { 0 }, crossed = sort_features(search, &others);
    Branches branches = { 0 };
    if (crossed.count > MOST_CROSSED_FOR_ARGUMENTS) {
        exact = crossed;
        crossed = (Words){ 0 };
        VEC_EACH(i, &exact)
            VEC_PUSH(search->arena, &others, exact.items[i]);
    }
    bool are_few = crossed.count + others.count <= MOST_CROSSED;
    VEC_EACH(i, &others) {
        const Feature *feature = feature_find(others.items[i]);
        bool is_type = feature && feature->float_bits && crossed.count < MOST_CROSSED;
        VEC_PUSH(search->arena, are_few || is_type ? &crossed : &rest, others.items[i]);
    }
    search->explorer->took_families |= rest.count > 0;
    Branches groups = cross(search, &crossed);
    VEC_EACH(i, &groups) {
        uint32_t first = branches.count, share = MOST_LEAVES / groups.count;
        add_set(search, groups.items[i], &rest, "", &branches, first);
        for (const Family *family = families; family->features && branches.count - first < share; family++)
            if (family->api == search->all.target.api)
                add_set(search, groups.items[i], &rest, family->features, &branches, first);
        if (branches.count - first < share)
            add_set(search, groups.items[i], &rest, "*", &branches, first);
    }
    if (probe_branches(search, &branches))
        merge(search->arena, &branches);
    /* What decides arguments and is not varied in every way must be matched exactly. */
    VEC_EACH(i, &branches) {
        VEC_EACH(j, &exact) {
            const Choice *choice = choices_find(&branches.items[i].combination, exact.items[j]);
            if (choice && !choice->is_on)
                bar(search->arena, &branches.items[i], choice->name);
        }
    }
    return branches;
}

/* ---- The whole ---- */

/* Whether one device could have the features of both. */
static bool differ_only_in_extensions(const Combination *first, const Combination *second)
{
    for (uint32_t i = 0; i < first->count; i++) {
        const Choice *other = choices_find(second, first->choices[i].name);
        if (other && other->is_on != first->choices[i].is_on && feature_find(other->name))
            return false;
    }
    return true;
}

/* A vendor's branch may prove impossible to build. Its devices then get another, but not one with other arguments. */
static void bar_vendors(Arena *arena, const Branch *vendor, Branch *other)
{
    const Combination *own = &vendor->combination;
    for (uint32_t i = 0; i < own->count; i++) {
        const Choice *choice = choices_find(&other->combination, own->choices[i].name);
        if (!own->choices[i].is_on || !choice || choice->is_on)
            continue;
        if (!feature_find(choice->name) && differ_only_in_extensions(own, &other->combination) &&
            prototypes_differ(vendor->probe->code, other->probe->code))
            bar(arena, other, choice->name);
        return;
    }
}

/* Vulkan has Intel's builtins only for a target that names them. */
static void add_used_emulations(const Search *search, Combination *combination)
{
    static const struct {
        const char *builtins;
        const Feature *feature;
    } rows[] = {
        { "intel_sub_group_*", FEATURE(cl_intel_subgroups) },
        { "intel_sub_group_block_read_uc* intel_sub_group_block_write_uc*", FEATURE(cl_intel_subgroups_char) },
        { "intel_sub_group_block_read_us* intel_sub_group_block_write_us*", FEATURE(cl_intel_subgroups_short) },
        { "intel_sub_group_block_read_ul* intel_sub_group_block_write_ul*", FEATURE(cl_intel_subgroups_long) },
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const char *name = rows[i].feature->name;
        Combination with = *combination;
        if (!target_has_feature(&with.target, rows[i].feature) &&
            vocabulary_has(search->explorer->vocabulary, rows[i].builtins) && is_open(search, name) &&
            choices_add(search->arena, &with, (Choice){ name, true }))
            combination->target = with.target;
    }
}

static Branches explore(Search *search)
{
    const Explorer *explorer = search->explorer;
    search->open.count = 0;
    Branches branches = { 0 };
    uint32_t extensions = 0;
    VEC_EACH(i, &explorer->names) {
        const char *name = explorer->names.items[i];
        if (!is_open(search, name))
            continue;
        VEC_PUSH(search->arena, &search->open, name);
        if (!feature_find(name) && ++extensions > MOST_EXTENSIONS) {
            search->status = report_error(STATUS_BAD_INPUT,
                                          "+auto can vary %d extensions that kiln does not know, and %s too; "
                                          "name the targets, such as opencl3.0+all,extension=%s",
                                          MOST_EXTENSIONS, branches_reason(explorer, name), name);
            return branches;
        }
    }
    if (!search->open.count)
        VEC_PUSH(search->arena, &branches, (Branch){ search->all });
    else if (!grow_tree(search, &branches))
        branches = take_families(search);
    return branches;
}

Status branches_find(Explorer *explorer, const Target *automatic, Branches *branches)
{
    Search search = { explorer, explorer->arena, { specs_without_auto(explorer->arena, automatic) } };
    (void)update_names(explorer);
    do
        *branches = explore(&search);
    while (!search.status && update_names(explorer));
    for (uint32_t i = 0; !search.status && i < branches->count; i++) {
        for (uint32_t j = i + 1; branches->items[i].combination.target.extension_given && j < branches->count; j++)
            bar_vendors(search.arena, &branches->items[i], &branches->items[j]);
        if (automatic->api == TARGET_VULKAN)
            add_used_emulations(&search, &branches->items[i].combination);
    }
    return search.status;
}

const char *branches_reason(const Explorer *explorer, const char *name)
{
    const char *macro = tested_macro(explorer->vocabulary, name);
    return arena_printf(explorer->arena, "%s tests %s", vocabulary_tester_of(explorer->vocabulary, macro), macro);
}

void branches_release(Explorer *explorer)
{
    VEC_EACH(i, &explorer->probes)
        arena_release(&explorer->probes.items[i]->arena);
}
