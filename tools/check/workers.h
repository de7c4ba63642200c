/* Processes that share a list of tasks. A driver that crashes or hangs then costs only one task. */
#ifndef TOOLS_CHECK_WORKERS_H
#define TOOLS_CHECK_WORKERS_H

#include "tools/check/step.h"

#include <stdatomic.h>

enum { MOST_WORKERS = 256 };

typedef struct {
    bool is_busy; /* with `task` */
    int task;
    step_report report;
} worker_desk;

/* In memory that all the processes share. */
typedef struct {
    atomic_int next_task, passed, failed;
    atomic_bool gave_up; /* one worker has said why none can start */
    worker_desk desks[MOST_WORKERS];
} worker_board;

/* Takes tasks until there are none, and returns an exit status. */
typedef int worker(worker_board *board, worker_desk *desk, const void *data);

typedef struct {
    int passed, failed;
    int exit_status; /* of a worker that could not start, or else 0 */
} workers_result;

/* The caller must not have used OpenCL, since drivers do not survive a fork. A worker that dies is
 * reported and counted as a failure, and another takes its place. So is one whose report has no
 * pulse for `patience` seconds, after it is killed. */
workers_result workers_run(int count, double patience, worker *work, const void *data);

#endif
