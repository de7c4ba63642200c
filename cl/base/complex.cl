/* Arithmetic on complex elements, whose components stay interleaved. real.cl has the same names.
 *
 * A "vector" is an OpenCL vector of any even length that holds whole elements. */

#define COMPONENTS 2
#define ELEMENT(scalar) JOIN(scalar, 2)
#define COMPONENT(element, nth) ((nth) ? (element).y : (element).x)

#define INTERLEAVE(type, real, imaginary) \
    ({                                    \
        type both;                        \
        both.even = (real);               \
        both.odd = (imaginary);           \
        both;                             \
    })
#define CONJUGATE(type, vector) INTERLEAVE(type, (vector).even, -(vector).odd)
#define TIMES_I(type, vector) INTERLEAVE(type, -(vector).odd, (vector).even)

#define PLUS(one, other) ((one) + (other))
#define MULTIPLY_ADD(type, sum, vector, element) \
    (TIMES_I(type, vector) * (element).y + ((vector) * (element).x + (sum)))

/* A real factor must not turn one infinite component into two NaNs. */
#define TIMES(type, vector, element)           \
    ((element).y == 0 ? (vector) * (element).x \
                      : TIMES_I(type, vector) * (element).y + (vector) * (element).x)

#define IS_ZERO(element) ((element).x == 0 && (element).y == 0)
#define SUM_ONE ((sum_t)(1, 0))
