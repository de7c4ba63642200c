/* The definition of the product, as a naive loop in long double. */
#ifndef TESTS_SUPPORT_JUDGE_H
#define TESTS_SUPPORT_JUDGE_H

#include "tests/support/sample.h"

/* NULL if `s->out` is right, and otherwise a sentence on its first fault, valid until the next
 * call. Real numbers must be within the error bound, any other fill must give the correctly
 * rounded result, and every byte between and around the elements must be as it was. */
const char *sample_fault(const sample *s);

#define assert_sample(s)                     \
    do {                                     \
        const char *fault = sample_fault(s); \
        ck_assert_msg(!fault, "%s", fault);  \
    } while (0)

#endif
