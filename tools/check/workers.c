#include "tools/check/workers.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { LOOKS_PER_SECOND = 50 };

typedef struct {
    pid_t id;  /* 0 once it has ended */
    int pulse; /* at the last look */
    int quiet; /* looks since that changed; unlike a clock, they stop while all is suspended */
} watch;

typedef struct {
    worker_board *board;
    worker *work;
    const void *data;
    double patience;
    watch watches[MOST_WORKERS];
    int exit_status;
} crew;

static void pause_a_look(void)
{
    nanosleep(&(struct timespec){.tv_nsec = 1000000000 / LOOKS_PER_SECOND}, NULL);
}

static void start(crew *c, int index)
{
    worker_desk *desk = &c->board->desks[index];
    desk->is_busy = false;
    fflush(NULL);
    pid_t id = fork();
    if (id == 0)
        exit(c->work(c->board, desk, c->data));
    c->watches[index] = (watch){.id = id > 0 ? id : 0};
    if (id < 0) {
        printf("FAILED: cannot start a worker: %s\n", strerror(errno));
        c->board->failed++;
    }
}

static void replace(crew *c, int index, const char *fate)
{
    const worker_desk *desk = &c->board->desks[index];
    c->board->failed++;
    if (!desk->is_busy) {
        printf("FAILED: between steps, a worker %s\n", fate);
        return;
    }
    printf("FAILED step %d: %s\n    the worker %s\n", desk->task, desk->report.text, fate);
    start(c, index);
}

static void bury(crew *c, int index, int status)
{
    const worker_desk *desk = &c->board->desks[index];
    c->watches[index].id = 0;
    if (WIFEXITED(status) && !desk->is_busy && (WEXITSTATUS(status) == 0 || c->board->gave_up)) {
        c->exit_status = c->exit_status ? c->exit_status : WEXITSTATUS(status);
        return;
    }
    char fate[MM_TEXT_SIZE];
    snprintf(fate, sizeof fate, "died: %s",
             WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "it exited");
    replace(c, index, fate);
}

/* A process that is stuck in a driver may outlast even this signal, so the wait is short. */
static void put_down(crew *c, int index)
{
    pid_t id = c->watches[index].id;
    kill(id, SIGKILL);
    for (int looks = 0; looks < LOOKS_PER_SECOND && waitpid(id, NULL, WNOHANG) == 0; looks++)
        pause_a_look();
    c->watches[index].id = 0;
    char fate[MM_TEXT_SIZE];
    snprintf(fate, sizeof fate, "made no progress for %g s, and was killed", c->patience);
    replace(c, index, fate);
}

/* Says whether anyone is still at this desk. */
static bool look_at(crew *c, int index)
{
    watch *w = &c->watches[index];
    if (!w->id)
        return false;
    int status = 0, pulse = c->board->desks[index].report.pulse;
    w->quiet = pulse == w->pulse ? w->quiet + 1 : 0;
    w->pulse = pulse;
    if (waitpid(w->id, &status, WNOHANG) != 0)
        bury(c, index, status);
    else if (w->quiet > c->patience * LOOKS_PER_SECOND)
        put_down(c, index);
    return w->id != 0;
}

workers_result workers_run(int count, double patience, worker *work, const void *data)
{
    crew c = {.work = work, .data = data, .patience = patience};
    c.board =
        mmap(NULL, sizeof *c.board, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (c.board == MAP_FAILED) {
        printf("FAILED: cannot share memory with the workers: %s\n", strerror(errno));
        return (workers_result){.failed = 1};
    }
    for (int index = 0; index < count; index++)
        start(&c, index);
    for (int working = count; working > 0;) {
        pause_a_look();
        working = 0;
        for (int index = 0; index < count; index++)
            working += look_at(&c, index);
    }
    workers_result result = {c.board->passed, c.board->failed, c.exit_status};
    munmap(c.board, sizeof *c.board);
    return result;
}
