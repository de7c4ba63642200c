#include "tools/check/ozaki.h"

#include "lib/base/error.h"
#include "lib/choose/presets.h"
#include "lib/engine/handle.h"
#include "lib/kernel/moduli.h"
#include "tools/verify/census.h"
#include "tools/verify/run.h"
#include "tools/verify/verify.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* The first few are the quick ones. */
enum { QUICK_TRIALS = 2 };

static const ozaki_trial portable[] = {
    {.data = DATA_MIXED, {790, 37, 130, 1}, EXPECT_EACH},
    {.data = DATA_UNIFORM, {7, 61, 68, 1}, EXPECT_USUAL},
    {.data = DATA_MIXED, {800, 270, 90, 2}, EXPECT_EACH},
    {.data = DATA_NORMAL, {259, 263, 300, 1}, EXPECT_USUAL},
    {.data = DATA_POSITIVE, {33, 17, 1100, 3}, EXPECT_USUAL},
    {.data = DATA_SPREAD_1, {70, 300, 500, 1}, EXPECT_ANY},
    {.data = DATA_SPREAD_2, {260, 45, 700, 1}, EXPECT_ANY},
    {.data = DATA_WIDE, {40, 50, 200, 1}, EXPECT_ANY},
    {.data = DATA_GRADED, {41, 52, 129, 1}, EXPECT_NATIVE},
    {.data = DATA_STEEP, {65, 31, 257, 1}, EXPECT_NATIVE},
    {.data = DATA_DECAY, {300, 290, 310, 1}, EXPECT_NATIVE},
    {.data = DATA_SCALED, {130, 258, 127, 1}, EXPECT_USUAL},
    {.data = DATA_HUGE, {270, 19, 64, 1}, EXPECT_NATIVE},
    {.data = DATA_SUBNORMAL, {47, 21, 150, 1}, EXPECT_ANY},
    {.data = DATA_TINY, {23, 29, 31, 1}, EXPECT_ANY, true},
    {.data = DATA_ZERO_ROWS, {64, 128, 128, 1}, EXPECT_USUAL},
    {.data = DATA_NAN, {300, 280, 40, 1}, EXPECT_NATIVE},
    {.data = DATA_WHOLE, {256, 257, 256, 1}, EXPECT_USUAL, true},
    {.data = DATA_WHOLE, {3, 2, 1, 300}, EXPECT_USUAL, true},
    {.data = DATA_PERMUTATION, {100, 90, 100, 1}, EXPECT_ANY, true},
    {.data = DATA_PARALLEL, {97, 194, 384, 1}, EXPECT_USUAL},
    {.data = DATA_STEP, {20, 30, 99, 1}, EXPECT_ANY},
    {.data = DATA_POSITIVE, {5, 3, 140001, 1}, EXPECT_USUAL},
    {.data = DATA_GRADED, {3, 4, 70001, 1}, EXPECT_NATIVE},
};

/* These fill a GPU several times over, and so reach its large kernels. */
static const ozaki_trial large[] = {
    {.data = DATA_MIXED, {3100, 2900, 260, 1}, EXPECT_EACH},
    {.data = DATA_MIXED, {2048, 4096, 512, 1}, EXPECT_EACH},
    {.data = DATA_NORMAL, {1501, 1403, 4200, 1}, EXPECT_USUAL},
};

static int add(ozaki_trial *trials, int count, ozaki_trial trial, mm_type type)
{
    trial.type = type;
    trial.form = count;
    trials[count] = trial;
    return count + 1;
}

int ozaki_plan(ozaki_trial trials[MOST_OZAKI_TRIALS], const mm_device *device, mm_type type,
               bool quick)
{
    static const mm_type types[] = {MM_F32, MM_F64, MM_C64, MM_C128};
    int count = 0;
    for (const mm_type *t = types; t < types + MM_COUNT(types); t++) {
        if ((type && type != *t) || (mm_type_real(*t) == MM_F64 && !device->has_f64) ||
            device->max_work_items < OZAKI_ITEMS)
            continue;
        for (int i = 0; i < (quick ? QUICK_TRIALS : MM_COUNT(portable)); i++)
            count = add(trials, count, portable[i], *t);
        for (int i = 0; i < MM_COUNT(large) && !quick && device->units != MM_UNITS_NONE; i++)
            count = add(trials, count, large[i], *t);
    }
    /* The epilogue that reduces sums, with each int8 kernel that it can be part of. */
    const mm_preset *presets[MOST_OZAKI_TRIALS / 4];
    int found = mm_presets_for(presets, MM_COUNT(presets), 1U << MM_I8, device);
    for (int i = 0; i < found && count > 0 && !quick && (!type || type == MM_F32); i++)
        if (!presets[i]->choices.stage && presets[i]->rates.full > 0)
            count =
                add(trials, count,
                    (ozaki_trial){
                        .data = DATA_MIXED, {790, 530, 400, 1}, EXPECT_EACH, .preset = presets[i]},
                    MM_F32);
    return count;
}

