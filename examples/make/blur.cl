// A Gaussian blur.
#include "formulas.h"
#include "pixels.h"

kernel void blur(global uchar4 *out, global const uchar4 *in, int width, int height)
{
    int x = get_global_id(0), y = get_global_id(1);
    int4 sum = BLUR_TOTAL / 2;
    for (int dy = -BLUR_RADIUS; dy <= BLUR_RADIUS; dy++)
        for (int dx = -BLUR_RADIUS; dx <= BLUR_RADIUS; dx++)
            sum += blur_weight(dx) * blur_weight(dy) * pixel_at(in, width, height, x + dx, y + dy);
    out[y * width + x] = convert_uchar4(sum / BLUR_TOTAL);
}
