/* Asks the driver for a device's description. */
#ifndef MM_DEVICE_DESCRIBE_H
#define MM_DEVICE_DESCRIBE_H

#include "lib/device/device.h"
#include <clmm.h>

clmm_status mm_device_describe(mm_device *device, cl_device_id id);

#endif
