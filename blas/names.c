/* The names that imply the width of their integers, which both libraries can therefore have. */
#include "blas/entry.h"

/* OpenBLAS with 64-bit integers, as in NumPy 1's wheels: dgemm_64_ and cblas_dgemm64_. */
MM_GEMMS(, 64_, int64_t)

/* The wheels of SciPy, and of NumPy 2. */
MM_GEMMS(scipy_, , int32_t)
MM_GEMMS(scipy_, 64_, int64_t)
