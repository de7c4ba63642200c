/* Arithmetic on real elements. complex.cl and integer.cl have the same names.
 *
 * A "vector" is an OpenCL vector of any length, or a scalar, that holds whole elements. */

#define COMPONENTS 1
#define ELEMENT(scalar) scalar
#define COMPONENT(element, nth) (element)
#define CONJUGATE(type, vector) (vector)
#define TIMES_I(type, vector) ((type)0) /* the real part of that */
#define PLUS(one, other) ((one) + (other))
#define TIMES(type, vector, element) ((vector) * (element))
#define MULTIPLY_ADD(type, sum, vector, element) ((vector) * (element) + (sum))
#define IS_ZERO(element) ((element) == 0)
#define SUM_ONE ((sum_t)1)
