/* The soak run: long and random use of the public interface, with every result checked. */
#include "tests/soak/crew.h"
#include "tests/soak/memory.h"
#include "tests/soak/tally.h"
#include "tools/check/workers.h"
#include "tools/options.h"

#include <locale.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char about[] =
    "usage: soak PART [OPTION...]\n\n"
    "Runs one part on the device that CLMM_DEVICE names:\n"
    "  products  random products on several threads, and memory that must stay flat\n"
    "  fork      the same, while the process forks again and again\n"
    "  locale    the same in the environment's locale, which must have a decimal comma\n"
    "  cache     processes that share one cache, and are killed at random moments\n"
    "  huge      operands of more than 2^31 elements\n\n"
    "A failure prints the options with which `soak products` or `soak huge` runs it alone.\n";

void soak_fail(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    flockfile(stdout);
    printf("FAILED: ");
    vprintf(format, values);
    putchar('\n');
    funlockfile(stdout);
    va_end(values);
    totals->failed++;
}

static void soak_forks(const soak_options *options)
{
    soak_options forking = *options;
    forking.forks = true;
    soak_products(&forking);
    printf("  %ld children of fork were refused\n", totals->forks);
}

static void soak_locale(const soak_options *options)
{
    if (setlocale(LC_ALL, "") && *localeconv()->decimal_point == ',')
        soak_products(options);
    else
        soak_fail("the locale has no decimal comma; set LC_ALL, and LOCPATH if need be");
}

typedef struct {
    const char *name;
    void (*run)(const soak_options *options);
    int64_t products, themes, programs, jobs;
} part;

static const part parts[] = {
    {"products", soak_products, 100000, 100, 4, 2},
    {"fork", soak_forks, 800, 2, 1, 1},
    {"locale", soak_locale, 800, 6, 1, 2},
    {"cache", soak_cache, 40, 2, 1, 16},
    {"huge", soak_huge, 1, 1, 1, 1},
    {0},
};

static bool read_options(soak_options *o, int argc, char **argv, int *exit_status)
{
    const option options[] = {
        {"seed", "N", mm_parse_count, &o->seed, "of all that is random", false},
        {"products", "N", mm_parse_size, &o->products, "in all", false},
        {"themes", "N", mm_parse_size, &o->themes, "each is a type and a set of choices", false},
        {"programs", "N", mm_parse_size, &o->programs, "that a theme may need, up to 32", false},
        {"seconds", "S", mm_parse_size, &o->seconds, "after which no theme is begun", false},
        {"jobs", "N", mm_parse_size, &o->jobs, "processes, up to 256", false},
        {"threads", "N", mm_parse_size, &o->threads, "in each process, up to 64", false},
        {"theme", "N", mm_parse_count, &o->theme, "only this one", false},
        {"index", "N", mm_parse_count, &o->index, "only this product of it, or this huge one",
         false},
        {"kills", "N", mm_parse_count, &o->kills, "of processes that share the cache", false},
        {"side", "N", mm_parse_size, &o->side, "of a huge matrix", false},
        {0},
    };
    if (!options_parse(options, about, argc, argv, exit_status))
        return false;
    *exit_status = EXIT_USAGE;
    if (o->programs <= MOST_PROGRAMS && o->jobs <= MOST_WORKERS && o->threads <= MOST_THREADS)
        return true;
    fputs("soak: --programs, --jobs or --threads is above the limit that --help gives\n", stderr);
    return false;
}

int main(int argc, char **argv)
{
    memory_begin();
    const part *chosen = parts;
    while (chosen->name && (argc < 2 || strcmp(chosen->name, argv[1]) != 0))
        chosen++;
    if (!chosen->name) {
        fputs(about, stderr);
        return EXIT_USAGE;
    }
    soak_options options = {.seed = 1,
                            .products = chosen->products,
                            .themes = chosen->themes,
                            .programs = chosen->programs,
                            .jobs = chosen->jobs,
                            .threads = 4,
                            .theme = -1,
                            .index = -1,
                            .kills = 40,
                            .side = 46341};
    int exit_status;
    if (!read_options(&options, argc - 1, argv + 1, &exit_status))
        return exit_status;
    /* Whole lines keep the processes' output apart, and leave nothing for a fork to copy. */
    setvbuf(stdout, NULL, _IOLBF, 0);
    if (!tally_create() || setenv("CLMM_TUNING", "none", 1) != 0)
        return EXIT_FAILURE;
    printf("soak %s, seed %lld\n", chosen->name, (long long)options.seed);
    chosen->run(&options);
    printf("%s: %ld products right, %ld failures, %ld programs built, %.0f s\n", chosen->name,
           totals->passed, totals->failed, totals->builds, tally_seconds());
    return totals->failed || !totals->passed ? EXIT_FAILURE : EXIT_SUCCESS;
}
