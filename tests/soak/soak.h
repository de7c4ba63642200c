/* The parts of the soak run. Each counts what fails in the tally, and says why. The calling process
 * never uses OpenCL, so that it may fork. */
#ifndef TESTS_SOAK_SOAK_H
#define TESTS_SOAK_SOAK_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int64_t seed, products, themes, programs;
    int64_t jobs, threads;
    int64_t theme, index; /* of the one product or case to run; otherwise -1 */
    int64_t seconds;      /* after which no further theme is begun; 0 for no limit */
    int64_t kills, side;
    bool forks; /* while the threads multiply */
} soak_options;

/* A worker that makes no progress for so many seconds has hung. */
enum { PATIENCE = 300 };

void soak_products(const soak_options *options);
void soak_cache(const soak_options *options);
void soak_huge(const soak_options *options);

/* Prints the sentence as a failure, and counts it. */
void soak_fail(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
