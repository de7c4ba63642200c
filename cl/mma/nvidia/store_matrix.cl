/* The reverse of load_matrix, from sm_90 on. */

#define CLMM_STORE_MATRIX(form, address, words, count)                                   \
    do {                                                                                 \
        if ((count) == 4)                                                                \
            asm volatile("stmatrix.sync.aligned.m8n8.x4" form " [%0], {%1, %2, %3, %4};" \
                         :                                                               \
                         : "r"(address), "r"(words[0]), "r"(words[1]), "r"(words[2]),    \
                           "r"(words[3])                                                 \
                         : "memory");                                                    \
        else if ((count) == 2)                                                           \
            asm volatile("stmatrix.sync.aligned.m8n8.x2" form " [%0], {%1, %2};"         \
                         :                                                               \
                         : "r"(address), "r"(words[0]), "r"(words[1])                    \
                         : "memory");                                                    \
        else                                                                             \
            asm volatile("stmatrix.sync.aligned.m8n8.x1" form " [%0], {%1};"             \
                         :                                                               \
                         : "r"(address), "r"(words[0])                                   \
                         : "memory");                                                    \
    } while (0)

CLMM_INLINE void mma(store_matrix)(local void *line, const uint *words, int count, bool transposed,
                                   uint lane, local uchar *scratch)
{
    uint address = (uint)(size_t)line;
    if (transposed)
        CLMM_STORE_MATRIX(".trans.shared.b16", address, words, count);
    else
        CLMM_STORE_MATRIX(".shared.b16", address, words, count);
}