sample ozaki_sample(const ozaki_trial *trial, rng *r)
{
    static const form forms[] = {
        {.k_major = {true, true}, .out_by_rows = true},
        {.k_major = {false, true}, .conjugate = {true}, .inputs = SPACING_ODD, .out = SPACING_ODD},
        {.k_major = {false, false}, .conjugate = {false, true}, .out = SPACING_GENERAL},
        {.k_major = {true, false},
         .conjugate = {true, true},
         .out_by_rows = true,
         .inputs = SPACING_GENERAL},
    };
    form layout = forms[trial->form % MM_COUNT(forms)];
    layout.input = layout.output = trial->type;
    mm_problem problem = form_problem(&layout, trial->sizes);
    /* Scalars would round an exact result, and a C near 1 would hide a tiny one. */
    if (trial->form % 3 && !trial->is_exact && trial->data != DATA_STEP) {
        double im = mm_type_is_complex(trial->type) && trial->data != DATA_NAN;
        problem.alpha = (mm_value){-0.75, im / 2};
        problem.beta = trial->form % 3 == 1 ? (mm_value){0x1p-6, -im / 32} : (mm_value){0, 0};
    }
    sample s = sample_create(&problem, FILL_REAL, r);
    if (s.out)
        data_fill(&s, trial->data, r);
    return s;
}

/* The bound on moduli says nothing of an imaginary part that is 2^-60 of the real one. With such
 * data each imaginary term is at least 2^-59, and all have one sign unless one input is conjugated.
 */
static bool keeps_small_parts(const sample *s, char *why)
{
    const mm_problem *p = &s->problem;
    double im = mm_load(p->out.type, s->out, p->out.offset).im;
    return !mm_type_is_complex(p->out.type) || (im != 0 && fabs(im) < (double)p->k * 0x1p-56) ||
           mm_refuse(why, "a small imaginary part has become %g", im);
}

bool ozaki_is_right(const ozaki_trial *trial, const sample *s, char why[MM_TEXT_SIZE])
{
    /* The certificate's own allowance is tighter than the documented bound, and native blocks are
     * within it too unless their rounding errors conspire. */
    int64_t k = trial->sizes.k, roundings = mm_min(k, (int64_t)(4 * sqrt((double)k))) + 3;
    double error = trial->is_exact ? 0 : rounding_error(trial->type, roundings);
    int64_t every = trial->sizes.m * trial->sizes.n * k > 1 << 28 ? 61 : 1;
    return verify_contained(s, why) && verify_rows_bounded(s, error, every, why) &&
           (trial->data != DATA_STEP || keeps_small_parts(s, why));
}

static bool meets(const ozaki_trial *trial, const census *found, char *why)
{
    int least = mm_least_level(trial->type, trial->sizes.k, false);
    int64_t more = found->more[1] + found->more[2];
    bool holds[] = {true, found->more[least] == found->blocks, found->native > 0,
                    more > 0 && found->native > 0};
    return (holds[trial->verdicts] && found->more[0] + more + found->native == found->blocks) ||
           mm_refuse(why, "of %d blocks, %d took the usual moduli, %d more, and %d went native",
                     (int)found->blocks, (int)found->more[0], (int)more, (int)found->native);
}

static clmm_status run_twice(census *found, sample *s, clmm_handle handle, const char *variants)
{
    const mm_problem *p = &s->problem;
    MM_TRY(sample_run(s->out, s, handle, variants));
    MM_TRY(census_take(found, handle, p));
    /* A native block may need an aligned copy of its inputs, whose room grows with k. */
    MM_TRY(clmm_set_scratch_limit(handle, (3 << 19) + (p->m > 1000) * (16 << 20) +
                                              4200 * p->k * (p->k > 1000)));
    clmm_status status = sample_run(s->second, s, handle, variants);
    MM_TRY(clmm_set_scratch_limit(handle, 0));
    return status;
}

bool ozaki_run(step_report *report, const ozaki_trial *trial, clmm_handle handle, rng *r)
{
    char variants[MM_TEXT_SIZE + 20], why[MM_TEXT_SIZE] = "", sizes[MM_TEXT_SIZE];
    if (trial->preset)
        mm_choices_print(why, &trial->preset->choices);
    snprintf(variants, sizeof variants, "algorithm=ozaki %s", why);
    sample s = ozaki_sample(trial, r);
    problem_describe(sizes, &s.problem);
    snprintf(report->text, sizeof report->text, "--ozaki --type %s, %s data, %s\n    %s",
             mm_type_name(trial->type), data_names[trial->data], variants, sizes);
    report->heartbeat++;

    census found = {0};
    clmm_status status =
        s.out ? run_twice(&found, &s, handle, variants) : mm_fail_memory("a trial");
    report->heartbeat++;
    bool passed = status || !s.out
                      ? mm_refuse(why, "%s", clmm_last_error())
                      : ozaki_is_right(trial, &s, why) && meets(trial, &found, why) &&
                            (memcmp(s.out, s.second, tensor_bytes(&s.problem.out)) == 0 ||
                             (verify_equal(&s, "a small workspace", why) &&
                              mm_refuse(why, "a small workspace gives other bits")));
    sample_destroy(&s);
    report->passed = passed;
    size_t used = strlen(report->text);
    if (!passed)
        snprintf(report->text + used, sizeof report->text - used, "\n    %s", why);
    return passed;
}
