/* Whole-number helpers. Arguments are not negative. */
#ifndef MM_BASE_ARITHMETIC_H
#define MM_BASE_ARITHMETIC_H

#include <stdbool.h>
#include <stdint.h>

#define MM_COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

static inline int64_t mm_min(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t mm_max(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static inline int64_t mm_ceil_div(int64_t a, int64_t b)
{
    /* Choosing divides dozens of times a call, and many processors divide 64 bits slowly. */
    if (((uint64_t)a | (uint64_t)b) >> 31 == 0)
        return (uint32_t)(a + b - 1) / (uint32_t)b;
    return a / b + (a % b != 0);
}

static inline int64_t mm_round_up(int64_t a, int64_t multiple)
{
    return mm_ceil_div(a, multiple) * multiple;
}

static inline uint64_t mm_gcd(uint64_t a, uint64_t b)
{
    while (b != 0) {
        uint64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

static inline bool mm_is_power_of_two(int64_t a)
{
    return a > 0 && (a & (a - 1)) == 0;
}

#endif
