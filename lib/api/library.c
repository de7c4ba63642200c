/* The public calls that need no handle. */
#include "lib/base/error.h"
#include "lib/base/fork.h"
#include "lib/device/list.h"
#include <stdlib.h>

int clmm_version(void)
{
    return CLMM_VERSION;
}

clmm_status clmm_list_devices(cl_uint capacity, cl_device_id *devices, cl_uint *count)
{
    if (!count)
        return mm_fail(CLMM_BAD_ARGUMENT, "count is NULL, but must point to where the count goes");
    *count = 0;
    if (capacity > 0 && !devices)
        return mm_fail(CLMM_BAD_ARGUMENT, "devices is NULL, but capacity is %u", capacity);

    mm_device_list list;
    MM_TRY(mm_check_process());
    MM_TRY(mm_devices_list(&list));
    for (cl_uint i = 0; i < list.count && i < capacity; i++)
        devices[i] = list.entries[i].id;
    *count = list.count;
    free(list.entries);
    return CLMM_SUCCESS;
}
