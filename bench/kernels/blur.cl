// A 3 by 3 Gaussian filter on an image of bytes, clamped at the edges.
//! run blur --global 1024,512 --local 64,4  uchar[524288]  uchar[524288]:random(1)  int:1024  int:512
//! expect 0 source
kernel void blur(global uchar *out, global const uchar *in, int width, int height)
{
    int x = get_global_id(0), y = get_global_id(1), sum = 0;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++) {
            int weight = (dx == 0 ? 2 : 1) * (dy == 0 ? 2 : 1);
            sum += weight * in[clamp(y + dy, 0, height - 1) * width + clamp(x + dx, 0, width - 1)];
        }
    out[y * width + x] = (sum + 8) >> 4;
}
