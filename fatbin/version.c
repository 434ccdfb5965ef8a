/* The library's version, and the names of its statuses. */
#include "config.h"

#include <kiln/kiln.h>

const char *kiln_version(void)
{
    return PACKAGE_VERSION;
}

const char *kiln_status_name(KilnStatus status)
{
#define NAME(status) [status] = #status
    static const char *const names[] = {
        NAME(KILN_OK),
        NAME(KILN_ERROR_ARGUMENT),
        NAME(KILN_ERROR_MEMORY),
        NAME(KILN_ERROR_IO),
        NAME(KILN_ERROR_NOT_BUNDLE),
        NAME(KILN_ERROR_DAMAGED),
        NAME(KILN_ERROR_UNSUPPORTED),
        NAME(KILN_ERROR_NO_MATCH),
        NAME(KILN_ERROR_NOT_FOUND),
        NAME(KILN_ERROR_DEVICE),
        NAME(KILN_ERROR_BUILD),
    };
#undef NAME
    return (size_t)status < sizeof names / sizeof names[0] ? names[status] : "an unknown status";
}
