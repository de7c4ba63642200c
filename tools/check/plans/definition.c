#include "tools/check/plans/definition.h"

#include "lib/base/arithmetic.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* About a second's work. */
enum { MOST_TERMS = 100000000 };

mm_value definition_read(const rig *r, int input, const place *p)
{
    mm_value value = array_value(r->inputs[input], p);
    for (int nth = 0; nth < MOST_TWISTS; nth++)
        if (rig_hooks(r, nth)->read)
            value = rig_hooks(r, nth)->read(r, r->scenario->twists[nth].data, r->states[nth], input,
                                            p, value);
    return value;
}

/* Until the element is finished, its slack is the sum of the terms' sizes. */
void definition_add(expectation *element, mm_value a, mm_value b)
{
    element->re += (long double)a.re * b.re - (long double)a.im * b.im;
    element->im += (long double)a.re * b.im + (long double)a.im * b.re;
    element->slack += (fabs(a.re) + fabs(a.im)) * (fabs(b.re) + fabs(b.im));
}

void definition_finish(expectation *element, const rig *r, const place *p, int64_t terms)
{
    expectation sum = *element;
    /* An infinity in a real product has left NaN there. */
    if (!mm_type_is_complex(r->scalar_type))
        sum.im = 0;
    *element = (expectation){sum.re * r->alpha.re - sum.im * r->alpha.im,
                             sum.re * r->alpha.im + sum.im * r->alpha.re,
                             sum.slack * (fabs(r->alpha.re) + fabs(r->alpha.im)), ELEMENT_KNOWN};
    if (r->beta.re != 0 || r->beta.im != 0)
        definition_add(element, r->beta, array_value(r->addend, p));
    /* A complex component has two terms for each k, and scaling adds a few roundings. */
    int64_t roundings = (terms + 3) * (mm_type_is_complex(r->scalar_type) ? 2 : 1);
    double error = (double)roundings * mm_type_epsilon(r->scalar_type) + r->further_error;
    element->slack *= r->is_exact ? 0 : error;
    for (int nth = 0; nth < MOST_TWISTS; nth++)
        if (rig_hooks(r, nth)->write)
            rig_hooks(r, nth)->write(r, r->scenario->twists[nth].data, r->states[nth], p, element);
}

/* One member's input, as rows by k. */
static void read_matrix(mm_value *values, const rig *r, int input, place p)
{
    const scenario *s = r->scenario;
    int64_t *row = &p.at[input == MM_LHS ? PLACE_ROW : PLACE_COL];
    int64_t *k = &p.at[input == MM_LHS ? PLACE_COL : PLACE_ROW];
    for (*row = 0; *row < (input == MM_LHS ? s->m : s->n); ++*row)
        for (*k = 0; *k < s->k; ++*k)
            *values++ = definition_read(r, input, &p);
}

/* Works out one element in `sparseness`, at random. */
static void define_member(expectation *expected, const rig *r, place p, mm_value *values,
                          int sparseness, dice *d)
{
    const scenario *s = r->scenario;
    mm_value *lhs = values, *rhs = values + s->m * s->k;
    read_matrix(lhs, r, MM_LHS, p);
    read_matrix(rhs, r, MM_RHS, p);
    for (int64_t nth = 0; nth < s->m * s->n; nth++) {
        int64_t row = p.at[PLACE_ROW] = nth / s->n, col = p.at[PLACE_COL] = nth % s->n;
        expectation element = {.state = ELEMENT_UNSAMPLED};
        if (roll(d, sparseness) == 0) {
            for (int64_t k = 0; k < s->k; k++)
                definition_add(&element, lhs[row * s->k + k], rhs[col * s->k + k]);
            definition_finish(&element, r, &p, s->k);
        }
        expected[array_index(r->out, &p)] = element;
    }
    r->report->pulse++;
}

static bool define_usually(expectation *expected, const rig *r)
{
    const scenario *s = r->scenario;
    mm_value *values = calloc((size_t)((s->m + s->n) * s->k + 1), sizeof *values);
    if (!values)
        return false;
    int sparseness = (int)(1 + place_count(&r->out->shape, MOST_RANK) * s->k / MOST_TERMS);
    dice d = {1};
    place p = {0};
    do
        define_member(expected, r, p, values, sparseness, &d);
    while (place_next(&p, &r->out->shape, PLACE_ROW));
    free(values);
    return true;
}

expectation *definition_of(const rig *r)
{
    expectation *expected = calloc((size_t)r->out->length, sizeof *expected);
    for (int nth = 0; expected && nth < MOST_TWISTS; nth++) {
        if (rig_hooks(r, nth)->define) {
            rig_hooks(r, nth)->define(r, r->scenario->twists[nth].data, r->states[nth], expected);
            return expected;
        }
    }
    if (expected && define_usually(expected, r))
        return expected;
    free(expected);
    return NULL;
}

/* ---- Judging ---- */

static double rounded(mm_type type, long double number)
{
    number = mm_type_is_integer(type) ? fmodl(number, 0x1p32) : number;
    return mm_round(mm_type_real(type), (mm_value){(double)number, 0}).re;
}

/* Rounding keeps the order of numbers, so the ends of the range may be rounded in its place. */
static bool is_within(mm_type type, double got, long double wanted, long double slack)
{
    if (isnan(wanted))
        return isnan(got);
    return rounded(type, wanted - slack) <= got && got <= rounded(type, wanted + slack);
}

static bool element_holds(const array *out, const expectation *wanted, const void *result,
                          int64_t index)
{
    size_t size = (size_t)mm_type_bytes(out->type), start = (size_t)index * size;
    if (wanted->state == ELEMENT_UNTOUCHED)
        return memcmp((const char *)result + start, (const char *)out->host + start, size) == 0;
    mm_value got = mm_load(out->type, result, index);
    if (wanted->state == ELEMENT_UNSAMPLED)
        return !isnan(got.re) && !isnan(got.im);
    return is_within(out->type, got.re, wanted->re, wanted->slack) &&
           (!mm_type_is_complex(out->type) ||
            is_within(out->type, got.im, wanted->im, wanted->slack));
}

static bool tell_of(rig *r, const expectation *wanted, const void *result, int64_t index,
                    const char *source)
{
    const array *out = r->out;
    if (wanted->state == ELEMENT_UNTOUCHED)
        return mm_refuse(r->why, "%s wrote element %lld of the buffer, which is not of the output",
                         source, (long long)index);
    place p = {0};
    int64_t nth = 0;
    while (array_index(out, &p) != index && place_next(&p, &out->shape, MOST_RANK))
        nth++;
    mm_value got = mm_load(out->type, result, index);
    return mm_refuse(r->why,
                     "%s gives %.17g%+.17gi for [%lld][%lld, %lld], element %lld of the buffer, "
                     "but the definition gives %.17Lg%+.17Lgi within %.3Lg",
                     source, got.re, got.im,
                     (long long)(nth / out->shape.at[PLACE_ROW] / out->shape.at[PLACE_COL]),
                     (long long)p.at[PLACE_ROW], (long long)p.at[PLACE_COL], (long long)index,
                     wanted->re, wanted->im, wanted->slack);
}

bool definition_holds(rig *r, const expectation *expected, const void *result, const char *source)
{
    for (int64_t index = 0; index < r->out->length; index++)
        if (!element_holds(r->out, &expected[index], result, index))
            return tell_of(r, &expected[index], result, index, source);
    return true;
}
