/* Promises that no run can show to be kept: what the library and its kernels do not contain. */
#include "lib/kernel/source/embedded.h"
#include "tests/support/test.h"
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* OpenCL C 1.2 has atomics on integers alone, with which the list step links its entries, the
 * Ozaki scheme gathers its verdicts and the scaled stage its votes. The routines note a fault or a
 * zero with them, and count the work-groups that share a panel. */
TEST(no_kernel_that_sums_has_an_atomic_or_relaxed_arithmetic)
{
    static const char *const words[] = {"atomic_", "atom_",      "\"atom.", "\"red.", "cp.reduce",
                                        "native_", "half_recip", " mad(",   ".ftz"};
    static const char *const counters[] = {
        "list/chains.cl",     "step/list.cl",      "ozaki/certify.cl",
        "ozaki/settle.cl",    "stage/votes.cl",    "routine/inspect.cl",
        "routine/meeting.cl", "routine/pivots.cl", "routine/cholesky.cl"};
    int files = 0;
    for (const mm_embedded_file *file = mm_embedded_files; file->path; file++, files++) {
        /* Their one atomic counts arrivals. */
        if (strstr(file->path, "stage/join/arrive_"))
            continue;
        bool may_count = false;
        for (int i = 0; i < COUNT(counters); i++)
            may_count |= strcmp(file->path, counters[i]) == 0;
        for (int i = may_count; i < COUNT(words); i++)
            ck_assert_msg(!strstr(file->text, words[i]), "cl/%s has %s", file->path, words[i]);
    }
    ck_assert_int_gt(files, 0);
}

/* The log writes to stderr, and is tested by itself. */
TEST(the_library_calls_nothing_that_ends_a_process_or_prints_to_stdout)
{
    static const char *const banned[] = {"abort",         "exit",   "_exit",  "_Exit", "quick_exit",
                                         "__assert_fail", "raise",  "printf", "puts",  "putchar",
                                         "__printf_chk",  "perror", "stdout"};
    FILE *listing = popen("${NM:-nm} -u lib/.libs/libcore.a", "r"); /* NOLINT(cert-env33-c) */
    ck_assert_ptr_nonnull(listing);
    char word[256];
    bool calls_opencl = false;
    while (fscanf(listing, "%255s", word) == 1) {
        calls_opencl |= strcmp(word, "clBuildProgram") == 0;
        for (int i = 0; i < COUNT(banned); i++)
            ck_assert_str_ne(word, banned[i]);
    }
    ck_assert_int_eq(pclose(listing), 0);
    ck_assert(calls_opencl);
}
