/* What one row of `clmm latency` measures. */
#ifndef TOOLS_LATENCY_FIGURES_H
#define TOOLS_LATENCY_FIGURES_H

#include "tools/shapes/shape.h"

/* Medians of two things that took turns. */
typedef struct {
    double product, empty_launch;
} latency_pair;

/* In seconds. */
typedef struct {
    double first;
    latency_pair host, varying, trip;
} latency_figures;

/* For a process that has not used clmm, and that ends soon after. */
clmm_status latency_measure(latency_figures *found, const shape *product, cl_device_id device);

#endif
