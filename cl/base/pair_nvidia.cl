/* From sm_80 on, one instruction rounds a run of two sums to f16 or bf16. */

INLINE ushort2 encode_pair(float2 sums)
{
    uint both;
    asm("cvt.rn." TEXT(OUTPUT_FORMAT) "x2.f32 %0, %1, %2;" : "=r"(both) : "f"(sums.y), "f"(sums.x));
    return as_ushort2(both);
}

#define ENCODE_PAIR encode_pair
