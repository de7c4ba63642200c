/* usage: purification [CELLS]
 *
 * The ground state of a tight-binding ring without diagonalising it. The ring is dimerised, like
 * polyacetylene, so it has a gap at zero and its energy has a closed form.
 *
 * The density matrix P projects on the states below the gap. McWeeny's purification finds it by
 * repeating P <- 3 P^2 - 2 P^3. In terms of X = 1 - 2 P that is X <- X (3 - X^2) / 2, which takes X
 * from a scaled H to the sign of H. The matrices stay on the device, and only diagonals travel. */
#include "support.h"
#include <math.h>

static const double strong = 1.2, weak = 0.8; /* hopping within a cell, and between cells */

typedef struct {
    clmm_handle handle;
    int64_t n;        /* sites: two for each cell */
    double *diagonal; /* the one that was last downloaded */
} ring;

static cl_mem allocate(const ring *r)
{
    cl_mem matrix;
    check(clmm_allocate(r->handle, (size_t)(r->n * r->n) * sizeof(double), &matrix));
    return matrix;
}

static cl_mem hamiltonian(const ring *r, double scale)
{
    int64_t n = r->n;
    double *h = calloc((size_t)(n * n), sizeof *h);
    require(h != NULL, "out of memory");
    for (int64_t site = 0; site < n; site++) {
        int64_t next = (site + 1) % n;
        h[site + next * n] = h[next + site * n] = -scale * (site % 2 ? weak : strong);
    }
    cl_mem matrix = allocate(r);
    check(clmm_upload(r->handle, CLMM_F64, n, n, h, n, matrix, 0, n));
    free(h);
    return matrix;
}

static void multiply(const ring *r, cl_mem c, double alpha, cl_mem a, cl_mem b)
{
    int64_t n = r->n;
    check(clmm_dgemm(r->handle, CLMM_COL_MAJOR, CLMM_NO_TRANS, CLMM_NO_TRANS, n, n, n, alpha, a, 0,
                     n, b, 0, n, 0, c, 0, n, 0, NULL, NULL));
}

/* A diagonal is a block of one row whose columns are n + 1 apart. */
static double trace(ring *r, cl_mem matrix)
{
    check(clmm_download(r->handle, CLMM_F64, 1, r->n, matrix, 0, r->n + 1, r->diagonal, 1));
    double sum = 0;
    for (int64_t i = 0; i < r->n; i++)
        sum += r->diagonal[i];
    return sum;
}

/* next = X (3 - X^2) / 2. Returns the mean eigenvalue of 1 - X^2, which is 0 once X is pure. */
static double purify(ring *r, cl_mem next, cl_mem x, cl_mem work)
{
    multiply(r, work, -0.5, x, x);
    double impurity = 1 + 2 * trace(r, work) / (double)r->n;
    for (int64_t i = 0; i < r->n; i++)
        r->diagonal[i] += 1.5;
    check(clmm_upload(r->handle, CLMM_F64, 1, r->n, r->diagonal, 1, work, 0, r->n + 1));
    multiply(r, next, 1, x, work);
    return impurity;
}

/* The trace of P H, which is that of -X H / 2 because H has none. */
static double purified_energy(ring *r)
{
    cl_mem h = hamiltonian(r, 1), x = hamiltonian(r, 1 / (strong + weak));
    cl_mem next = allocate(r), work = allocate(r);
    /* Each step squares the error, so the one that finds 1e-10 leaves only rounding. */
    double impurity = 1;
    for (int step = 1; !(impurity < 1e-10); step++) {
        require(step <= 50, "the purification does not converge");
        impurity = purify(r, next, x, work);
        printf("step %2d: impurity %.1e\n", step, impurity);
        cl_mem last = x;
        x = next;
        next = last;
    }
    multiply(r, work, -0.5, x, h);
    double energy = trace(r, work);
    clmm_free(h);
    clmm_free(x);
    clmm_free(next);
    clmm_free(work);
    return energy;
}

/* The sum over the lower band. */
static double exact_energy(int64_t cells)
{
    double sum = 0;
    for (int64_t i = 0; i < cells; i++) {
        double k = 2 * acos(-1) * (double)i / (double)cells;
        sum -= sqrt(strong * strong + weak * weak + 2 * strong * weak * cos(k));
    }
    return sum;
}

int main(int argc, char **argv)
{
    char *end = "";
    int64_t cells = argc > 1 ? strtol(argv[1], &end, 10) : 250;
    require(argc <= 2 && !*end && cells >= 2 && cells <= 100000,
            "usage: purification [CELLS], with from 2 to 100000 cells");

    ring r = {.n = 2 * cells, .diagonal = calloc((size_t)(2 * cells), sizeof(double))};
    require(r.diagonal != NULL, "out of memory");
    check(clmm_create(&r.handle));
    double energy = purified_energy(&r), exact = exact_energy(cells);
    clmm_destroy(r.handle);
    free(r.diagonal);

    printf("energy of a cell: %.13f by purification, %.13f exactly\n", energy / (double)cells,
           exact / (double)cells);
    require(fabs(energy - exact) <= 1e-12 * fabs(exact), "the energy is wrong");
    return EXIT_SUCCESS;
}
