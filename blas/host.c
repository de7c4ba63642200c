#include "blas/host.h"
#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    void *address; /* NULL if there is none */
    bool wide;
} found;

/* The reference BLAS, OpenBLAS and the others all answer to the first of these on Debian. */
static const char *const usual_libraries[2][2] = {{"libblas.so.3", "libopenblas.so.0"},
                                                  {"libblas64.so.3", "libopenblas64.so.0"}};

static void *open_if_loaded(const char *path)
{
    return dlopen(path, RTLD_LAZY | RTLD_NOLOAD);
}

/* Passing a call to ourselves, or to our twin, would never end. */
static bool is_stand_in(void *library, const void *base)
{
    Dl_info place;
    void *mark = dlsym(library, "clmm_blas_set");
    return mark && dladdr(mark, &place) && place.dli_fbase == base;
}

/* Both widths of BLAS use the plain names, so we ask one for the largest of n numbers, where n is
 * 2 in 32 bits and negative in 64. */
static bool has_wide_integers(void *library, bool if_unknown)
{
    int32_t (*isamax)(const void *, const float *, const void *) = dlsym(library, "isamax_");
    if (!isamax || __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__)
        return if_unknown;
    const int64_t n = INT64_MIN + 2, step = 1;
    return isamax(&n, (const float[]){1, 2}, &step) != 2;
}

/* `scope` is a library or RTLD_NEXT. The library that has the symbol is kept loaded for good. */
static found look_in(void *scope, const char *symbol, bool likely_wide)
{
    Dl_info place;
    void *address = dlsym(scope, symbol);
    void *owner = address && dladdr(address, &place) ? open_if_loaded(place.dli_fname) : NULL;
    if (!owner)
        return (found){0};
    if (is_stand_in(owner, place.dli_fbase)) {
        dlclose(owner);
        return (found){0};
    }
    bool is_plain = !strstr(symbol, "64") && !strstr(symbol, "scipy");
    return (found){address, is_plain ? has_wide_integers(owner, likely_wide) : likely_wide};
}

typedef struct {
    int to_skip;
    char path[PATH_MAX];
} nth_library;

/* Only copies the path: dlopen must not be called from here. */
static int note_library(struct dl_phdr_info *library, size_t size, void *data)
{
    (void)size;
    nth_library *nth = data;
    if (!*library->dlpi_name || nth->to_skip-- > 0)
        return 0;
    (void)snprintf(nth->path, sizeof nth->path, "%s", library->dlpi_name);
    return 1;
}

/* Python loads its modules privately, and their BLAS with them, where RTLD_NEXT does not look.
 * The first with the width that is wanted wins; failing that, the first of the other. */
static found look_in_loaded(const char *symbol, bool wide)
{
    found best = look_in(RTLD_NEXT, symbol, wide);
    for (int i = 0; !best.address || best.wide != wide; i++) {
        nth_library nth = {.to_skip = i};
        if (!dl_iterate_phdr(note_library, &nth))
            break;
        void *library = open_if_loaded(nth.path);
        if (!library)
            continue;
        found here = look_in(library, symbol, wide);
        dlclose(library);
        if (here.address && (!best.address || here.wide == wide))
            best = here;
    }
    return best;
}

/* The linker drops -lblas from a program that takes nothing else from it. */
static found look_in_usual(const char *symbol, bool wide)
{
    for (int i = 0; i < 2; i++) {
        void *library = dlopen(usual_libraries[wide][i], RTLD_LAZY | RTLD_LOCAL);
        if (!library)
            continue;
        found here = look_in(library, symbol, wide);
        dlclose(library);
        if (here.address)
            return here;
    }
    return (found){0};
}

static found find_fortran(const mm_blas_name *name)
{
    char plain[] = "?gemm_";
    plain[0] = mm_blas_type_letter(name->type);
    found gemm = look_in_loaded(name->fortran, name->wide);
    if (!gemm.address && strcmp(plain, name->fortran) != 0)
        gemm = look_in_loaded(plain, name->wide);
    if (!gemm.address)
        gemm = look_in_usual(plain, name->wide);
    return gemm.address ? gemm : look_in_usual(plain, !name->wide);
}

void mm_blas_find_host(mm_blas_name *name)
{
    found gemm = find_fortran(name);
    found same = name->is_c ? look_in_loaded(name->text, name->wide) : gemm;
    name->gemm[gemm.wide] = (mm_blas_function)gemm.address;
    if (same.wide == name->wide)
        name->same = (mm_blas_function)same.address;
    name->searched = true;
    (void)dlerror(); /* the program must not take our misses for its own */
}

bool mm_blas_host_gemm(const mm_blas_name *name, const mm_host_call *call)
{
    enum { M, N, K, LDA, LDB, LDC, INTEGERS };
    const int64_t wide[INTEGERS] = {call->m, call->n, call->k, call->lda, call->ldb, call->ldc};
    int32_t narrow[INTEGERS];
    const void *integer[INTEGERS];
    bool is_wide = name->gemm[true] != NULL;
    mm_blas_fortran_gemm gemm = (mm_blas_fortran_gemm)name->gemm[is_wide];
    for (int i = 0; i < INTEGERS; i++) {
        if (!gemm || (!is_wide && wide[i] > INT32_MAX))
            return false;
        narrow[i] = (int32_t)wide[i];
        integer[i] = is_wide ? (const void *)&wide[i] : &narrow[i];
    }
    gemm(&"NTC"[call->trans_a - CLMM_NO_TRANS], &"NTC"[call->trans_b - CLMM_NO_TRANS], integer[M],
         integer[N], integer[K], call -> alpha, call -> a, integer[LDA], call -> b, integer[LDB],
         call -> beta, call -> c, integer[LDC], 1, 1);
    return true;
}
