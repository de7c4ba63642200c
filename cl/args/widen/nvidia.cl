/* The instructions that fours.cl is made of. emulated.cl says what they do. */

INLINE uint pick_bytes(uint low, uint high, uint picks)
{
    uint picked;
    asm("prmt.b32 %0, %1, %2, %3;" : "=r"(picked) : "r"(low), "r"(high), "r"(picks));
    return picked;
}

INLINE uint pair_subtract(uint pair, uint other)
{
    asm("sub.rn.f16x2 %0, %0, %1;" : "+r"(pair) : "r"(other));
    return pair;
}

INLINE uint pair_multiply(uint pair, uint other)
{
    asm("mul.rn.f16x2 %0, %0, %1;" : "+r"(pair) : "r"(other));
    return pair;
}

INLINE float2 pair_to_floats(uint pair)
{
    float first, second;
    asm("{\n"
        ".reg .b16 first, second;\n"
        "mov.b32 {first, second}, %2;\n"
        "cvt.f32.f16 %0, first;\n"
        "cvt.f32.f16 %1, second;\n"
        "}"
        : "=f"(first), "=f"(second)
        : "r"(pair));
    return (float2)(first, second);
}

#if CONVERTS_E4M3

/* From sm_89 on. */
INLINE uint pair_from_e4m3(ushort codes)
{
    uint pair;
    asm("cvt.rn.f16x2.e4m3x2 %0, %1;" : "=r"(pair) : "h"(codes));
    return pair;
}

#endif
