// Sobel's edge detector, for each colour apart.
#include "pixels.h"

kernel void edges(global uchar4 *out, global const uchar4 *in, int width, int height)
{
    int x = get_global_id(0), y = get_global_id(1);
    int4 across = 0, down = 0;
    for (int dy = -1; dy <= 1; dy++) {
        for (int dx = -1; dx <= 1; dx++) {
            int4 pixel = pixel_at(in, width, height, x + dx, y + dy);
            across += dx * (dy ? 1 : 2) * pixel;
            down += dy * (dx ? 1 : 2) * pixel;
        }
    }
    out[y * width + x] = convert_uchar4_sat(abs(across) + abs(down));
}
