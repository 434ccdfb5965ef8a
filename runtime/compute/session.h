/* Launching kernels, in the same way on either API. A session is one program on one device. */
#ifndef KILN_RUNTIME_COMPUTE_SESSION_H
#define KILN_RUNTIME_COMPUTE_SESSION_H

#include "runtime/compute/devices.h"
#include "runtime/compute/launch.h"

/* Each API's own session starts with this. */
typedef struct Session {
    const struct DeviceApi *api;
    const KilnVariant *variant;
} Session;

typedef struct DeviceApi {
    const char *name;
    /* Appends devices that have a profile and a handle. Having no driver is no error. */
    KilnStatus (*list)(Arena *arena, bool validate, Devices *devices, KilnError *error);
    /* Selects a variant and loads it, for one kernel unless that is NULL. Close the session whether or not that
     * succeeds. */
    KilnStatus (*open)(Arena *arena, const Device *device, const KilnBundle *bundle, const char *kernel,
                       Session **session, KilnError *error);
    /* Runs to completion, and fills in the results. printf goes to standard output. For session_launch alone. */
    KilnStatus (*launch)(Arena *arena, Session *session, Launch *launch, KilnError *error);
    void (*release_buffer)(Session *session, void *buffer);
    void (*close)(Session *session);
} DeviceApi;

extern const DeviceApi opencl_api;
extern const DeviceApi vulkan_api;

/* Launches on fresh copies of the data, but for buffers that are kept. The buffers outlive the call, so that a later
 * launch can take them over: release them, whether or not it succeeds, before the session is closed. */
KilnStatus session_launch(Arena *arena, Session *session, Launch *launch, KilnError *error);
void session_release_buffers(Session *session, Launch *launch);

/* Like open, but the driver compiles the texts. signatures is a variant with the same kernels. */
KilnStatus opencl_open_source(Arena *arena, const Device *device, const char **texts, uint32_t count,
                              const char *options, const KilnVariant *signatures, Session **session, KilnError *error);

#endif
