/* f16 into f32, from sm_75 on. */

CLMM_INLINE void mma(execute_in_place)(mma(c) * c, const mma(a) * a, const mma(b) * b, uint lane,
                                       local uchar *scratch)
{
    asm CLMM_TOGETHER("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 "
                      "{%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
                      : "+f"(c->at[0]), "+f"(c->at[1]), "+f"(c->at[2]), "+f"(c->at[3])
                      : "r"(a->words[0]), "r"(a->words[1]), "r"(b->words[0]));
}
