#include "lib/api/choose.h"
#include "lib/api/tuned.h"
#include "lib/base/error.h"

typedef struct {
    const mm_problem *problem;
    const mm_runtime *runtime;
    const mm_choices *forced;
    mm_device device;
} question;

/* Under a low limit on scratch, even the smallest panel of a split or a copy may not fit. */
static bool choose_frugally(mm_blueprint *blueprint, const question *q)
{
    mm_choices frugal = {.splits = 1, .align = MM_NO};
    if (q->forced)
        mm_choices_force(&frugal, q->forced);
    char why[MM_TEXT_SIZE];
    return mm_blueprint_choose(blueprint, q->problem, &q->device, &frugal, why);
}

static clmm_status choose_on_trust(mm_blueprint *blueprint, const question *q)
{
    if (q->runtime->tuning.count > 0 &&
        mm_choose_tuned(blueprint, q->problem, q->runtime, &q->device, q->forced))
        return CLMM_SUCCESS;
    char why[MM_TEXT_SIZE];
    if (!mm_blueprint_choose(blueprint, q->problem, &q->device, q->forced, why) &&
        !choose_frugally(blueprint, q))
        return mm_fail(CLMM_UNSUPPORTED, "%s cannot run this product: %s", q->device.name, why);
    return CLMM_SUCCESS;
}

/* Leaves the feature with an objection, unless the recipe can use it. A program that the caller
 * forced may fail by its own fault, and then costs other calls nothing. */
static clmm_status try_feature(const question *q, int feature, const mm_recipe *recipe)
{
    mm_verdicts *verdicts = q->runtime->verdicts;
    MM_TRY(mm_verdicts_settle(verdicts, feature));
    if (mm_verdicts_objection(verdicts, feature))
        return CLMM_SUCCESS;
    mm_program *program = NULL;
    clmm_status status = mm_program_get(q->runtime->programs, recipe, &program);
    if (status == CLMM_SUCCESS || status == CLMM_OUT_OF_MEMORY || !mm_choices_are_open(q->forced))
        return status;
    mm_verdicts_reject(verdicts, feature, clmm_last_error());
    mm_retract_failure();
    return CLMM_SUCCESS;
}

static clmm_status try_features(bool *all_work, const question *q, const mm_recipe *recipe)
{
    *all_work = true;
    for (int feature = 0; feature < MM_FEATURE_END && *all_work; feature++) {
        if (!mm_features[feature].is_needed_by(recipe))
            continue;
        MM_TRY(try_feature(q, feature, recipe));
        *all_work = !mm_verdicts_objection(q->runtime->verdicts, feature);
    }
    return CLMM_SUCCESS;
}

clmm_status mm_choose(mm_blueprint *blueprint, const mm_problem *problem, const mm_runtime *runtime,
                      int64_t scratch_limit, const mm_choices *forced)
{
    question q = {problem, runtime, forced, runtime->device};
    q.device.scratch_limit = scratch_limit;
    /* Each further turn has one feature fewer. */
    for (bool all_work = false; !all_work;) {
        mm_verdicts_apply(runtime->verdicts, &q.device);
        MM_TRY(choose_on_trust(blueprint, &q));
        MM_TRY(try_features(&all_work, &q, &blueprint->recipe));
    }
    return CLMM_SUCCESS;
}
