/* The moduli of the Ozaki scheme, and what follows from them. */
#ifndef MM_KERNEL_MODULI_H
#define MM_KERNEL_MODULI_H

#include "lib/kernel/params.h"

/* 2 for a complex type, and otherwise 1. A modulus takes so many products. */
static inline int mm_type_parts(mm_type type)
{
    return 1 + mm_type_is_complex(type);
}

/* How many moduli f32, f64, c64 or c128 takes at level 0. Each further level takes one more. */
int mm_usual_moduli(mm_type type);

/* At level 0, doubles are a little less accurate than a native sum, and several times less where
 * its terms cancel, because a native sum's errors shrink with its partial sums. A short k is
 * typical of the updates of a caller's own factorization, and its products are the lesser part of
 * the time.
 */
static inline int mm_least_level(mm_type type, int64_t k, bool cancels)
{
    return mm_type_real(type) == MM_F64 && (k < 512 || cancels);
}

/* They are coprime and fall. Those for two parts have a square root of -1. */
int mm_modulus(int parts, int nth);
int mm_root_of_minus_one(int modulus);

/* The number from 0 to modulus - 1 that gives 1 when it is multiplied by `factor`. */
int mm_inverse(int factor, int modulus);

format_t mm_ozaki_format(mm_type type);

#endif
