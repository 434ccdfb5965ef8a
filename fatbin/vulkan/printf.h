/* Turns the records that kernels leave in the printf buffer into text. */
#ifndef KILN_FATBIN_VULKAN_PRINTF_H
#define KILN_FATBIN_VULKAN_PRINTF_H

#include "fatbin/names.h"
#include "fatbin/vulkan/reflection.h"

/* buffer has reflection->printf_buffer_size bytes: the number of words that kernels asked for, and then the records.
 * A record is the id of its format, followed by its arguments. */
KilnStatus printf_decode(const Reflection *reflection, const uint8_t *buffer, KilnVulkanPrint *print, void *user,
                         KilnError *error);

#endif
