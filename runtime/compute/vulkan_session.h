/* What the files that launch kernels through Vulkan share. */
#ifndef KILN_RUNTIME_COMPUTE_VULKAN_SESSION_H
#define KILN_RUNTIME_COMPUTE_VULKAN_SESSION_H

#include "runtime/compute/session.h"
#include "runtime/vulkan/memory.h"

typedef struct VulkanSession {
    Session base;
    KilnError *complaints; /* of the validation layers, not yet reported */
    KilnVulkanDevice device;
    VkQueue queue;
    VkCommandPool pool;
    VkCommandBuffer commands;
    KilnVulkanProgram *program;
} VulkanSession;

/* Gives status, unless the validation layers have complained. */
KilnStatus vulkan_report_complaints(const VulkanSession *session, KilnStatus status, KilnError *error);

KilnStatus vulkan_launch(Arena *arena, Session *base, Launch *launch, KilnError *error);
void vulkan_release_buffer(Session *base, void *buffer);

#endif
