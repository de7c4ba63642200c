#include "blas/weigh.h"
#include "lib/base/arithmetic.h"
#include "lib/device/units.h"
#include "lib/host/call.h"
#include <math.h>

/* What is assumed until it has been measured. Rates are operations or bytes a second. */
#define HOST_CORE_RATE 64e9 /* in f64, and twice that in f32 */
#define LOOPS_RATE 1e9
#define UNSEEN_DEVICE_RATE 30e12
#define ALU_RATE 1.95e9 /* of a GPU on its maker's own driver */
#define OTHER_ALU_RATE 1.25e9
#define BUS_RATE 20e9
#define CALL_TIME 100e-6
#define COLUMN_TIME 4e-6 /* of a solve or a factorization, whose columns follow one another */
#define START_TIME 0.4   /* of OpenCL */
/* Of a kind's kernels and pinned memory. The kernels are mostly in the disk cache, but not always.
 */
#define BUILD_TIME 0.2

/* The device must promise to be this many times faster than a host that has been measured, and
 * than one that has not. */
#define MARGIN 1.2
#define UNMEASURED_MARGIN 3.0

/* The share of the host's time that may be spent on trying a device again that was slow. */
#define TRIAL_SHARE 0.02

/* A set-up begins once the savings that were missed for want of it are this share of its time. */
#define MISSED_SHARE 0.75

static int64_t shortest_dimension(const mm_routine_call *call)
{
    int64_t shortest = INT64_MAX;
    for (const mm_argument *each = call->routine->arguments; each->kind; each++)
        if (each->kind == MM_ARGUMENT_SIZE)
            shortest = mm_min(shortest, call->sizes[each->index]);
    return shortest;
}

/* How many times `value` exceeds `least` by a factor of 2^bits, from 0 to count - 1. */
static int bucket(double value, double least, int bits, int count)
{
    int steps = value > least ? ilogb(value / least) / bits : 0;
    return steps < count ? steps : count - 1;
}

static mm_blas_kind *kind_of(mm_blas_history *history, const mm_routine_call *call)
{
    int volume = bucket(mm_call_volume(call), MM_BLAS_LEAST_VOLUME, 2, MM_BLAS_VOLUMES);
    int thinness = bucket((double)shortest_dimension(call), 8, 2, MM_BLAS_THINNESSES);
    int transposes = 2 * mm_call_transposes(call, MM_A) +
                     (mm_call_transposes(call, MM_B) || call->side == CLMM_RIGHT);
    return &history->kinds[mm_blas_routine_index(call)][mm_blas_type_index(call->type)][volume]
                          [thinness][transposes];
}

/* A host factors at about half the rate at which it multiplies. */
static double slowness(const mm_routine_call *call)
{
    return call->routine->output == MM_A ? 2 : 1;
}

/* A kind that has not been measured is taken to run at the host's best. */
double mm_blas_host_time(mm_blas_history *history, const mm_blas_situation *now,
                         const mm_routine_call *call)
{
    double pace = kind_of(history, call)->host_pace;
    if (pace == 0 && now->host_cores == 0)
        pace = 1 / LOOPS_RATE;
    if (pace == 0)
        pace = slowness(call) * history->best_host_pace[mm_blas_type_index(call->type)];
    if (pace == 0)
        pace = slowness(call) /
               (now->host_cores * HOST_CORE_RATE * (mm_blas_is_double(call->type) ? 1 : 2));
    return mm_call_operations(call) * pace;
}

static double device_rate(const mm_blas_situation *now, bool is_double)
{
    const mm_device *device = now->device;
    if (!device)
        return UNSEEN_DEVICE_RATE;
    double alu_rate = device->vendor == MM_VENDOR_OTHER ? OTHER_ALU_RATE : ALU_RATE;
    double rate = fmax(mm_device_alus(device), 1) * alu_rate;
    if (!is_double || device->fast_f64 || device->is_cpu)
        return rate;
    /* The GPUs that are made for graphics have few f64 ALUs, but the Ozaki scheme does without. */
    return now->may_use_ozaki && device->units != MM_UNITS_NONE ? rate / 4 : rate / 32;
}

/* A GEMM's C crosses the bus once, but the host may have to add to it. What another routine updates
 * goes up, into a backup, and down. */
static double bytes_moved(const mm_routine_call *call)
{
    int visits_of_update = mm_call_is(call, MM_ROUTINE_gemm) ? 2 : 3;
    mm_access access = mm_call_access(call);
    double elements = 0;
    for (mm_operand matrix = 0; matrix < MM_MATRICES; matrix++) {
        mm_view view = mm_call_view(call, matrix);
        elements += (double)view.rows * (double)view.cols * (view.triangle ? 0.5 : 1) *
                    (mm_includes(access.read & access.written, matrix) ? visits_of_update : 1);
    }
    return elements * mm_type_bytes(call->type);
}

