/* Lists the devices of each API that kiln was built with. */
#include "config.h"

#include "runtime/compute/devices.h"

#include <string.h>

#include "runtime/compute/session.h"
#include "util/error.h"

static const DeviceApi *const apis[] = {
#ifdef HAVE_OPENCL
    &opencl_api,
#endif
#ifdef HAVE_VULKAN
    &vulkan_api,
#endif
    NULL,
};

/* The API of "opencl" or "opencl:1"; NULL for a choice by name. */
static const DeviceApi *named_api(const char *choice)
{
    for (const DeviceApi *const *api = apis; choice && *api; api++)
        if (strcspn(choice, ":") == strlen((*api)->name) && strncmp(choice, (*api)->name, strlen((*api)->name)) == 0)
            return *api;
    return NULL;
}

static bool matches(const Device *device, const char *choice)
{
    if (!choice || strcmp(choice, device->api->name) == 0 || strcmp(choice, device->id) == 0)
        return true;
    return !named_api(choice) && strcasestr(kiln_profile_name(device->profile), choice);
}

KilnStatus devices_find(Arena *arena, const char *choice, bool validate, Devices *devices, KilnError *error)
{
    uint32_t count_before = devices->count;
    for (const DeviceApi *const *api = apis; *api; api++) {
        /* Starting a driver is slow. */
        if (named_api(choice) && named_api(choice) != *api)
            continue;
        Devices found = { 0 };
        KilnStatus status = (*api)->list(arena, validate, &found, error);
        if (status)
            return status;
        VEC_EACH(i, &found) {
            found.items[i].api = *api;
            found.items[i].id = arena_printf(arena, "%s:%u", (*api)->name, i);
            if (matches(&found.items[i], choice))
                VEC_PUSH(arena, devices, found.items[i]);
        }
    }
    if (choice && devices->count == count_before)
        return ERROR_SET(error, KILN_ERROR_NOT_FOUND, "no device matches '%s'; 'kiln devices' lists them", choice);
    return KILN_OK;
}
