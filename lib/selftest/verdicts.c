#include "lib/selftest/verdicts.h"

#include "lib/base/error.h"
#include "lib/base/log.h"
#include "lib/selftest/proof.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { UNTESTED, PASSED, FAILED };

typedef struct {
    atomic_int state;       /* only ever rises */
    char why[MM_TEXT_SIZE]; /* written once, before the state says FAILED */
} verdict;

struct mm_verdicts {
    mm_site site;
    mm_programs *programs;
    pthread_mutex_t lock; /* of changing a verdict, and so held through a test */
    verdict of[MM_FEATURE_END];
};

mm_verdicts *mm_verdicts_create(mm_site site, mm_programs *programs)
{
    mm_verdicts *verdicts = calloc(1, sizeof *verdicts);
    if (!verdicts || pthread_mutex_init(&verdicts->lock, NULL) != 0) {
        free(verdicts);
        return NULL;
    }
    verdicts->site = site;
    verdicts->programs = programs;
    return verdicts;
}

void mm_verdicts_destroy(mm_verdicts *verdicts)
{
    pthread_mutex_destroy(&verdicts->lock);
    free(verdicts);
}

const char *mm_verdicts_objection(const mm_verdicts *verdicts, int feature)
{
    return verdicts->of[feature].state == FAILED ? verdicts->of[feature].why : NULL;
}

void mm_verdicts_apply(const mm_verdicts *verdicts, mm_device *device)
{
    for (int feature = 0; feature < MM_FEATURE_END; feature++)
        if (mm_verdicts_objection(verdicts, feature))
            mm_features[feature].withdraw(device);
}

static void record_failure(mm_verdicts *verdicts, int feature, const char *prefix, const char *why)
{
    verdict *v = &verdicts->of[feature];
    (void)snprintf(v->why, sizeof v->why, "%s%s", prefix, why);
    /* A compiler's messages have many lines, and an entry in the log has one. */
    for (char *end = v->why; (end = strchr(end, '\n'));)
        *end = ' ';
    v->state = FAILED;
    mm_log("falling back from %s on %s: %s", mm_features[feature].name, verdicts->site.device->name,
           v->why);
}

static clmm_status test(mm_verdicts *verdicts, int feature)
{
    clmm_status status = mm_prove(&mm_features[feature], &verdicts->site, verdicts->programs);
    if (status == CLMM_OUT_OF_MEMORY)
        return status;
    if (status == CLMM_SUCCESS) {
        verdicts->of[feature].state = PASSED;
    } else {
        record_failure(verdicts, feature, "the self-test failed: ", clmm_last_error());
        mm_retract_failure();
    }
    return CLMM_SUCCESS;
}

clmm_status mm_verdicts_settle(mm_verdicts *verdicts, int feature)
{
    if (verdicts->of[feature].state != UNTESTED)
        return CLMM_SUCCESS;
    pthread_mutex_lock(&verdicts->lock);
    clmm_status status =
        verdicts->of[feature].state == UNTESTED ? test(verdicts, feature) : CLMM_SUCCESS;
    pthread_mutex_unlock(&verdicts->lock);
    return status;
}

void mm_verdicts_reject(mm_verdicts *verdicts, int feature, const char *why)
{
    pthread_mutex_lock(&verdicts->lock);
    if (verdicts->of[feature].state != FAILED)
        record_failure(verdicts, feature, "", why);
    pthread_mutex_unlock(&verdicts->lock);
}
