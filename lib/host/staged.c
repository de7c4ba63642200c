/* Products on copies in the device's memory. */
#include "lib/api/handle.h"
#include "lib/base/error.h"
#include "lib/host/events.h"
#include "lib/host/routes.h"

clmm_status mm_route_staged(clmm_handle handle, const mm_host_call *call)
{
    (void)handle;
    mm_call_rescue(call);
    return mm_fail(CLMM_UNSUPPORTED, "the device cannot work on these host arrays in place");
}
