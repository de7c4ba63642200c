/* Random products. Each process takes themes one by one and builds their programs, with half of the
 * products. The rest then come in laps over all its themes at once, and must not take more memory.
 */
#include "lib/base/arithmetic.h"
#include "tests/soak/crew.h"
#include "tests/soak/memory.h"
#include "tests/soak/tally.h"
#include "tools/check/workers.h"

#include <stdlib.h>

static int64_t first_share(const soak_options *options)
{
    return options->products / options->themes / 2;
}

/* Returns how many it took. The first is the worker's own, so that none goes without. */
static int take_themes(theme *themes, crew *c, worker_board *board, int64_t number)
{
    const soak_options *options = c->options;
    int count = 0;
    while (number < options->themes && crew_theme(&themes[count], c, number)) {
        totals->themes++;
        crew_run(c, &themes[count++], 1, 0, first_share(options));
        if (options->seconds && tally_seconds() > (double)options->seconds)
            break;
        number = options->jobs + board->next_task++;
    }
    return count;
}

/* A rare shape may still ask for a new program, which is kept. Another lap takes that one's place.
 */
static void run_laps(crew *c, const theme *themes, int count)
{
    enum { MOST_LAPS = 5 * LAPS };
    const soak_options *options = c->options;
    int64_t left = options->products - totals->themes * first_share(options);
    int64_t lap = mm_ceil_div(left, options->jobs * (LAPS + 1));
    int64_t first = count * first_share(options);
    memory_log log = {0};
    for (int number = 0; log.count < LAPS; number++, first += lap) {
        if (number == MOST_LAPS) {
            soak_fail("programs are still being made after %d laps", number);
            return;
        }
        long programs = tally_own_programs();
        crew_run(c, themes, count, first, lap);
        bool made_none = tally_own_programs() == programs;
        memory_note(&log, number > 0 && (made_none || lap < LEAST_PRODUCTS));
    }
    memory_judge(&log, lap);
}

static void run_share(crew *c, worker_board *board, int64_t worker_number)
{
    theme *themes = calloc((size_t)c->options->themes, sizeof *themes);
    if (!themes) {
        soak_fail("there is no memory for the themes");
        return;
    }
    if (c->options->theme < 0) {
        int count = take_themes(themes, c, board, worker_number);
        if (count > 0)
            run_laps(c, themes, count);
    } else if (crew_theme(themes, c, c->options->theme)) {
        totals->themes++;
        crew_run(c, themes, 1, mm_max(c->options->index, 0),
                 c->options->index < 0 ? c->options->products : 1);
    }
    free(themes);
}

static int work(worker_board *board, worker_desk *desk, const void *data)
{
    /* One that takes a dead worker's place would only die of the same product. */
    if (desk->report.pulse++ > 0)
        return EXIT_SUCCESS;
    crew c;
    desk->is_busy = true;
    if (crew_create(&c, data, &desk->report))
        run_share(&c, board, desk - board->desks);
    crew_destroy(&c);
    desk->is_busy = false;
    return EXIT_SUCCESS;
}

void soak_products(const soak_options *options)
{
    soak_options fitted = *options;
    fitted.jobs = options->theme < 0 ? mm_min(options->jobs, options->themes) : 1;
    totals->failed += workers_run((int)fitted.jobs, PATIENCE, work, &fitted).failed;
    tally_print();
}
