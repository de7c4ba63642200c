/* clmm check: every variant that a device can run, against the reference. */
#include "lib/engine/handle.h"
#include "tools/check/fragments.h"
#include "tools/check/ozaki.h"
#include "tools/check/plans/catalog.h"
#include "tools/check/poison.h"
#include "tools/check/routines.h"
#include "tools/check/unreached.h"
#include "tools/check/workers.h"
#include "tools/commands.h"
#include "tools/imitate.h"
#include "tools/measure/timing.h"
#include "tools/opencl.h"
#include "tools/options.h"

#include <stdio.h>
#include <stdlib.h>

static const char about[] =
    "usage: clmm check [OPTION...]\n\n"
    "Tests a device before you trust it. It runs the default kernels, every preset and every\n"
    "compatible pair of variants on sizes around their edges, then the library for your own\n"
    "kernels, the Ozaki scheme, level-3 BLAS and the solvers, and all that a plan can add to a\n"
    "product. Whole numbers must equal the plain-C reference, and reals must be within the error\n"
    "bound. Most of the time goes to compiling. The exit status is 0 only if everything passed.\n\n"
    "  clmm check --jobs 16\n"
    "  clmm check --quick --type f64 --variants \"global=ring\"\n";

typedef struct {
    walk_scope scope;
    const char *selector;
    const mm_target *imitated;
    int64_t only; /* a step's number, or -1 */
    bool verbose;
    scenario_scope scenarios;
    bool with_products, with_fragments, with_ozaki, with_routines, with_plans;
} request;

/* The walk's steps, after them those of the public fragments, the Ozaki scheme and the routines,
 * and then the scenarios. */
typedef struct {
    walk products;
    fragments_trial fragments[MOST_FRAGMENTS_TRIALS];
    ozaki_trial ozaki[MOST_OZAKI_TRIALS];
    int first_ozaki, first_routine, first_scenario, count;
    cl_kernel poison;
    double start;
} task_list;

static void introduce(worker_shared *shared, const request *r, const task_list *all,
                      const mm_device *device)
{
    printf("%s, driver %s: %d steps\n", device->name, device->driver, all->count);
    if (r->with_products && !walk_is_narrowed(&r->scope))
        shared->failed += unreached_report(&all->products, device);
    if (all->count == 0 || r->only >= all->count) {
        puts("FAILED: nothing that this device can run matches the options");
        shared->failed++;
    }
    fflush(stdout);
}

static bool passes(worker_slot *slot, const request *r, const task_list *all, clmm_handle handle)
{
    const mm_device *device = &handle->runtime->device;
    const walk *w = &all->products;
    if (poison_apply(all->poison, handle) != CLMM_SUCCESS) {
        slot->report.passed = 0;
        snprintf(slot->report.text, sizeof slot->report.text, "%s", clmm_last_error());
        return false;
    }
    if (slot->task < w->count)
        return step_run(&slot->report, &w->steps[slot->task], handle, device);
    if (slot->task < all->first_ozaki)
        return fragments_run(&slot->report, &all->fragments[slot->task - w->count], handle);
    if (slot->task < all->first_routine)
        return ozaki_run(&slot->report, &all->ozaki[slot->task - all->first_ozaki], handle,
                         &(rng){(uint64_t)(slot->task - all->first_ozaki)});
    if (slot->task < all->first_scenario)
        return routines_run(&slot->report, slot->task - all->first_routine, r->scope.type,
                            r->scope.quick, handle);
    const char *group;
    const scenario *s =
        scenario_at(&group, slot->task - all->first_scenario, &r->scenarios, device);
    return scenario_run(&slot->report, group, s, handle);
}

/* Prints a line at each tenth of the run, once the run has taken some seconds. */
static void show_progress(int task, const task_list *all)
{
    enum { QUIET_SECONDS = 10 };
    int elapsed = (int)(mm_now() - all->start);
    if (elapsed >= QUIET_SECONDS && task * 10 / all->count > (task - 1) * 10 / all->count)
        fprintf(stderr, "at step %d of %d after %d:%02d\n", task, all->count, elapsed / 60,
                elapsed % 60);
}

static void run_step(worker_shared *shared, worker_slot *slot, const request *r,
                     const task_list *all, clmm_handle handle)
{
    if (!r->verbose)
        show_progress(slot->task, all);
    double start = mm_now();
    const mm_objection *before = mm_verdicts_newest(handle->runtime->verdicts);
    slot->is_busy = true;
    bool passed = passes(slot, r, all, handle);
    slot->is_busy = false;
    shared->passed += slot->report.passed;
    shared->failed += !passed;
    /* A slower kernel that stands in would pass unseen. */
    const mm_objection *after = mm_verdicts_newest(handle->runtime->verdicts);
    if (passed && after != before)
        printf("step %d fell back to another kernel, because %s\n", slot->task, after->why);
    if (!passed)
        printf("FAILED step %d: %s\n", slot->task, slot->report.text);
    else if (r->verbose)
        printf("step %d, %d products in %.1f s, ending with %s\n", slot->task, slot->report.passed,
               mm_now() - start, slot->report.text);
    fflush(stdout);
}

