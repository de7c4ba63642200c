/* e4m3 or e5m2 into f32, from sm_89 on. The instruction's own sums may be narrower than f32, so it
 * starts from zero each time. */

CLMM_INLINE void mma(execute_in_place)(mma(c) * c, const mma(a) * a, const mma(b) * b, uint lane,
                                       local uchar *scratch)
{
    float4 sums;
    asm CLMM_TOGETHER(
        "mma.sync.aligned.m16n8k32.row.col.f32" MMA(
            PTX_INPUTS) ".f32 "
                        "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%10, %10, %10, %10};"
        : "=f"(sums.x), "=f"(sums.y), "=f"(sums.z), "=f"(sums.w)
        : "r"(a->words[0]), "r"(a->words[1]), "r"(a->words[2]), "r"(a->words[3]), "r"(b->words[0]),
          "r"(b->words[1]), "f"(0.0f));
    c->at[0] += sums.x;
    c->at[1] += sums.y;
    c->at[2] += sums.z;
    c->at[3] += sums.w;
}
