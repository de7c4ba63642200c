#include "lib/engine/selftest/verdicts.h"

#include "lib/base/error.h"
#include "lib/base/log.h"
#include "lib/engine/selftest/drivers.h"
#include "lib/engine/selftest/proof.h"
#include "lib/problem/routine.h"
#include "lib/program/cache.h"
#include "lib/program/trial.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct verdict {
    struct verdict *next;
    mm_subject subject;
    pthread_mutex_t lock; /* held through the test */
    atomic_bool is_reached;
    mm_objection objection; /* constant once the verdict is reached */
} verdict;

struct mm_verdicts {
    mm_site site;
    mm_programs *programs;
    bool trusts_driver;
    pthread_mutex_t lock; /* of adding to a chain, which is read without it */
    verdict *_Atomic chains[MM_BUCKETS];
    const mm_objection *_Atomic against[MM_FEATURE_END];
    const mm_objection *_Atomic newest;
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
    verdicts->trusts_driver = mm_driver_is_tested(site.device);
    return verdicts;
}

void mm_verdicts_destroy(mm_verdicts *verdicts)
{
    for (int i = 0; i < MM_BUCKETS; i++) {
        for (verdict *v = verdicts->chains[i], *next; v; v = next) {
            next = v->next;
            pthread_mutex_destroy(&v->lock);
            free(v);
        }
    }
    pthread_mutex_destroy(&verdicts->lock);
    free(verdicts);
}

bool mm_verdicts_trust_driver(const mm_verdicts *verdicts)
{
    return verdicts->trusts_driver;
}

static verdict *find(verdict *chain, const mm_subject *subject)
{
    while (chain && memcmp(&chain->subject, subject, sizeof *subject) != 0)
        chain = chain->next;
    return chain;
}

/* NULL without memory. */
static verdict *find_or_add(mm_verdicts *verdicts, const mm_subject *subject)
{
    verdict *_Atomic *chain = &verdicts->chains[mm_recipe_bucket(&subject->recipe)];
    verdict *v = find(*chain, subject);
    if (v)
        return v;
    pthread_mutex_lock(&verdicts->lock);
    v = find(*chain, subject);
    if (!v && (v = malloc(sizeof *v))) {
        *v = (verdict){.next = *chain, .subject = *subject, .lock = PTHREAD_MUTEX_INITIALIZER};
        *chain = v;
    }
    pthread_mutex_unlock(&verdicts->lock);
    return v;
}

/* Turns this thread's last failure into the objection. */
static void object(verdict *v, clmm_status status, const mm_device *device)
{
    char *why = v->objection.why;
    v->objection.status = status;
    (void)snprintf(why, MM_TEXT_SIZE, "the self-test failed: %s", mm_last_error());
    mm_retract_failure();
    /* A compiler's messages have many lines, and an entry in the log has one. */
    for (char *end = why; (end = strchr(end, '\n'));)
        *end = ' ';
    int needs[MM_MOST_NEEDS];
    char program[MM_TEXT_SIZE];
    mm_recipe_describe(program, &v->subject.recipe);
    if (v->subject.routine)
        (void)snprintf(program, sizeof program, "%s", mm_routines[v->subject.routine].name);
    bool has_needs = mm_features_needed(needs, &v->subject.recipe) > 0;
    mm_log("falling back from %s on %s: %s", has_needs ? mm_feature_name(needs[0]) : program,
           device->name, why);
}

typedef struct {
    const mm_subject *subject;
    const mm_verdicts *verdicts;
} candidate;

static clmm_status prove(const void *data)
{
    const candidate *c = data;
    return mm_prove(c->subject, &c->verdicts->site, c->verdicts->programs);
}

static clmm_status reach(verdict *v, mm_verdicts *verdicts)
{
    clmm_status status;
    MM_TRY(mm_trial(&status, prove, &(candidate){&v->subject, verdicts}, &verdicts->site));
    if (status != CLMM_SUCCESS) {
        object(v, status, verdicts->site.device);
        verdicts->newest = &v->objection;
    }
    v->is_reached = true;
    return CLMM_SUCCESS;
}

clmm_status mm_verdicts_try(mm_verdicts *verdicts, const mm_subject *subject,
                            const mm_objection **objection)
{
    verdict *v = find_or_add(verdicts, subject);
    if (!v)
        return mm_fail_memory("a self-test");
    if (!v->is_reached) {
        pthread_mutex_lock(&v->lock);
        clmm_status status = v->is_reached ? CLMM_SUCCESS : reach(v, verdicts);
        pthread_mutex_unlock(&v->lock);
        MM_TRY(status);
    }
    *objection = v->objection.status == CLMM_SUCCESS ? NULL : &v->objection;
    return CLMM_SUCCESS;
}

clmm_status mm_verdicts_settle(mm_verdicts *verdicts, int feature)
{
    static const mm_objection too_large = {CLMM_UNSUPPORTED,
                                           "the device has no room for the self-test"};
    const mm_objection *objection = &too_large;
    mm_subject subject = {0};
    if (mm_feature_recipe(&subject.recipe, feature, verdicts->site.device, NULL))
        MM_TRY(mm_verdicts_try(verdicts, &subject, &objection));
    verdicts->against[feature] = objection;
    return CLMM_SUCCESS;
}

const char *mm_verdicts_objection(const mm_verdicts *verdicts, int feature)
{
    const mm_objection *objection = verdicts->against[feature];
    return objection ? objection->why : NULL;
}

const mm_objection *mm_verdicts_newest(const mm_verdicts *verdicts)
{
    return verdicts->newest;
}
