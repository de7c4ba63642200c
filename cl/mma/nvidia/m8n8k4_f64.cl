/* f64, from sm_80 on. */

CLMM_INLINE void mma(execute_in_place)(mma(c) * c, const mma(a) * a, const mma(b) * b, uint lane,
                                       local uchar *scratch)
{
    asm CLMM_TOGETHER(
        "mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%2}, {%3}, {%0, %1};"
        : "+d"(c->at[0]), "+d"(c->at[1])
        : "d"(a->at[0]), "d"(b->at[0]));
}
