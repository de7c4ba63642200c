#include "tools/chart/bands.h"
#include "lib/base/arithmetic.h"
#include <math.h>

enum { WIDEST_RANGE = 8, MOST_STEPS = 7 };

static double longest_bar(const chart_row *row)
{
    double longest = 0;
    for (int series = 0; series < CHART_SERIES; series++)
        longest = fmax(longest, row->bars[series].gflops);
    return longest;
}

/* 0 if no row up to the limit has a bar. */
static double fastest_up_to(const chart_panel *panel, double limit)
{
    double fastest = 0;
    for (size_t i = 0; i < panel->count; i++)
        if (longest_bar(&panel->rows[i]) <= limit)
            fastest = fmax(fastest, longest_bar(&panel->rows[i]));
    return fastest;
}

/* Marks are 1, 2 or 5 times a power of ten apart. */
static void choose_axis(chart_band *band)
{
    static const double multiples[] = {1, 2, 5, 10};
    double gflops = band->most > 0 ? band->most : 1;
    band->unit = gflops >= 1e3 ? "TFLOP/s" : gflops >= 1 ? "GFLOP/s" : "MFLOP/s";
    band->unit_gflops = gflops >= 1e3 ? 1e3 : gflops >= 1 ? 1 : 1e-3;
    double length = gflops / band->unit_gflops, decade = pow(10, floor(log10(length / MOST_STEPS)));
    for (int i = 0; i < MM_COUNT(multiples); i++) {
        band->step = multiples[i] * decade;
        band->steps = (int)ceil(length / band->step);
        if (band->steps <= MOST_STEPS)
            return;
    }
}

bool band_next(chart_band *band, const chart_panel *panel)
{
    if (band->above < 0)
        return false;
    band->most = fastest_up_to(panel, band->unit ? band->above : INFINITY);
    band->above = band->most / WIDEST_RANGE;
    if (fastest_up_to(panel, band->above) == 0)
        band->above = -1;
    choose_axis(band);
    return true;
}

bool band_holds(const chart_band *band, const chart_row *row)
{
    return longest_bar(row) > band->above && longest_bar(row) <= band->most;
}
