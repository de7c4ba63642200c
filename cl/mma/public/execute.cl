/* d = a b + c, where d may be c. */
CLMM_INLINE void mma(execute)(mma(c) * d, const mma(a) * a, const mma(b) * b, const mma(c) * c,
                              uint lane, local uchar *scratch)
{
    mma(c) sums = *c;
    mma(execute_in_place)(&sums, a, b, lane, scratch);
    *d = sums;
}
