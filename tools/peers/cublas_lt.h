/* cuBLASLt, the part of cuBLAS that multiplies 8-bit types. */
#ifndef TOOLS_PEERS_CUBLAS_LT_H
#define TOOLS_PEERS_CUBLAS_LT_H

#include "tools/measure/contender.h"

/* Completes a contender, loading `file` at the first call. It replaces the contender before it. */
clmm_status cublas_lt_enter(contender *self, const char *file, const memory *on_gpu);

#endif
