/* The main function of every test program that has none of its own. */
#include "tests/support/test.h"

int main(void)
{
    return run_tests(CK_NOFORK);
}
