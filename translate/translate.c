/* Translates a module's kernels, and puts the text together. When a kernel is refused, the work starts again without
 * it, so that the text has nothing that only that kernel needs. */
#include <stdlib.h>
#include <string.h>

#include "target/features.h"
#include "translate/translator.h"
#include "util/error.h"

/* The budget is in bytes and steps. */
enum { MAX_ROUNDS = 4, BASE_BUDGET = 1 << 22, BUDGET_PER_WORD = 2048 };

typedef struct Job {
    const uint32_t *words;
    size_t word_count;
    SourceText *source;
    bool *is_omitted; /* for each word that starts an entry point */
    size_t omitted_size;
    size_t kept, refused; /* kernels, in this round */
} Job;

typedef struct Entry {
    Instruction inst;
    size_t index;
} Entry;

static void append(Translator *t, char **text, size_t *size, const char *more)
{
    size_t length = strlen(more);
    char *grown = realloc(*text, *size + length + 1);
    if (!grown)
        clc_out_of_memory(t);
    *text = grown;
    memcpy(*text + *size, more, length + 1);
    *size += length;
}

static void write_kernel(Translator *t, void *subject)
{
    const Entry *entry = subject;
    clc_kernel(t, entry->inst, entry->index);
}

static void omit(Translator *t, Job *job, Instruction entry_point)
{
    const char *line = clc_format(t, "the kernel '%s' %s", clc_string(t, entry_point, 3), t->problem);
    for (char *at = (char *)line; *at; at++)
        if ((unsigned char)*at < ' ')
            *at = '?';
    append(t, &job->source->omitted, &job->omitted_size, clc_format(t, "%s%s", job->omitted_size ? "\n" : "", line));
    job->is_omitted[entry_point.words - job->words] = true;
    job->refused++;
}

static ValueList *reversed(ValueList *list)
{
    ValueList *done = NULL;
    for (ValueList *next; list; list = next) {
        next = list->next;
        list->next = done;
        done = list;
    }
    return done;
}

static void write_kernels(Translator *t, Job *job)
{
    size_t index = 0;
    for (const ValueList *item = reversed(t->entry_points); item; item = item->next) {
        Entry entry = { item->value->definition, index++ };
        if (job->is_omitted[entry.inst.words - job->words])
            continue;
        if (clc_attempt(t, write_kernel, &entry))
            job->kept++;
        else
            omit(t, job, entry.inst);
    }
}

static void write_exports(Translator *t)
{
    for (const ValueList *item = reversed(t->exports); item; item = item->next) {
        Value *value = item->value;
        t->function = CLC_NEW(t, Function, 1);
        if (value->function && !value->function->is_kernel)
            clc_export(t, value->function);
        else if (value->definition.op == SpvOpVariable)
            clc_variable(t, value);
    }
}

static const char *preamble(Translator *t)
{
    static const Feature *const extensions[] = {
        FEATURE(cl_khr_int64_base_atomics),  FEATURE(cl_khr_int64_extended_atomics),
        FEATURE(cl_khr_3d_image_writes),     FEATURE(cl_khr_depth_images),
        FEATURE(cl_khr_gl_msaa_sharing),     FEATURE(cl_khr_mipmap_image),
        FEATURE(cl_khr_mipmap_image_writes), FEATURE(cl_khr_subgroups),
    };
    Lines text = { 0 };
    clc_print(t, &text, "/* Translated from SPIR-V by kiln. Build it as OpenCL C %s. */\n",
              t->wants_opencl_c_2 ? "2.0 or 3.0" : "1.2 or later");
    if (t->has_double)
        clc_print(t, &text, "#pragma OPENCL EXTENSION %s : enable\n", FEATURE(cl_khr_fp64)->name);
    if (t->has_half)
        clc_print(t, &text, "#pragma OPENCL EXTENSION %s : enable\n", FEATURE(cl_khr_fp16)->name);
    for (size_t i = 0; i < CLC_COUNT(extensions); i++)
        clc_print(t, &text, "#ifdef %s\n#pragma OPENCL EXTENSION %s : enable\n#endif\n", extensions[i]->name,
                  extensions[i]->name);
    if (t->forbids_contraction)
        clc_print(t, &text, "#pragma OPENCL FP_CONTRACT OFF\n");
    clc_print(t, &text, "\n");
    return text.data;
}

static void run_round(Translator *t, void *subject)
{
    Job *job = subject;
    clc_read(t, job->words, job->word_count);
    write_kernels(t, job);
    if (job->refused)
        return;
    if (clc_is_library(t))
        write_exports(t);
    const char *parts[] = { preamble(t), clc_text(&t->types), clc_text(&t->variables), clc_text(&t->functions),
                            clc_text(&t->wrappers) };
    for (size_t i = 0; i < CLC_COUNT(parts); i++)
        append(t, &job->source->text, &job->source->size, parts[i]);
    job->source->wants_opencl_c_2 = t->wants_opencl_c_2;
}

static KilnStatus run_rounds(Job *job, Translator *t, const KilnVariant *variant, KilnError *error)
{
    for (int round = 0; round < MAX_ROUNDS; round++) {
        *t = (Translator){ .variant = variant, .budget = BASE_BUDGET + (uint64_t)job->word_count * BUDGET_PER_WORD };
        job->kept = job->refused = 0;
        bool finished = clc_attempt(t, run_round, job);
        clc_release(t);
        if (!finished)
            return ERROR_SET(error, t->fatal ? t->fatal : KILN_ERROR_UNSUPPORTED,
                             "the module cannot be translated to OpenCL C: it %s", t->problem);
        if (!job->refused)
            return KILN_OK;
        if (!job->kept)
            break;
    }
    return ERROR_SET(error, KILN_ERROR_UNSUPPORTED, "the module cannot be translated to OpenCL C: %s",
                     job->source->omitted);
}

KilnStatus translate_module(const uint32_t *words, size_t word_count, const KilnVariant *variant, SourceText *source,
                            KilnError *error)
{
    *source = (SourceText){ 0 };
    Job job = { words, word_count, source, calloc(word_count + 1, sizeof(bool)) };
    Translator *t = malloc(sizeof *t);
    KilnStatus status = t && job.is_omitted ? run_rounds(&job, t, variant, error) : ERROR_NO_MEMORY(error);
    free(t);
    free(job.is_omitted);
    if (status)
        translate_release(source);
    return status;
}

void translate_release(SourceText *source)
{
    free(source->text);
    free(source->omitted);
    *source = (SourceText){ 0 };
}
