#include "tools/check/workers.h"
#include "tests/support/test.h"
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { TASKS = 50, PATIENCE = 2 };

typedef struct {
    int task;   /* or -1 */
    int signal; /* that it raises */
} mishap;

/* It ends with _exit, since Check's handlers belong to the parent. */
static int count_tasks(worker_board *board, worker_desk *desk, const void *data)
{
    const mishap *fatal = data;
    while ((desk->task = board->next_task++) < TASKS) {
        desk->is_busy = true;
        snprintf(desk->report.text, sizeof desk->report.text, "the fatal product");
        desk->report.pulse++;
        if (desk->task == fatal->task)
            raise(fatal->signal);
        desk->is_busy = false;
        board->passed++;
    }
    _exit(EXIT_SUCCESS);
}

TEST_EACH(each_task_runs_once, 4)
{
    workers_result result = workers_run(1 + _i, PATIENCE, count_tasks, &(mishap){-1, 0});
    ck_assert(result.passed == TASKS && result.failed == 0 && result.exit_status == 0);
}
END_TEST

TEST_EACH(a_death_or_a_hang_is_a_failure_and_the_other_tasks_still_run, 3)
{
    bool hangs = _i == 2;
    FILE *printed = tmpfile();
    int kept = dup(STDOUT_FILENO);
    ck_assert(printed && kept >= 0 && fflush(stdout) == 0);
    dup2(fileno(printed), STDOUT_FILENO);
    workers_result result =
        workers_run(1 + _i % 2, PATIENCE, count_tasks, &(mishap){7, hangs ? SIGSTOP : SIGKILL});
    fflush(stdout);
    dup2(kept, STDOUT_FILENO);
    close(kept);

    char line[128];
    rewind(printed);
    ck_assert_pstr_eq(fgets(line, sizeof line, printed), "FAILED step 7: the fatal product\n");
    ck_assert(fgets(line, sizeof line, printed) &&
              strstr(line, hangs ? "no progress for 2 s" : "died"));
    fclose(printed);
    ck_assert(result.passed == TASKS - 1 && result.failed == 1);
}
END_TEST
