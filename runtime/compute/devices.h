/* This machine's OpenCL and Vulkan devices. They stay usable until the process ends. */
#ifndef KILN_RUNTIME_COMPUTE_DEVICES_H
#define KILN_RUNTIME_COMPUTE_DEVICES_H

#include <kiln/kiln.h>

#include "util/vec.h"

typedef struct Device {
    const char *id;             /* "opencl:0" */
    const KilnProfile *profile; /* with all that the device supports */
    const struct DeviceApi *api;
    void *handle; /* its API's own */
} Device;

typedef Vec(Device) Devices;

#define DEVICES_CHOICE_HELP "opencl or vulkan, an id such as vulkan:0, or part of a device's name"

/* Appends the devices that choice, as DEVICES_CHOICE_HELP describes it, matches; NULL matches all. A choice that
 * matches none is an error. With validate, a message from Vulkan's validation layers fails the call that caused it. */
KilnStatus devices_find(Arena *arena, const char *choice, bool validate, Devices *devices, KilnError *error);

#endif
