#include "tools/bench/report.h"
#include "lib/api/handle.h"
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static const char *const verdict_words[] = {[VERDICT_RIGHT] = "ok",
                                            [VERDICT_WRONG] = "WRONG",
                                            [VERDICT_REFUSED] = "refused",
                                            [VERDICT_FAILED] = "FAILED"};

const char *report_margin(const bench *run)
{
    return run->csv ? "# " : "";
}

static double billions(double amount, score by)
{
    return 1e-9 * amount / by.seconds;
}

/* Of the hardware's limit; 0 if that is not known. */
static double share(const bench *run, const bench_row *row)
{
    return row->ours.seconds > 0 ? limit_seconds(&run->limit, row->shape) / row->ours.seconds : 0;
}

/* ---- The table ---- */

static int name_width(const bench *run)
{
    size_t width = strlen("name");
    for (size_t i = 0; i < run->shapes.count; i++)
        if (strlen(run->shapes.items[i].name) > width)
            width = strlen(run->shapes.items[i].name);
    return (int)width;
}

static void table_heading(const bench *run)
{
    printf("\n%-*s %-4s %-2s %-21s %10s %9s %7s", name_width(run), "name", "type", "op",
           "m x n x k (batch)", "time/us", "GFLOP/s", "GB/s");
    if (limit_is_given(&run->limit))
        printf(" %8s", "of limit");
    for (int i = 0; i < run->peers.count; i++)
        printf(" %9s %6s", run->peers.present[i].peer->name, "ratio");
    putchar('\n');
}

static void table_shape(const bench *run, const shape *item)
{
    char sizes[96];
    int length = snprintf(sizes, sizeof sizes, "%" PRId64 "x%" PRId64 "x%" PRId64, item->m, item->n,
                          item->k);
    if (item->batch > 1)
        snprintf(sizes + length, sizeof sizes - length, " (%" PRId64 ")", item->batch);
    printf("%-*s %-4s %c%c %-21s", name_width(run), item->name, mm_type_name(item->type),
           transpose_letter(item->trans_a), transpose_letter(item->trans_b), sizes);
}

static void table_figures(const bench *run, const bench_row *row)
{
    double flops = shape_flops(row->shape);
    printf(" %10.1f %9.1f %7.1f", row->ours.seconds * 1e6, billions(flops, row->ours),
           billions(shape_bytes(row->shape), row->ours));
    if (share(run, row) > 0)
        printf(" %7.1f%%", 100 * share(run, row));
    else if (limit_is_given(&run->limit))
        printf(" %8s", "-");
    for (int i = 0; i < run->peers.count; i++) {
        score theirs = row->peers[i];
        if (theirs.seconds == 0)
            printf(" %9s %6s", "-", "-");
        else if (theirs.verdict == VERDICT_WRONG)
            printf(" %9.1f %6s", billions(flops, theirs), verdict_words[VERDICT_WRONG]);
        else
            printf(" %9.1f %6.2f", billions(flops, theirs), theirs.seconds / row->ours.seconds);
    }
}

static void table_row(const bench *run, const bench_row *row, const char *chosen, const char *note)
{
    const char *forced = run->variants.items[row->variant];
    table_shape(run, row->shape);
    if (row->ours.seconds > 0)
        table_figures(run, row);
    if (*forced)
        printf("  [%s]", forced);
    if (row->ours.verdict != VERDICT_RIGHT)
        printf("  %s: %s", verdict_words[row->ours.verdict], note);
    if (run->verbose && *chosen)
        printf("\n    %s", chosen);
    putchar('\n');
}

/* ---- CSV ---- */

static void csv_heading(const bench *run)
{
    fputs(
        "group,name,type,trans_a,trans_b,m,n,k,batch,beta,seconds,gflops,gbytes_per_second,result",
        stdout);
    if (limit_is_given(&run->limit))
        fputs(",share_of_limit", stdout);
    for (int i = 0; i < run->peers.count; i++) {
        const char *name = run->peers.present[i].peer->name;
        printf(",%s_gflops,%s_ratio,%s_result", name, name, name);
    }
    puts(",forced,chosen,note");
}

