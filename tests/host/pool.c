#include "lib/host/pool.h"
#include "tests/support/test.h"
#include <fenv.h>
#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

enum { PIECES = 40, JOBS = 2000 };

static void count_piece(const void *job, int64_t piece)
{
    ((atomic_int *)job)[piece]++;
}

static void *share_jobs(void *faults)
{
    atomic_int counts[PIECES] = {0};
    for (int job = 1; job <= JOBS; job++) {
        mm_pool_share(count_piece, counts, PIECES);
        for (int piece = 0; piece < PIECES; piece++)
            *(int *)faults += counts[piece] != job;
    }
    return NULL;
}

TEST(each_piece_is_done_once_before_the_return_and_again_after_a_restart)
{
    for (int life = 0; life < 3; life++) {
        int faults[2] = {0};
        pthread_t other;
        mm_pool_retain();
        ck_assert_int_eq(pthread_create(&other, NULL, share_jobs, &faults[0]), 0);
        share_jobs(&faults[1]);
        mm_pool_release();
        pthread_join(other, NULL);
        ck_assert_int_eq(faults[0] + faults[1], 0);
    }
}

/* The pause lets every thread have a piece. */
static void note_rounding(const void *job, int64_t piece)
{
    ((int *)job)[piece] = fegetround();
    usleep(1000);
}

TEST(a_piece_is_rounded_as_its_caller_rounds_whoever_started_the_threads)
{
    int earlier[PIECES], now[PIECES];
    mm_pool_retain();
    fesetround(FE_UPWARD);
    mm_pool_share(note_rounding, earlier, PIECES);
    fesetround(FE_TONEAREST);
    mm_pool_share(note_rounding, now, PIECES);
    mm_pool_release();
    for (int piece = 0; piece < PIECES; piece++)
        ck_assert(earlier[piece] == FE_UPWARD && now[piece] == FE_TONEAREST);
}
