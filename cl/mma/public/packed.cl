/* e2m1, on the e4m3 instruction that plain(name) names: every e2m1 number is an e4m3 number. The
 * low halves of all bytes make one product, of the even k, and the high halves another. */

#ifndef CLMM_MMA_PACKED
#define CLMM_MMA_PACKED

/* Four at a time. Laid over e4m3, a normal number's exponent is 6 too small; 0.5 is 0x30. */
CLMM_INLINE uint clmm_e2m1_to_e4m3(uint codes)
{
    uint normal = (codes >> 1 | codes >> 2) & 0x01010101, nonzero = (normal | codes) & 0x01010101;
    return (codes & 0x08080808) << 4 | (((codes & normal * 7) << 2) + nonzero * 0x30);
}

#endif

CLMM_INLINE void mma(execute_in_place)(mma(c) * c, const mma(a) * a, const mma(b) * b, uint lane,
                                       local uchar *scratch)
{
    plain(c) sums;
    CLMM_UNROLL
    for (int nth = 0; nth < mma(c_per_lane); nth++)
        sums.at[nth] = c->at[nth];
    CLMM_UNROLL_NATIVE
    for (int shift = 0; shift < 8; shift += 4) {
        plain(a) wide_a;
        plain(b) wide_b;
        CLMM_UNROLL
        for (int i = 0; i < mma(a_per_lane) / 4; i++)
            wide_a.words[i] = clmm_e2m1_to_e4m3(a->words[i] >> shift);
        CLMM_UNROLL
        for (int i = 0; i < mma(b_per_lane) / 4; i++)
            wide_b.words[i] = clmm_e2m1_to_e4m3(b->words[i] >> shift);
        plain(execute_in_place)(&sums, &wide_a, &wide_b, lane, scratch);
    }
    CLMM_UNROLL
    for (int nth = 0; nth < mma(c_per_lane); nth++)
        c->at[nth] = sums.at[nth];
}