static void csv_text(const char *text, char after)
{
    const char *quote = strpbrk(text, ",\"\r\n#") ? "\"" : "";
    fputs(quote, stdout);
    for (; *text; text++) {
        if (*text == '"')
            putchar('"');
        putchar(*text);
    }
    printf("%s%c", quote, after);
}

static void csv_row(const bench *run, const bench_row *row, const char *chosen, const char *note)
{
    const shape *item = row->shape;
    csv_text(item->group, ',');
    csv_text(item->name, ',');
    printf("%s,%c,%c,%" PRId64 ",%" PRId64 ",%" PRId64 ",%" PRId64 ",%g,", mm_type_name(item->type),
           transpose_letter(item->trans_a), transpose_letter(item->trans_b), item->m, item->n,
           item->k, item->batch, item->beta);
    if (row->ours.seconds > 0)
        printf("%.6g,%.6g,%.6g,", row->ours.seconds, billions(shape_flops(item), row->ours),
               billions(shape_bytes(item), row->ours));
    else
        fputs(",,,", stdout);
    csv_text(verdict_words[row->ours.verdict], ',');
    if (share(run, row) > 0)
        printf("%.4g", share(run, row));
    if (limit_is_given(&run->limit))
        putchar(',');
    for (int i = 0; i < run->peers.count; i++) {
        score theirs = row->peers[i];
        if (row->ours.seconds > 0 && theirs.seconds > 0)
            printf("%.6g,%.4g,", billions(shape_flops(item), theirs),
                   theirs.seconds / row->ours.seconds);
        else
            fputs(",,", stdout);
        csv_text(verdict_words[theirs.verdict], ',');
    }
    csv_text(run->variants.items[row->variant], ',');
    csv_text(chosen, ',');
    csv_text(note, '\n');
}

/* ---- Either. Every line is flushed, so that a run cut short keeps what it has measured. ---- */

static void report_tuning(const bench *run)
{
    const mm_tuning *tuning = &run->handle->runtime->tuning;
    for (int file = 0; file < tuning->path.count; file++) {
        size_t count = 0;
        for (size_t i = 0; i < tuning->count; i++)
            count += tuning->entries[i].file == file;
        if (count > 0)
            printf("%stuning is in force: %zu %s from %s (CLMM_TUNING=none times the defaults)\n",
                   report_margin(run), count, count == 1 ? "entry" : "entries",
                   tuning->path.files[file]);
    }
}

void report_setting(const bench *run)
{
    const char *margin = report_margin(run);
    printf("%sclmm %d.%d.%d on %s, driver %s\n", margin, CLMM_VERSION_MAJOR, CLMM_VERSION_MINOR,
           CLMM_VERSION_PATCH, run->device.name, run->device.driver);
    report_tuning(run);
    for (int i = 0; i < run->peers.count; i++)
        printf("%s%s: %s\n", margin, run->peers.present[i].peer->name, run->peers.present[i].about);
    for (int i = 0; i < run->peers.absent_count; i++)
        printf("%s%s is left out: %s\n", margin, run->peers.absent[i].peer->name,
               run->peers.absent[i].about);
    if (run->limit.is_measured)
        printf("%s%.0f GB/s in a copy on the device\n", margin, run->limit.gbytes_per_second);
}

void report_begin(const bench *run)
{
    report_setting(run);
    if (run->wanted.max_gflop > 0)
        printf("%sshapes of at most %g GFLOP (--max-gflop)\n", report_margin(run),
               run->wanted.max_gflop);
    (run->csv ? csv_heading : table_heading)(run);
    fflush(stdout);
}

void report_row(const bench *run, const bench_row *row, const char *chosen, const char *note)
{
    (run->csv ? csv_row : table_row)(run, row, chosen, note);
    fflush(stdout);
}

void report_peer_note(const bench *run, int index, const contender *runner)
{
    if (runner->verdict == VERDICT_RIGHT || (runner->verdict == VERDICT_REFUSED && !run->verbose))
        return;
    printf("%s    %s %s: %s\n", report_margin(run), run->peers.present[index].peer->name,
           verdict_words[runner->verdict], runner->note);
    fflush(stdout);
}
