/* The CUDA runtime, as a memory for cuBLAS's operands. */
#ifndef TOOLS_PEERS_CUDA_H
#define TOOLS_PEERS_CUDA_H

#include "tools/measure/memory.h"

/* Loads the runtime from `file`. */
clmm_status cuda_load(const char *file);

/* Makes current the GPU that is the OpenCL device `id`. The memory's buffers are pointers. */
clmm_status cuda_open(memory **in, cl_device_id id);

#endif
