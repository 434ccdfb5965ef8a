/* Launches typed.cl through the header that kiln writes. It is both C and C++. The test defines the macros to make
 * mistakes. */
#include <kiln/compute.h>
#include <stdio.h>
#include <string.h>

#include "typed_kfb.h"

#ifndef OUT
#define OUT out
#endif
#ifndef SETTINGS
#define SETTINGS settings
#endif
#ifndef LOCAL
#define LOCAL 4
#endif

int main(void)
{
    KilnBundle *bundle;
    KilnQueue *queue;
    KilnError error;
    if (kiln_bundle_open_memory(typed_kfb, typed_kfb_size, &bundle, &error) ||
        kiln_queue_open(&bundle, 1, NULL, &queue, &error))
        return puts(error.message), 1;
    typed_Settings settings;
    memset(&settings, 0, sizeof settings);
    settings.class_ = 1;
    settings.v.s[2] = 2;
    settings.grid[1][2].c[2] = 3;
    settings.u.i = 4;
    settings.mode = 5;
    settings.r = 6;
    settings.packed.b = 7;
    settings.wide = (int64_t)8 << 32;
    settings.far_off = 9;
    const typed_Cell cells[] = { { 0, { { 0, 0 } } }, { 0, { { 0, 10 } } } };
    const kiln_int4 vector = { { 0, 0, 0, 10 } };
    int32_t values[11];
    KilnBuffer *out = kiln_buffer_create(queue, sizeof values, NULL),
               *in = kiln_buffer_create(queue, sizeof cells, cells);
    nothing_launch(queue, kiln_range(1));
    gather_launch(queue, kiln_range(1), OUT, SETTINGS, in, vector, 1, LOCAL);
    kiln_read(queue, out, 0, sizeof values, values);
    if (kiln_wait(queue, &error))
        return puts(error.message), 1;
    for (int i = 0; i < 11; i++)
        printf("%d ", values[i]);
    kiln_queue_close(queue);
    kiln_bundle_close(bundle);
    return 0;
}
