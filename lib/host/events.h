/* Queues and events, with statuses. A NULL event stands for work that is long done. */
#ifndef MM_HOST_EVENTS_H
#define MM_HOST_EVENTS_H

#include <clmm.h>
#include <stdbool.h>

clmm_status mm_flush(cl_command_queue queue);

/* Waits for the queue even after a failure, because its commands use the caller's memory. Returns
 * the first failure. */
clmm_status mm_finish_after(clmm_status status, cl_command_queue queue);

/* Both fail if the command did. */
clmm_status mm_event_wait(cl_event event);
clmm_status mm_event_poll(bool *is_done, cl_event event);

/* Releases the event in `holder`, and leaves NULL there. */
void mm_event_drop(cl_event *holder);

/* Retains `event` in `holder`, in place of what was there. */
clmm_status mm_event_keep(cl_event *holder, cl_event event);

#endif
