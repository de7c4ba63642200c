/* One device's rows may differ a thousandfold in speed. Bars from zero on a single axis would hide
 * the slow rows, and a logarithmic axis would hide a loss of a tenth. So rows of like speed form a
 * band, which has a linear axis of its own. */
#ifndef TOOLS_CHART_BANDS_H
#define TOOLS_CHART_BANDS_H

#include "tools/chart/chart.h"

typedef struct {
    double above, most; /* it holds the rows whose longest bar is in (above, most] GFLOP/s */
    const char *unit;
    double unit_gflops;
    double step; /* between the axis's marks, in its unit */
    int steps;
} chart_band;

/* Moves a zeroed band to the fastest rows, and any other to the next slower ones. Returns false
 * when none are left. Rows without a bar are in the last band. */
bool band_next(chart_band *band, const chart_panel *panel);

bool band_holds(const chart_band *band, const chart_row *row);

#endif
