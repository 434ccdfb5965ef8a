/* Keeps subnormal doubles, as OpenCL demands, on a device that can. A module that asked for it itself would not load on
 * the others. */
#ifndef KILN_RUNTIME_VULKAN_DENORMALS_H
#define KILN_RUNTIME_VULKAN_DENORMALS_H

#include <kiln/vulkan.h>

#include "util/names.h"

/* The sum of the widths that must all keep subnormals for doubles to, or 0 if the device cannot. */
uint32_t denormals_widths(const VkPhysicalDeviceFloatControlsProperties *controls);

/* Whether a module that reflection_read() accepted has doubles, and does not say what becomes of subnormals. */
bool denormals_are_open(const uint32_t *words, size_t count);

/* A copy of the module whose entry points have DenormPreserve at those widths; NULL if memory runs out. */
uint32_t *denormals_preserve(const uint32_t *words, size_t *count, uint32_t widths);

#endif
