/* The instructions that fours.cl is made of, in plain arithmetic, to go with an emulated matrix
 * instruction. A pair is two f16 in a word. */

/* Each of the low four digits of `picks` names one of the eight bytes. */
INLINE uint pick_bytes(uint low, uint high, uint picks)
{
    uint picked = 0;
    UNROLL
    for (int i = 0; i < 4; i++)
        picked |= (uint)(upsample(high, low) >> (picks >> 4 * i & 7) * 8 & 0xFF) << 8 * i;
    return picked;
}

INLINE float2 pair_to_floats(uint pair)
{
    return (float2)(DECODE(f16, pair & 0xFFFF), DECODE(f16, pair >> 16));
}

INLINE uint pair_from_floats(float2 numbers)
{
    return upsample(ENCODE(f16, numbers.y), ENCODE(f16, numbers.x));
}

INLINE uint pair_subtract(uint pair, uint other)
{
    return pair_from_floats(pair_to_floats(pair) - pair_to_floats(other));
}

INLINE uint pair_multiply(uint pair, uint other)
{
    return pair_from_floats(pair_to_floats(pair) * pair_to_floats(other));
}
