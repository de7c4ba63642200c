/* The recorded steps of a job. A routine chooses a kernel for each of its products, and nothing may
 * be enqueued until it has chosen them all. So a call that repeats the last one replays its steps.
 */
#ifndef MM_SCHEDULE_TAPE_H
#define MM_SCHEDULE_TAPE_H

#include "lib/schedule/builder.h"

typedef struct mm_tape mm_tape;

/* Does what `build` would, from the tape if that is of the same job and room. Otherwise it records
 * the job first, unless that is very long or memory is short. The tape may be NULL. */
clmm_status mm_tape_play(mm_tape **tape, mm_builder *b, const mm_blueprint *job,
                         clmm_status (*build)(mm_builder *b, const mm_blueprint *job));

void mm_tape_free(mm_tape *tape);

#endif
