/* The plain names in libclmm_blas64. */
#include "blas/entry.h"

MM_GEMMS(, , int64_t)
