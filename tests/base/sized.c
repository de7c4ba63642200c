#include "lib/base/sized.h"
#include "tests/support/opencl.h"
#include "tests/support/test.h"

typedef struct {
    size_t size;
    int64_t known, later;
} grown;

enum { KNOWN = offsetof(grown, later) };

TEST(a_size_that_cannot_be_right_is_refused)
{
    assert_fails(mm_check_sized("x", NULL, KNOWN), CLMM_BAD_ARGUMENT, "x is NULL");
    assert_fails(mm_check_sized("x", &(grown){0}, KNOWN), CLMM_BAD_ARGUMENT, "x->size is 0");
    assert_fails(mm_check_sized("x", &(grown){.size = KNOWN - 1}, KNOWN), CLMM_BAD_ARGUMENT,
                 "x->size");
    assert_fails(mm_check_sized("x", &(grown){.size = SIZE_MAX}, KNOWN), CLMM_BAD_ARGUMENT,
                 "x->size");
}

TEST(a_later_member_must_be_zero)
{
    assert_ok(mm_check_sized("x", &(grown){KNOWN, 1, 1}, KNOWN));
    assert_ok(mm_check_sized("x", &(grown){sizeof(grown), 1, 0}, KNOWN));
    assert_fails(mm_check_sized("x", &(grown){sizeof(grown), 1, INT64_MIN}, KNOWN),
                 CLMM_UNSUPPORTED, "this version");
}

TEST(a_member_that_the_caller_lacks_is_zero)
{
    grown copy;
    assert_ok(mm_read_sized(&copy, "x", &(grown){KNOWN, 1, 2}, KNOWN, sizeof copy));
    ck_assert(copy.size == sizeof copy && copy.known == 1 && copy.later == 0);
    assert_ok(mm_read_sized(&copy, "x", &(grown){sizeof copy, 1, 2}, KNOWN, sizeof copy));
    ck_assert_int_eq(copy.later, 2);
    assert_fails(mm_read_sized(&copy, "x", &(grown){sizeof(size_t), 1, 2}, KNOWN, sizeof copy),
                 CLMM_BAD_ARGUMENT, "x->size");
}