/* Each worker plans the same walk for itself, because the parent process must not call OpenCL. */
static clmm_status plan(task_list *all, const request *r, const mm_device *device)
{
    if (r->with_products && !walk_plan(&all->products, device, &r->scope))
        return mm_fail_memory("the walk");
    all->count = all->products.count;
    if (r->with_fragments)
        all->count += fragments_plan(all->fragments, device, r->scope.type);
    all->first_ozaki = all->count;
    if (r->with_ozaki)
        all->count += ozaki_plan(all->ozaki, device, r->scope.type, r->scope.quick);
    all->first_routine = all->count;
    if (r->with_routines)
        all->count += routines_count(device, r->scope.type);
    all->first_scenario = all->count;
    if (r->with_plans)
        all->count += scenario_count(&r->scenarios, device);
    return CLMM_SUCCESS;
}

static void take_tasks(worker_shared *shared, worker_slot *slot, const request *r,
                       const task_list *all, clmm_handle handle)
{
    do {
        slot->task = shared->next_task++;
        if (slot->task == 0)
            introduce(shared, r, all, &handle->runtime->device);
        if (slot->task < all->count && (r->only < 0 || r->only == slot->task))
            run_step(shared, slot, r, all, handle);
    } while (slot->task < all->count);
}

static clmm_status run_walk(worker_shared *shared, worker_slot *slot, const request *r,
                            clmm_handle handle)
{
    task_list all = {.start = mm_now()};
    MM_TRY(poison_create(&all.poison, handle));
    clmm_status status = plan(&all, r, &handle->runtime->device);
    if (status == CLMM_SUCCESS)
        take_tasks(shared, slot, r, &all, handle);
    walk_destroy(&all.products);
    clReleaseKernel(all.poison);
    /* A refused step waits for nothing, and PoCL crashes if the process exits while it compiles. */
    return status == CLMM_SUCCESS ? clmm_finish(handle) : status;
}

static int work(worker_shared *shared, worker_slot *slot, const void *data)
{
    const request *r = data;
    clmm_handle handle = NULL;
    clmm_status status = opencl_handle(&handle, r->selector, "checked");
    if (status == CLMM_SUCCESS)
        status = imitate(handle, r->imitated);
    if (status == CLMM_SUCCESS)
        status = run_walk(shared, slot, r, handle);
    clmm_destroy(handle);
    if (status == CLMM_SUCCESS || atomic_exchange(&shared->gave_up, true))
        return EXIT_SUCCESS;
    return command_exit("check", status);
}

int command_check(int argc, char **argv)
{
    request r = {.only = -1};
    const char *variants = NULL;
    int64_t jobs = 1, patience = 90;
    const option options[] = {
        {"quick", NULL, NULL, &r.scope.quick, "every variant once, not every pair", false},
        {"fragments", NULL, NULL, &r.with_fragments, "only the library for your own kernels",
         false},
        {"ozaki", NULL, NULL, &r.with_ozaki, "only the Ozaki scheme", false},
        {"routines", NULL, NULL, &r.with_routines, "only level-3 BLAS and the solvers", false},
        {"plans", "[NAME]", mm_parse_text, &r.scenarios.name,
         "only the scenarios of plans, or those with this in their name", false},
        {"variants", "TEXT", mm_parse_text, &variants, "force choices, as in \"tile=unit\"", false},
        {"type", "TYPE", mm_parse_type, &r.scope.type, "only these inputs: f16, f32 and so on",
         false},
        {"step", "N", mm_parse_count, &r.only, "only this step, to repeat a failure", false},
        DEVICE_OPTION(&r.selector),
        IMITATE_OPTION(&r.imitated),
        {"jobs", "N", mm_parse_size, &jobs, "processes that share the work (1)", false},
        {"patience", "N", mm_parse_size, &patience, "seconds that a step may stall (90)", false},
        {"verbose", NULL, NULL, &r.verbose, "print the steps that pass too", false},
        {0},
    };
    int exit_status = EXIT_SUCCESS;
    if (!options_parse(options, about, argc, argv, &exit_status))
        return exit_status;
    r.with_products = !r.with_fragments && !r.with_ozaki && !r.with_routines && !r.scenarios.name;
    r.with_fragments |= r.with_products && !variants;
    r.with_ozaki |= r.with_products && !variants;
    r.with_routines |= r.with_products && !variants;
    r.with_plans = r.scenarios.name || (r.with_products && !variants);
    r.scenarios.type = r.scope.type;
    r.scenarios.quick = r.scope.quick;
    char why[MM_TEXT_SIZE];
    if (!mm_choices_parse(&r.scope.forced, variants, why))
        return command_exit(argv[0], mm_fail(CLMM_BAD_ARGUMENT, "--variants: %s", why));
    if (jobs > MOST_WORKERS)
        return command_exit(argv[0], mm_fail(CLMM_BAD_ARGUMENT, "--jobs is %d, but the most is %d",
                                             (int)jobs, MOST_WORKERS));

    workers_result result = workers_run((int)jobs, (double)patience, work, &r);
    if (result.exit_status != EXIT_SUCCESS)
        return result.exit_status;
    printf("%d passed, %d failed\n", result.passed, result.failed);
    return result.failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
