/* The plain names in libclmm_blas. */
#include "blas/entry.h"

MM_GEMMS(, , int32_t)
