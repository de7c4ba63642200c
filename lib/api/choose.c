#include "lib/api/choose.h"
#include "lib/api/tuned.h"
#include "lib/base/error.h"
#include "lib/selftest/exercise.h"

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

/* Takes the device's features on trust. A refusal gives the last `objection`, if there is one. */
static clmm_status choose_on_trust(mm_blueprint *blueprint, const question *q,
                                   const mm_objection *objection)
{
    bool is_tuned = false;
    if (mm_choices_are_open(q->forced))
        MM_TRY(mm_choose_tuned(&is_tuned, blueprint, q->problem, q->runtime, &q->device));
    char why[MM_TEXT_SIZE];
    if (is_tuned || mm_blueprint_choose(blueprint, q->problem, &q->device, q->forced, why) ||
        choose_frugally(blueprint, q))
        return CLMM_SUCCESS;
    return mm_fail(objection ? objection->status : CLMM_UNSUPPORTED,
                   "%s cannot run this product: %s", q->device.name,
                   objection ? objection->why : why);
}

/* Withdraws a feature from the question's device if the recipe's program does not work. A program
 * that cannot compute the self-test's product relies on one for each feature that it needs. */
static clmm_status try_recipe(const mm_objection **objection, question *q, const mm_recipe *recipe)
{
    int needs[MM_MOST_NEEDS], count = mm_features_needed(needs, recipe);
    bool tests_itself = mm_exercise_suits(recipe);
    *objection = NULL;
    for (int i = 0; i < (tests_itself ? count > 0 : count) && !*objection; i++) {
        mm_recipe tested = *recipe;
        char why[MM_TEXT_SIZE];
        if (!tests_itself && !mm_feature_recipe(&tested, needs[i], &q->runtime->device, why))
            return mm_fail(CLMM_UNSUPPORTED, "%s cannot be tested: %s", mm_feature_name(needs[i]),
                           why);
        MM_TRY(mm_verdicts_try(q->runtime->verdicts, &tested, objection));
        if (*objection)
            mm_feature_withdraw(needs[i], &q->device);
    }
    return CLMM_SUCCESS;
}

clmm_status mm_choose(mm_blueprint *blueprint, const mm_problem *problem, const mm_runtime *runtime,
                      int64_t scratch_limit, const mm_choices *forced)
{
    question q = {problem, runtime, forced, runtime->device};
    q.device.scratch_limit = scratch_limit;
    const mm_objection *objection = NULL;
    /* Each further turn has one feature fewer. */
    do {
        MM_TRY(choose_on_trust(blueprint, &q, objection));
        MM_TRY(try_recipe(&objection, &q, &blueprint->recipe));
    } while (objection);
    return CLMM_SUCCESS;
}
