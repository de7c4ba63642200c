#include "lib/schedule/tape.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_STEPS = 16, MOST_STEPS = 4096 };

struct mm_tape {
    mm_blueprint job;
    int64_t room, peak;
    bool is_cut; /* so that the job has to be emitted after all */
    int count, capacity;
    mm_step *steps;
};

void mm_tape_free(mm_tape *tape)
{
    if (tape)
        free(tape->steps);
    free(tape);
}

static bool grow(mm_tape *tape)
{
    int capacity = tape->capacity ? 2 * tape->capacity : FIRST_STEPS;
    mm_step *steps = capacity <= MOST_STEPS ? realloc(tape->steps, capacity * sizeof *steps) : NULL;
    if (steps) {
        tape->steps = steps;
        tape->capacity = capacity;
    }
    return steps != NULL;
}

/* Any failure ends the emitting, and the caller never sees this one. */
static clmm_status append(void *state, const mm_step *step)
{
    mm_tape *tape = state;
    if (tape->count == tape->capacity && !grow(tape)) {
        tape->is_cut = true;
        return CLMM_OUT_OF_MEMORY;
    }
    tape->steps[tape->count++] = *step;
    return CLMM_SUCCESS;
}

/* Padding can only make equal jobs seem different. */
static bool holds(const mm_tape *tape, const mm_blueprint *job, int64_t room)
{
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-exp42-c,cert-flp37-c) */
    return tape->count > 0 && tape->room == room && memcmp(&tape->job, job, sizeof *job) == 0;
}

clmm_status mm_tape_play(mm_tape **tape, mm_builder *b, const mm_blueprint *job,
                         clmm_status (*build)(mm_builder *b, const mm_blueprint *job))
{
    mm_tape *t = *tape = *tape ? *tape : calloc(1, sizeof **tape);
    if (t && !holds(t, job, b->room)) {
        memcpy(&t->job, job, sizeof *job);
        t->room = b->room;
        t->count = 0;
        t->is_cut = false;
        mm_builder recorder = {.sink = {t, append, NULL}, .chooser = b->chooser, .room = b->room};
        if (build(&recorder, job) != CLMM_SUCCESS && !t->is_cut) {
            t->count = 0;
            return b->status = recorder.status;
        }
        t->peak = recorder.peak;
    }
    if (!t || t->is_cut)
        return build(b, job);
    b->peak = t->peak;
    for (int i = 0; i < t->count; i++)
        mm_builder_step(b, &t->steps[i]);
    return b->status;
}
