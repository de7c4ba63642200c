/* f64, from sm_90 on. */

CLMM_INLINE void mma(execute_in_place)(mma(c) * c, const mma(a) * a, const mma(b) * b, uint lane,
                                       local uchar *scratch)
{
    asm CLMM_TOGETHER("mma.sync.aligned.m16n8k16.row.col.f64.f64.f64.f64 {%0, %1, %2, %3}, "
                      "{%4, %5, %6, %7, %8, %9, %10, %11}, {%12, %13, %14, %15}, {%0, %1, %2, %3};"
                      : "+d"(c->at[0]), "+d"(c->at[1]), "+d"(c->at[2]), "+d"(c->at[3])
                      : "d"(a->at[0]), "d"(a->at[1]), "d"(a->at[2]), "d"(a->at[3]), "d"(a->at[4]),
                        "d"(a->at[5]), "d"(a->at[6]), "d"(a->at[7]), "d"(b->at[0]), "d"(b->at[1]),
                        "d"(b->at[2]), "d"(b->at[3]));
}
