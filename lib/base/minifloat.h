/* The codes of floats that C has no type for: a sign, an exponent and a fraction. */
#ifndef MM_BASE_MINIFLOAT_H
#define MM_BASE_MINIFLOAT_H

typedef enum {
    MM_MINIFLOAT_IEEE,       /* the last exponent holds infinity and NaNs; overflow is infinite */
    MM_MINIFLOAT_SATURATING, /* the same codes, but finite values stay finite */
    MM_MINIFLOAT_NAN_ONLY,   /* the last code is NaN, and there is no infinity */
    MM_MINIFLOAT_FINITE      /* every code is a number */
} mm_minifloat_kind;

typedef struct {
    int exponent_bits, fraction_bits;
    mm_minifloat_kind kind;
} mm_minifloat;

double mm_minifloat_decode(const mm_minifloat *format, int code);
/* Rounds to nearest, ties to even. */
int mm_minifloat_encode(const mm_minifloat *format, double value);

/* A scale has eight exponent bits and nothing else. Its last code is NaN. */
double mm_scale_decode(int code);
/* The nearest scale to the magnitude; a tie goes to the greater. */
int mm_scale_encode(double value);

#endif
