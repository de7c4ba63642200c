#include "tools/check/workers.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    worker_board *board;
    worker *work;
    const void *data;
    pid_t ids[MOST_WORKERS];
    int exit_status;
} crew;

static void start(crew *c, int index)
{
    worker_desk *desk = &c->board->desks[index];
    desk->is_busy = false;
    fflush(NULL);
    c->ids[index] = fork();
    if (c->ids[index] == 0)
        exit(c->work(c->board, desk, c->data));
    if (c->ids[index] < 0) {
        printf("FAILED: cannot start a worker: %s\n", strerror(errno));
        c->board->failed++;
    }
}

static void bury(crew *c, int index, int status)
{
    const worker_desk *desk = &c->board->desks[index];
    if (WIFEXITED(status) && !desk->is_busy && (WEXITSTATUS(status) == 0 || c->board->gave_up)) {
        c->exit_status = c->exit_status ? c->exit_status : WEXITSTATUS(status);
        return;
    }
    c->board->failed++;
    const char *cause = WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "it exited";
    if (!desk->is_busy) {
        printf("FAILED: a worker died between steps: %s\n", cause);
        return;
    }
    printf("FAILED step %d: %s\n    the worker died: %s\n", desk->task, desk->report.text, cause);
    start(c, index);
}

workers_result workers_run(int count, worker *work, const void *data)
{
    crew c = {.work = work, .data = data};
    c.board =
        mmap(NULL, sizeof *c.board, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (c.board == MAP_FAILED) {
        printf("FAILED: cannot share memory with the workers: %s\n", strerror(errno));
        return (workers_result){.failed = 1};
    }
    for (int index = 0; index < count; index++)
        start(&c, index);
    int status = 0;
    for (pid_t id; (id = wait(&status)) > 0 || errno == EINTR;)
        for (int index = 0; id > 0 && index < count; index++)
            if (c.ids[index] == id)
                bury(&c, index, status);
    workers_result result = {c.board->passed, c.board->failed, c.exit_status};
    munmap(c.board, sizeof *c.board);
    return result;
}
