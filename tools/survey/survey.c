/* usage: survey TYPE SEED COUNT [PART PARTS]
 *
 * Times every way of every candidate preset on COUNT random shapes and some others, and prints the
 * rows that build-aux/fit-presets reads. With PART and PARTS it only builds that share of the
 * programs, so that several processes can fill the cache first. */
#include "lib/algorithm/algorithm.h"
#include "lib/base/error.h"
#include "lib/choose/fitted.h"
#include "lib/choose/presets/words.h"
#include "lib/engine/handle.h"
#include "lib/problem/check.h"
#include "tools/measure/planned.h"
#include "tools/measure/timing.h"
#include "tools/opencl.h"
#include "tools/peers/peers.h"
#include "tools/shapes/drawn.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define OPEN(...) __VA_ARGS__
#define CANDIDATE(type, thin, chosen) \
    {#chosen, {.types = (type), .is_thin = (thin), .choices = {OPEN chosen}}},

static const struct {
    const char *text;
    mm_preset preset;
} candidates[] = {
#include "tools/survey/candidates.def"
};

typedef struct {
    clmm_handle handle;
    const mm_device *device;
    memory memory;
    peer_set peers;
    size_t rotation_bytes;
    long part, parts;
    /* Of the present shape: */
    size_t index;
    mm_problem problem;
    workload work;
    answer expected;
    double best;
} survey;

/* Sizes from 1 up, which the groups of clmm bench do not reach. */
static shape extreme_shape(mm_type type, rng *r)
{
    for (;;) {
        shape s = {.type = type, .batch = 1, .group = "extreme"};
        int64_t grain = rng_below(r, 2) ? 8 : 1, *sizes[] = {&s.m, &s.n, &s.k};
        for (int i = 0; i < 3; i++)
            *sizes[i] = mm_round_up((int64_t)exp2(10 + 10 * rng_real(r)), grain);
        s.trans_a = rng_below(r, 2) ? CLMM_TRANS : CLMM_NO_TRANS;
        s.trans_b = rng_below(r, 2) ? CLMM_TRANS : CLMM_NO_TRANS;
        if (shape_bytes(&s) < 5e8 && shape_flops(&s) < 3e10)
            return s;
    }
}

/* What a factorization makes: a large output that gains a product of low rank. */
static shape update_shape(mm_type type, rng *r)
{
    shape s = {.type = type, .batch = 1, .beta = 1, .group = "update"};
    s.m = s.n = mm_round_up((int64_t)exp2(11.5 + 1.2 * rng_real(r)), 4);
    s.k = mm_round_up((int64_t)exp2(7.5 + 2.5 * rng_real(r)), 32);
    s.trans_a = CLMM_NO_TRANS;
    s.trans_b = rng_below(r, 2) ? CLMM_TRANS : CLMM_NO_TRANS;
    return s;
}

static clmm_status list_shapes(shape_list *list, mm_type type, draw_terms terms)
{
    terms.max_gflop = type == MM_F16 ? 600 : 100;
    MM_TRY(shape_list_draw(list, "random", type, terms));
    terms.count = terms.count / 7 + 1;
    MM_TRY(shape_list_draw(list, "batch", type, terms));
    rng r = {(uint64_t)terms.seed};
    for (int64_t i = 0; i < 2 * terms.count; i++) {
        shape s = extreme_shape(type, &r);
        MM_TRY(shape_list_add(list, &s));
    }
    for (size_t i = 0; i < list->count; i += 4)
        list->items[i].beta = 1;
    for (int64_t i = 0; i < terms.count && type != MM_F16; i++) {
        shape s = update_shape(type, &r);
        MM_TRY(shape_list_add(list, &s));
    }
    shape_list known = {0};
    clmm_status status = shape_list_read(&known, NULL);
    for (const shape *s = known.items; !status && s < known.items + known.count; s++)
        if (s->type == type && !shape_is_quantized(s) && !s->precision && s->batch == 1 &&
            shape_flops(s) < 2e9 * terms.max_gflop)
            status = shape_list_add(list, s);
    shape_list_free(&known);
    return status;
}

static double time_calls(contender *runner, int64_t calls)
{
    double start = mm_now();
    contender_run(runner, calls);
    return (mm_now() - start) / (double)calls;
}

/* What is far behind the best so far is timed only roughly. 0 if it is not right. */
static double time_of(contender *runner, survey *s, bool checks)
{
    if (checks)
        contender_check(runner, &s->expected);
    if (runner->verdict != VERDICT_RIGHT) {
        printf("# %s: %s\n", verdict_word(runner->verdict), runner->note);
        return 0;
    }
    double time = time_calls(runner, 1);
    /* A plan's first call may take up to 100 us longer than the others. */
    if (time < 2e-3)
        time = fmin(time, time_calls(runner, 1));
    for (int repeat = 0; repeat < 2 && time < 3e-4 + (repeat ? 0 : 1.3 * s->best); repeat++)
        if (time < 2 * s->best + 3e-5)
            time = fmin(time, time_calls(runner, 2 + (int64_t)(5e-4 / time)));
    s->best = fmin(s->best, time);
    return time;
}

static void build(const survey *s, const char *variants)
{
    structs call;
    structs_describe(&call, &s->problem, (sample_buffers){0});
    call.product.variants = variants;
    clmm_plan plan;
    clmm_plan_create(s->handle, &call.product, &plan);
    clmm_plan_destroy(plan);
}

static void try_candidate(survey *s, int nth)
{
    const mm_preset *preset = &candidates[nth].preset;
    mm_choices choices = preset->choices;
    mm_default_to(&choices.mma, MM_MMA_NVIDIA_F16);
    mm_way ways[MM_MOST_WAYS];
    int count = mm_fitted_ways(ways, &choices, preset, &s->problem, s->device);
    for (int tried = 0; tried < (s->parts ? 1 : count); tried++) {
        /* The first way is checked, which also loads the program, and each has its turn at that. */
        const mm_way *way = &ways[(s->index + tried) % count];
        mm_way_settle(&choices, way);
        mm_blueprint blueprint;
        char variants[MM_TEXT_SIZE];
        if (!mm_blueprint_make(&blueprint, &s->problem, s->device, &choices, NULL))
            continue;
        mm_blueprint_describe(variants, &blueprint);
        if (s->parts) {
            build(s, variants);
            continue;
        }
        contender runner;
        planned_create(&runner, &s->work, s->handle, variants);
        printf("way\t%zu\t%d\t%d\t%d\t%d\t%.0f", s->index, nth, way->splits, way->stream_k,
               way->align, 1e9 * time_of(&runner, s, tried == 0));
        for (int i = 0; i < MM_TERMS; i++)
            printf("\t%.4g", way->terms[i]);
        putchar('\n');
        planned_destroy(&runner);
    }
}

static clmm_status open_shape(survey *s, const shape *item)
{
    MM_TRY(workload_create_rotating(&s->work, item, &s->memory, s->rotation_bytes));
    MM_TRY(answer_compute(&s->expected, &s->work.problem));
    double peer_time = 0;
    for (const peer_entry *entry = s->peers.present; entry < s->peers.present + s->peers.count;
         entry++) {
        workload copy;
        MM_TRY(workload_create_rotating(&copy, item, entry->memory, s->rotation_bytes));
        contender runner = {.work = &copy};
        entry->peer->enter(&runner);
        s->best = INFINITY;
        peer_time = time_of(&runner, s, true);
        workload_destroy(&copy);
    }
    s->best = INFINITY;
    printf("shape\t%zu\t%s\t%c%c %dx%dx%d batch %d\t%.0f\n", s->index, item->group,
           transpose_letter(item->trans_a), transpose_letter(item->trans_b), (int)item->m,
           (int)item->n, (int)item->k, (int)item->batch, 1e9 * peer_time);
    return CLMM_SUCCESS;
}

static clmm_status run(survey *s, shape_list *list, mm_type type, draw_terms terms)
{
    MM_TRY(opencl_handle(&s->handle, NULL, "surveyed"));
    s->device = &s->handle->runtime->device;
    s->memory = memory_opencl(clmm_get_queue(s->handle));
    s->rotation_bytes = workload_rotation_bytes(s->handle->runtime->device_id, s->device);
    peer_choice cublas = {.is_explicit = true, .wanted = {!s->parts && s->device->sm}};
    MM_TRY(peers_open(&s->peers, &cublas, &s->memory, s->handle->runtime->device_id, s->device));
    MM_TRY(list_shapes(list, type, terms));
    printf("# %s, driver %s\ntype\t%s\t%d\n", s->device->name, s->device->driver,
           mm_type_name(type), MM_BOUNDS);
    for (int nth = 0; nth < MM_COUNT(candidates); nth++)
        if (candidates[nth].preset.types >> type & 1)
            printf("preset\t%d\t%s\t%s\n", nth, candidates[nth].preset.is_thin ? "true" : "false",
                   candidates[nth].text);
    for (; s->index < list->count; s->index++) {
        MM_TRY(shape_problem(&s->problem, &list->items[s->index]));
        mm_problem_bind_ideal(&s->problem, s->device);
        if (!s->parts)
            MM_TRY(open_shape(s, &list->items[s->index]));
        for (int nth = 0; nth < MM_COUNT(candidates); nth++)
            if (candidates[nth].preset.types >> type & 1 &&
                (!s->parts || nth % s->parts == s->part))
                try_candidate(s, nth);
        workload_destroy(&s->work);
        fflush(stdout);
    }
    return CLMM_SUCCESS;
}

int main(int argc, char **argv)
{
    long numbers[4] = {0};
    for (int i = 2; i < argc && i < 6; i++)
        numbers[i - 2] = strtol(argv[i], NULL, 10);
    if ((argc != 4 && argc != 6) || !mm_type_named(argv[1]) || numbers[1] < 1) {
        fputs("usage: survey TYPE SEED COUNT [PART PARTS]\n", stderr);
        return 2;
    }
    survey s = {.part = numbers[2], .parts = numbers[3]};
    shape_list list = {0};
    clmm_status status =
        run(&s, &list, mm_type_named(argv[1]), (draw_terms){numbers[0], numbers[1], 0});
    if (status)
        fprintf(stderr, "survey: %s\n", clmm_last_error());
    peers_close(&s.peers);
    workload_release_pools(&s.memory);
    shape_list_free(&list);
    clmm_destroy(s.handle);
    return status ? EXIT_FAILURE : EXIT_SUCCESS;
}
