/* What every file of the kernel library may use. */

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#define PASTE(a, b) a##b
#define JOIN(a, b) PASTE(a, b)
#define QUOTE(text) #text
#define TEXT(macro) QUOTE(macro)

/* Fragments stay in registers only if every call is inlined and every loop over them unrolled. */
#define INLINE static inline __attribute__((always_inline))
#define UNROLL _Pragma("unroll")
#define ROLLED _Pragma("unroll 1")

typedef long index_t;

#define CACHE_LINE (ON_CPU ? 64 : 128)
#define ALIGNED(bytes) __attribute__((aligned(bytes)))
#define CEIL_DIV(a, b) (((a) + (b)-1) / (b))
#define LESSER(a, b) ((a) < (b) ? (a) : (b))

/* The vector of `count` scalars, where `count` expands to one of 1, 2, 4, 8 and 16. */
#define VECTOR(scalar, count) JOIN(VECTOR_, count)(scalar)
#define VECTOR_1(scalar) scalar
#define VECTOR_2(scalar) JOIN(scalar, 2)
#define VECTOR_4(scalar) JOIN(scalar, 4)
#define VECTOR_8(scalar) JOIN(scalar, 8)
#define VECTOR_16(scalar) JOIN(scalar, 16)

/* A real format F has a type F_storage, F_decode to a C number, and F_encode from one. */
#define STORAGE(format) JOIN(format, _storage)
#define DECODE(format, stored) JOIN(format, _decode)(stored)
#define ENCODE(format, number) JOIN(format, _encode)(number)

#define f64_storage double
#define f64_decode(stored) (stored)
#define f64_encode(number) ((double)(number))

#define f32_storage float
#define f32_decode(stored) (stored)
#define f32_encode(number) ((float)(number))

#define f16_storage ushort

INLINE float f16_decode(ushort stored)
{
    return vload_half(0, (const half *)&stored);
}

INLINE ushort f16_encode(float number)
{
    ushort stored;
    vstore_half_rte(number, 0, (half *)&stored);
    return stored;
}

#define bf16_storage ushort

INLINE float bf16_decode(ushort stored)
{
    return as_float((uint)stored << 16);
}

INLINE ushort bf16_encode(float number)
{
    uint bits = as_uint(number);
    uint nearest_even = bits + 0x7FFF + (bits >> 16 & 1);
    uint quiet_nan = bits | 0x400000;
    return (number != number ? quiet_nan : nearest_even) >> 16;
}
