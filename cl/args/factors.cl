/* Scales whose product need not be an f32. Two scales of 2^-80 and a sum of 2^40 have a normal
 * product, but so have scales of 2^120 and 2^-120 with that sum: no fixed order of multiplying
 * suits both. So a scale is factored as root * root * rest, where root is a power of two near its
 * cube root. Products of up to three scales' factors stay in range, and bring a sum to its result
 * in three steps of like size. Only the `rest` factors round, as the scales themselves would. */

typedef struct {
    run_t root, rest;
} factors_t;

#define AS_FLOATS JOIN(as_, VECTOR(float, RUN_REALS))

INLINE factors_t factors_of(run_t scales)
{
    /* Scales are floats, even beside sums in f64. A third of the exponent field is 42 near 1. */
    typedef VECTOR(uint, RUN_REALS) fields_t;
    fields_t bits =
        JOIN(as_, VECTOR(uint, RUN_REALS))(JOIN(convert_, VECTOR(float, RUN_REALS))(scales));
    fields_t third = (bits >> 23 & 255) * 171 >> 9;
    run_t root = AS_RUN(AS_FLOATS((127 + third - 42) << 23));
    run_t inverse_square = AS_RUN(AS_FLOATS((127 - 2 * (third - 42)) << 23));
    return (factors_t){root, scales * inverse_square};
}

INLINE factors_t factors_times(factors_t one, factors_t other)
{
    return (factors_t){one.root * other.root, one.rest * other.rest};
}
