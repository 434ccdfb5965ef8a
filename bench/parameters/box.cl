// A box filter: the parameter bounds a loop that is worth unrolling, and divides.
//! run box -DRADIUS=3 --global 1024,256 --local 64,4  int[262144]  int[263168]:random(1,0,255)
//! expect 0 source
kernel void box(global int *out, global const int *in)
{
    int at = get_global_id(1) * 1024 + get_global_id(0), sum = 0;
    for (int i = 0; i <= 2 * RADIUS; i++)
        sum += in[at + i];
    out[at] = sum / (2 * RADIUS + 1);
}
