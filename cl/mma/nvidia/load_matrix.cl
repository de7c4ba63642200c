/* Loads `count` (1, 2 or 4) blocks of 8 x 8 16-bit values, one word a block for each lane. Lanes
 * 8b to 8b + 7 name the lines of block b, and every lane names some line, aligned to 16 bytes.
 * Lane l gets values 2 (l % 4) and the next of line l / 4, or those of the transposed block. */

#define CLMM_LOAD_MATRIX(form, words, count, address)                                     \
    do {                                                                                  \
        if ((count) == 4)                                                                 \
            asm volatile("ldmatrix.sync.aligned.m8n8.x4" form " {%0, %1, %2, %3}, [%4];"  \
                         : "=r"(words[0]), "=r"(words[1]), "=r"(words[2]), "=r"(words[3]) \
                         : "r"(address)                                                   \
                         : "memory");                                                     \
        else if ((count) == 2)                                                            \
            asm volatile("ldmatrix.sync.aligned.m8n8.x2" form " {%0, %1}, [%2];"          \
                         : "=r"(words[0]), "=r"(words[1])                                 \
                         : "r"(address)                                                   \
                         : "memory");                                                     \
        else                                                                              \
            asm volatile("ldmatrix.sync.aligned.m8n8.x1" form " {%0}, [%1];"              \
                         : "=r"(words[0])                                                 \
                         : "r"(address)                                                   \
                         : "memory");                                                     \
    } while (0)

CLMM_INLINE void mma(load_matrix)(uint *words, int count, local const void *line, bool transposed,
                                  uint lane, local uchar *scratch)
{
    uint address = (uint)(size_t)line;
    if (transposed)
        CLMM_LOAD_MATRIX(".trans.shared.b16", words, count, address);
    else
        CLMM_LOAD_MATRIX(".shared.b16", words, count, address);
}
