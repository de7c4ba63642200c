/* The OpenCL objects on which one row of `clmm latency` is timed, and the calls that it times.
 * Nothing releases a rig: each has a process of its own. */
#ifndef TOOLS_LATENCY_RIG_H
#define TOOLS_LATENCY_RIG_H

#include "tools/shapes/shape.h"

typedef struct {
    shape product;
    cl_device_id device;
    cl_context context;
    cl_command_queue queue;
    cl_mem a, b, c;
    clmm_handle handle;
    cl_kernel empty;
} latency_rig;

/* Makes the queue and the operands for a rig that has its product and device, without clmm. */
clmm_status latency_start_driver(latency_rig *r);

clmm_status latency_build_empty(latency_rig *r);

typedef clmm_status latency_action(const latency_rig *r);

latency_action latency_finish, latency_launch_empty, latency_multiply;

/* No call is the same as the one before, so the library chooses anew each time. */
latency_action latency_multiply_varying;

#endif
