/* Images and samplers as text: "image2d(4x2,rgba,float):VALUES" and "sampler(normalized,repeat,linear)". */
#ifndef KILN_DRIVER_DEVICE_IMAGES_H
#define KILN_DRIVER_DEVICE_IMAGES_H

#include "driver/device/launch_line.h"

KilnStatus images_parse(Arena *arena, const char *text, Argument *argument, KilnError *error);
KilnStatus images_parse_sampler(const char *text, Argument *argument, KilnError *error);

#endif
