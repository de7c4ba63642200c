#include "tools/chart/file.h"
#include "lib/base/error.h"
#include "lib/table/file.h"
#include "tools/chart/chart.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

const char *parse_chart_path(void *value, const char *text)
{
    const char *dot = strrchr(text, '.');
    return dot && strcasecmp(dot, ".svg") == 0 ? mm_parse_text(value, text)
                                               : "a name that ends in .svg";
}

static clmm_status fail_to_write(clmm_status status, const char *path)
{
    return mm_fail(status, "cannot write %s: %s", path, strerror(errno));
}

clmm_status chart_check_path(const char *path)
{
    bool existed = access(path, F_OK) == 0;
    FILE *svg = fopen(path, "a");
    if (!svg)
        return fail_to_write(CLMM_BAD_ARGUMENT, path);
    fclose(svg);
    if (!existed)
        remove(path);
    return CLMM_SUCCESS;
}

static clmm_status save(const char *path, const chart_panel *panels, int count)
{
    FILE *svg = fopen(path, "w");
    if (!svg)
        return fail_to_write(CLMM_BAD_ARGUMENT, path);
    chart_draw(svg, panels, count);
    bool has_failed = ferror(svg);
    has_failed |= fclose(svg) != 0;
    return has_failed ? fail_to_write(CLMM_UNSUPPORTED, path) : CLMM_SUCCESS;
}

clmm_status chart_save_text(const char *path, const char *csv)
{
    chart_panel panel = {0};
    clmm_status status = chart_read(&panel, "this run", csv, &(selection){0});
    if (!status)
        status = save(path, &panel, 1);
    free(panel.rows);
    return status;
}

static clmm_status read_file(chart_panel *panel, const char *file, const selection *wanted)
{
    char *csv = NULL;
    MM_TRY(mm_file_read(&csv, file));
    clmm_status status = chart_read(panel, file, csv, wanted);
    free(csv);
    return status;
}

clmm_status chart_save_files(const char *path, const words *files, const selection *wanted)
{
    chart_panel panels[SELECTION_MAX_ITEMS] = {0};
    clmm_status status = CLMM_SUCCESS;
    for (int i = 0; i < files->count && !status; i++)
        status = read_file(&panels[i], files->items[i], wanted);
    if (!status)
        status = save(path, panels, files->count);
    for (int i = 0; i < files->count; i++)
        free(panels[i].rows);
    return status;
}
