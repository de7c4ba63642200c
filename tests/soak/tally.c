#include "tests/soak/tally.h"

#include <clmm.h>
#include <stdio.h>
#include <sys/mman.h>
#include <time.h>

tally *totals;
static atomic_long own_programs;

/* The linker's names for a wrapped function. */
/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
__typeof__(clCreateProgramWithSource) __real_clCreateProgramWithSource,
    __wrap_clCreateProgramWithSource;
__typeof__(clCreateProgramWithBinary) __real_clCreateProgramWithBinary,
    __wrap_clCreateProgramWithBinary;

cl_program __wrap_clCreateProgramWithSource(cl_context context, cl_uint count, const char **texts,
                                            const size_t *lengths, cl_int *code)
{
    totals->builds++;
    own_programs++;
    return __real_clCreateProgramWithSource(context, count, texts, lengths, code);
}

cl_program __wrap_clCreateProgramWithBinary(cl_context context, cl_uint count,
                                            const cl_device_id *devices, const size_t *lengths,
                                            const unsigned char **binaries, cl_int *statuses,
                                            cl_int *code)
{
    own_programs++;
    return __real_clCreateProgramWithBinary(context, count, devices, lengths, binaries, statuses,
                                            code);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

long tally_own_programs(void)
{
    return own_programs;
}

double tally_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec - totals->start;
}

bool tally_create(void)
{
    totals = mmap(NULL, sizeof *totals, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (totals == MAP_FAILED)
        return false;
    totals->start = tally_seconds();
    return true;
}

void tally_name_device(const mm_device *device)
{
    if (!atomic_exchange(&totals->has_named_device, true))
        printf("  on %s, driver %s\n", device->name, device->driver);
}

long tally_add(const product *p)
{
    totals->types[p->form.input]++;
    totals->entries[p->entry]++;
    totals->sizes[p->size]++;
    totals->forced += !mm_choices_are_open(&p->theme->forced);
    for (int i = 0; i < p->traits.count; i++)
        totals->reached[p->traits.ids[i]] = true;
    return ++totals->passed;
}

const char *entry_name(entry_point entry)
{
    static const char *const names[ENTRY_END] = {"GEMM", "batched", "host", "plan"};
    return names[entry];
}

/* Where each input has a row of its own, either stands for both. */
static void print_variants(void)
{
    const char *last = "";
    variant_row row, other;
    printf("\n  variants:");
    for (int id = 0; trait_row(&row, id); id++) {
        bool is_new = totals->reached[id];
        for (int before = 0; before < id && is_new && trait_row(&other, before); before++)
            is_new = !totals->reached[before] || other.key != row.key || other.value != row.value;
        if (!is_new)
            continue;
        bool goes_on = row.key->name == last;
        printf("%s%s%c%s", goes_on ? "" : " ", goes_on ? "" : row.key->name, goes_on ? ',' : '=',
               row.key->value_name(row.value));
        last = row.key->name;
    }
}

void tally_print(void)
{
    printf("  themes: %ld, with %ld products under forced choices\n  types:", totals->themes,
           totals->forced);
    for (mm_type type = MM_F16; type < MM_INPUT_END; type++)
        printf(" %ld %s", totals->types[type], mm_type_name(type));
    printf("\n  calls:");
    for (entry_point entry = 0; entry < ENTRY_END; entry++)
        printf(" %ld %s", totals->entries[entry], entry_name(entry));
    printf("\n  sizes:");
    for (size_class size = 0; size < SIZE_END; size++)
        printf(" %ld %s", totals->sizes[size], size_class_name(size));
    print_variants();
    putchar('\n');
}
