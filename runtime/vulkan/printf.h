/* Turns the records that kernels leave in the printf buffer into text. */
#ifndef KILN_RUNTIME_VULKAN_PRINTF_H
#define KILN_RUNTIME_VULKAN_PRINTF_H

#include "runtime/vulkan/reflection.h"
#include "util/names.h"

/* buffer has reflection->printf_buffer_size bytes: the number of words that kernels asked for, and then the records.
 * A record is the id of its format, followed by its arguments. */
KilnStatus printf_decode(const Reflection *reflection, const uint8_t *buffer, KilnVulkanPrint *print, void *user,
                         KilnError *error);

#endif
