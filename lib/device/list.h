/* The devices of all platforms. */
#ifndef MM_DEVICE_LIST_H
#define MM_DEVICE_LIST_H

#include "lib/device/device.h"
#include <clmm.h>

typedef struct {
    cl_device_id id;
    bool is_gpu; /* an accelerator is neither a GPU nor a CPU */
    mm_device device;
} mm_listed_device;

typedef struct {
    mm_listed_device *entries;
    cl_uint count;
} mm_device_list;

/* Gives at least one entry, or fails. After a success the caller frees `list->entries`. */
clmm_status mm_devices_list(mm_device_list *list);

#endif
