/* i8 into i32, from sm_75 on. */

CLMM_INLINE void mma(execute_in_place)(mma(c) * c, const mma(a) * a, const mma(b) * b, uint lane,
                                       local uchar *scratch)
{
    asm CLMM_TOGETHER(
        "mma.sync.aligned.m8n8k16.row.col.s32.s8.s8.s32 {%0, %1}, {%2}, {%3}, {%0, %1};"
        : "+r"(c->at[0]), "+r"(c->at[1])
        : "r"(a->words[0]), "r"(b->words[0]));
}
