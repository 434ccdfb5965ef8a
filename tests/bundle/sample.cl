/* Has a little of everything that a bundle describes. STEP makes variants that are similar but not the same. */
#ifndef STEP
#define STEP 1
#endif

typedef struct {
    float gain;
    int offset;
} Settings;

constant float weights[4] = { 0.125f, -0.3f, 1e9f, 3.0f };

kernel __attribute__((reqd_work_group_size(4, 1, 1))) void smooth(global float *restrict out, constant float *in,
                                                                   local float *scratch, Settings settings)
{
    size_t i = get_local_id(0);
    scratch[i] = in[get_global_id(0)] * settings.gain;
    barrier(CLK_LOCAL_MEM_FENCE);
    float sum = 0;
    for (int j = 0; j < 4; j += STEP)
        sum += scratch[j] * weights[(i + j + settings.offset) & 3];
    out[get_global_id(0)] = sum;
}

/* Says which variant ran. */
kernel void which(global int *out)
{
#ifdef cl_khr_fp16
    out[0] = 100 * STEP + 16;
#else
    out[0] = 100 * STEP;
#endif
}
