/* Bundles that are named on the command line. */
#include "driver/bundle_file.h"

#include "driver/report.h"

KilnBundle *bundle_file_parse(const char *path, Bytes content)
{
    KilnBundle *bundle;
    KilnError error;
    if (kiln_bundle_open_memory(content.data, content.size, &bundle, &error) != KILN_OK)
        report_error_at(STATUS_BAD_INPUT, path, "%s", error.message);
    return bundle;
}

KilnBundle *bundle_file_open(Arena *arena, const char *path)
{
    Bytes content;
    return file_read(arena, path, &content) ? bundle_file_parse(path, content) : NULL;
}

void *bundle_file_inflate(Arena *arena, const char *path, const KilnVariant *variant)
{
    void *code;
    KilnError error;
    if (kiln_variant_inflate(variant, &code, &error) != KILN_OK) {
        report_error_at(STATUS_BAD_INPUT, path, "%s", error.message);
        return NULL;
    }
    void *copy = arena_copy(arena, code, variant->code_size + 1);
    kiln_code_free(code);
    return copy;
}
