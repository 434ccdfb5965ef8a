/* Lists the devices of each API that kiln was built with. */
#include "config.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/compute/queue.h"

static const ComputeApi *const apis[] = {
#ifdef HAVE_OPENCL
    &opencl_api,
#endif
#ifdef HAVE_VULKAN
    &vulkan_api,
#endif
    NULL,
};

struct KilnDevices {
    Device *items;
    size_t count;
    void *drivers[sizeof apis / sizeof *apis];
    /* While they are listed: */
    const char *choice;
    unsigned seen; /* of the present API */
};

/* The API of "opencl" or "opencl:1"; NULL for a choice by name. */
static const ComputeApi *named_api(const char *choice)
{
    for (const ComputeApi *const *api = apis; choice && *api; api++)
        if (strcspn(choice, ":") == strlen((*api)->name) && strncmp(choice, (*api)->name, strlen((*api)->name)) == 0)
            return *api;
    return NULL;
}

static bool contains_in_any_case(const char *text, const char *part)
{
    do {
        size_t i = 0;
        while (part[i] && tolower((unsigned char)text[i]) == tolower((unsigned char)part[i]))
            i++;
        if (!part[i])
            return true;
    } while (*text++);
    return false;
}

static bool matches(const Device *device, const char *choice)
{
    if (!choice || strcmp(choice, device->api->name) == 0 || strcmp(choice, device->id) == 0)
        return true;
    return !named_api(choice) && contains_in_any_case(device->facts.name, choice);
}

static void release_device(const Device *device)
{
    kiln_profile_destroy((KilnProfile *)device->facts.profile);
    kiln_profile_destroy(device->reach);
}

KilnStatus devices_add(KilnDevices *devices, const Device *device, KilnError *error)
{
    Device named = *device;
    named.facts.name = kiln_profile_name(device->facts.profile);
    named.facts.api = kiln_profile_api(device->facts.profile);
    (void)snprintf(named.id, sizeof named.id, "%s:%u", device->api->name, devices->seen++);
    bool is_wanted = matches(&named, devices->choice);
    bool is_ready = is_wanted && !kiln_profile_with_translation(device->facts.profile, &named.reach, NULL);
    Device *items = is_ready ? realloc(devices->items, (devices->count + 1) * sizeof *items) : NULL;
    if (!items) {
        release_device(&named);
        return is_wanted ? ERROR_NO_MEMORY(error) : KILN_OK;
    }
    devices->items = items;
    items[devices->count++] = named;
    for (size_t i = 0; i < devices->count; i++) {
        items[i].facts.id = items[i].id;
        items[i].facts.driver = items[i].driver_version;
    }
    return KILN_OK;
}

KilnStatus kiln_devices_open(const char *choice, uint32_t flags, KilnDevices **devices, KilnError *error)
{
    if (!devices)
        return ERROR_NULL_ARGUMENT(error);
    KilnDevices *list = *devices = calloc(1, sizeof *list);
    if (!list)
        return ERROR_NO_MEMORY(error);
    list->choice = choice;
    KilnStatus status = KILN_OK;
    for (size_t i = 0; apis[i] && !status; i++) {
        list->seen = 0;
        /* Starting a driver is slow. */
        if (!named_api(choice) || named_api(choice) == apis[i])
            status = apis[i]->list(list, flags, &list->drivers[i], error);
    }
    if (!status && choice && !list->count)
        status = ERROR_SET(error, KILN_ERROR_NOT_FOUND, "no device matches '%s'; 'kiln devices' lists them", choice);
    if (status) {
        kiln_devices_close(list);
        *devices = NULL;
    }
    return status;
}

const KilnDevice *kiln_device(const KilnDevices *devices, size_t index)
{
    return devices && index < devices->count ? &devices->items[index].facts : NULL;
}

void kiln_devices_close(KilnDevices *devices)
{
    if (!devices)
        return;
    for (size_t i = 0; i < devices->count; i++)
        release_device(&devices->items[i]);
    for (size_t i = 0; apis[i]; i++)
        if (devices->drivers[i])
            apis[i]->unlist(devices->drivers[i]);
    free(devices->items);
    free(devices);
}