/* Other threads' calls come first. */
static double modelled_time(const mm_blas_situation *now, const mm_routine_call *call)
{
    bool is_serial = mm_blas_is_lapack(call) || mm_call_is(call, MM_ROUTINE_trsm);
    double time = CALL_TIME + bytes_moved(call) / BUS_RATE +
                  (is_serial ? COLUMN_TIME * (double)mm_call_extent(call, MM_ORDER) : 0) +
                  mm_call_operations(call) / device_rate(now, mm_blas_is_double(call->type));
    return time * (1 + now->calls_on_device);
}

static double margin_of(const mm_blas_kind *kind)
{
    return kind->host_pace > 0 ? MARGIN : UNMEASURED_MARGIN;
}

/* What the device would save on the call; 0 if it is not clearly faster. */
static double gain_of(mm_blas_history *history, const mm_blas_situation *now,
                      const mm_routine_call *call)
{
    if (mm_call_is_zero(call, MM_ALPHA))
        return 0;
    const mm_blas_kind *kind = kind_of(history, call);
    double host = mm_blas_host_time(history, now, call);
    double device = modelled_time(now, call) * (kind->device_factor > 0 ? kind->device_factor : 1);
    return device * margin_of(kind) < host ? host - device : 0;
}

bool mm_blas_gains(mm_blas_history *history, const mm_blas_situation *now,
                   const mm_routine_call *call)
{
    return gain_of(history, now, call) > 0;
}

/* A device may have been slow only for a while, so it gets another try now and then. */
static bool deserves_trial(mm_blas_history *history, const mm_blas_situation *now,
                           const mm_routine_call *call)
{
    const mm_blas_kind *kind = kind_of(history, call);
    double modelled = modelled_time(now, call);
    return !mm_call_is_zero(call, MM_ALPHA) &&
           modelled * margin_of(kind) < mm_blas_host_time(history, now, call) &&
           modelled * kind->device_factor < TRIAL_SHARE * kind->host_time;
}

/* A call waits for a set-up only if it alone saves the time that is left. A set-up that is overdue
 * is compiling, and may go on for long. A set-up in the background is free unless the program ends
 * meanwhile and has to wait for it. So it begins only once the program has shown that it repeats
 * such calls. */
mm_blas_choice mm_blas_weigh(mm_blas_history *history, const mm_blas_situation *now,
                             const mm_routine_call *call)
{
    double gain = gain_of(history, now, call);
    if (kind_of(history, call)->built)
        return (mm_blas_choice){.sends = gain > 0 || deserves_trial(history, now, call)};
    double cost = BUILD_TIME + (now->device ? 0 : START_TIME), missed = history->missed_savings;
    if (gain >= fmax(cost - now->set_up_age, now->set_up_age / 2))
        return (mm_blas_choice){.sets_up = true, .patience = gain};
    bool has_shown = (missed > 0 || now->device) && missed + gain >= MISSED_SHARE * cost;
    return (mm_blas_choice){.sets_up = gain > 0 && (has_shown || history->balance >= cost)};
}

/* Page faults, other processes and compilers make a call slower, never faster. So a faster
 * measurement replaces the estimate, and a slower one only moves it. */
static double updated(double estimate, double measured)
{
    if (estimate == 0 || measured < estimate)
        return measured;
    return (estimate + fmin(measured, 3 * estimate)) / 2;
}

void mm_blas_note_set_up(mm_blas_history *history, const mm_routine_call *call)
{
    kind_of(history, call)->built = true;
    history->missed_savings = 0;
}

void mm_blas_note_host(mm_blas_history *history, const mm_blas_situation *now,
                       const mm_routine_call *call, double time)
{
    if (mm_call_is_zero(call, MM_ALPHA))
        return;

    mm_blas_kind *kind = kind_of(history, call);
    double pace = time / mm_call_operations(call);
    kind->host_pace = updated(kind->host_pace, pace);
    kind->host_time += time;
    if (!kind->built)
        history->missed_savings += gain_of(history, now, call);
    double *best = &history->best_host_pace[mm_blas_type_index(call->type)];
    pace /= slowness(call);
    if (now->host_cores > 0 && shortest_dimension(call) >= 1024 && (*best == 0 || pace < *best))
        *best = pace;
}

/* A kind's first call allocates, and so says little about the next. */
void mm_blas_note_device(mm_blas_history *history, const mm_blas_situation *now,
                         const mm_routine_call *call, double time)
{
    mm_blas_kind *kind = kind_of(history, call);
    if (kind->has_run)
        kind->device_factor = updated(kind->device_factor, time / modelled_time(now, call));
    kind->has_run = true;
    kind->host_time = 0;
    history->balance += mm_blas_host_time(history, now, call) - time;
}
