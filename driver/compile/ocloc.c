/* What ocloc's options mean for the target and for the names of the outputs. The families, and which have doubles,
 * are as ocloc 22.43 gives them. */
#include "driver/compile/ocloc.h"

#include <string.h>
#include <strings.h>

#include "driver/compile/names.h"

enum { MOST_DEVICES = 11 };

typedef struct Family {
    const char *suffix;
    bool has_doubles;
    const char *devices[MOST_DEVICES + 1];
} Family;

static const Family families[] = {
    { "Gen8core", .has_doubles = true, .devices = { "bdw" } },
    { "Gen9core", .has_doubles = true, .devices = { "skl", "kbl", "cfl", "whl", "aml", "cml" } },
    { "Gen9lp", .has_doubles = true, .devices = { "apl", "bxt", "glk" } },
    { "Gen11lp", .devices = { "icllp", "lkf", "ehl", "jsl" } },
    { "Gen12LPlp", .devices = { "tgllp", "rkl", "adl-s", "adl-p", "adl-n", "dg1" } },
    { "XE_HP_COREcore", .has_doubles = true, .devices = { "xe_hp_sdv" } },
    { "XE_HPG_COREdg2",
      .devices = { "dg2", "dg2-g10", "dg2-g11", "dg2-g12", "acm-g10", "acm-g11", "acm-g12", "ats-m75", "ats-m150" } },
    { "XE_HPC_COREpvc", .has_doubles = true, .devices = { "pvc", "pvc-sdv" } },
};

static Family family_of(const Request *request)
{
    const char *device = request->ocloc.device;
    for (size_t i = 0; device && i < COUNT_OF(families); i++)
        for (const char *const *name = families[i].devices; *name; name++)
            if (strcasecmp(*name, device) == 0)
                return families[i];
    if (device && !request->no_warnings)
        report_warning("kiln does not know the device '%s', and takes it to have every feature", device);
    return (Family){ .suffix = device ? device : "", .has_doubles = true };
}

Status ocloc_settle(Arena *arena, Request *request, const char *extension)
{
    const OclocOptions *ocloc = &request->ocloc;
    bool is_bundle = request->emit == EMIT_BUNDLE || request->emit == EMIT_C;
    if (ocloc->device && is_bundle)
        return report_error(STATUS_BAD_USAGE,
                            "kiln makes no native code for '%s'. It makes SPIR-V, which the device's driver finishes: "
                            "add -spv_only for one module, or leave out -device for a bundle that runs on any device",
                            ocloc->device);
    if (ocloc->device && strpbrk(ocloc->device, ",:*/"))
        return report_error(STATUS_BAD_USAGE,
                            "a module is for one device; leave out -device and -spv_only for a bundle "
                            "that serves many");
    Family family = family_of(request);
    if (!is_bundle && !request->specs.count && !request->profiles.count)
        VEC_PUSH(arena, &request->specs, family.has_doubles ? "opencl3.0+all" : "opencl3.0+all-cl_khr_fp64");

    if (request->output && (ocloc->base_name || ocloc->folder))
        return report_error(STATUS_BAD_USAGE, "-o excludes -output and -out_dir");
    if (!request->output) {
        const char *base = ocloc->base_name;
        if (!base)
            base = names_with_extension(arena, names_file_part(request->inputs.items[0].path), "");
        if (!is_bundle && !ocloc->no_suffix)
            base = arena_printf(arena, "%s_%s", base, family.suffix);
        request->output = arena_printf(arena, "%s%s%s%s", ocloc->folder ? ocloc->folder : "",
                                       ocloc->folder && *ocloc->folder ? "/" : "", base, extension);
    }
    if (ocloc->cpp_file && request->emit != EMIT_C)
        request->c_output = names_with_extension(arena, request->output, ".cpp");
    return STATUS_DONE;
}
