/* Reading a picture of uchar4 pixels in a kernel. */
#ifndef PIXELS_H
#define PIXELS_H

/* Beyond the border, the nearest pixel repeats. */
static inline int4 pixel_at(global const uchar4 *pixels, int width, int height, int x, int y)
{
    return convert_int4(pixels[clamp(y, 0, height - 1) * width + clamp(x, 0, width - 1)]);
}

#endif
