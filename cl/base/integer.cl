/* Arithmetic on runs of integers, with the names of real.cl. It wraps modulo 2^32, which the
 * language promises only of unsigned numbers. */

#define COMPONENTS 1
#define ELEMENT(scalar) scalar
#define COMPONENT(element, nth) (element)
#define CONJUGATE(type, vector) (vector)
#define TIMES_I(type, vector) ((type)0)

#define UNSIGNED_RUN(run) JOIN(as_, VECTOR(uint, RUN_REALS))(run)
#define WRAPPED_RUN(run) JOIN(as_, VECTOR(STORAGE(ACC_FORMAT), RUN_REALS))(run)

#define PLUS(one, other) WRAPPED_RUN(UNSIGNED_RUN(one) + UNSIGNED_RUN(other))
#define TIMES(type, vector, element) WRAPPED_RUN(UNSIGNED_RUN(vector) * (uint)(element))
#define MULTIPLY_ADD(type, sum, vector, element) PLUS(TIMES(type, vector, element), sum)
#define IS_ZERO(element) ((element) == 0)
#define SUM_ONE ((sum_t)1)
