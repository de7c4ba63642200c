AC_PREREQ([2.69])
dnl The public header is the one place that states the version.
AC_INIT([clmm], m4_esyscmd_s([awk '/^.define CLMM_VERSION_/ { printf "%s%s", dot, $3; dot = "." }' \
                              include/clmm.h]))
AC_SUBST([CONFIGURE_DEPENDENCIES], ['$(top_srcdir)/include/clmm.h'])
AC_CONFIG_SRCDIR([include/clmm.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_REQUIRE_AUX_FILE([test-driver])
AC_CONFIG_MACRO_DIRS([m4])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects tar-ustar -Wall])
AM_SILENT_RULES([yes])

dnl In a clone, ./configure is a committed wrapper, which the rebuild rules must not overwrite.
AS_IF([test -f "$srcdir/build-aux/configure"],
      [AUTOCONF="$AUTOCONF --force -o build-aux/configure && touch configure"])

CLMM_FIND_COMPILER
AC_PROG_CC
CLMM_FORTRAN
AM_PROG_AR
LT_INIT
CLMM_COMPILER_FLAGS

AC_SEARCH_LIBS([fma], [m], [], [CLMM_MISSING([the math library], [libc6-dev])])
AC_SEARCH_LIBS([pthread_create], [pthread], [], [CLMM_MISSING([pthreads], [libc6-dev])])
CLMM_DLOPEN

PKG_PROG_PKG_CONFIG
CLMM_OPENCL
CLMM_LIBRARIES
CLMM_OPTIONAL([CHECK], [check], [check], [make check])
CLMM_OPTIONAL([CLBLAST], [clblast], [libclblast-dev], [the tests beside CLBlast])
CLMM_OPTIONAL([OPENBLAS], [openblas], [libopenblas-dev], [the tests beside OpenBLAS])

dnl Only the tests of C++ programs need this.
AC_ARG_VAR([CXX], [C++ compiler command])
AC_CHECK_PROGS([CXX], [c++ g++ clang++])
AS_IF([test "x$CXX" = xno], [CXX=])

AC_CONFIG_FILES([Makefile clmm.pc])
AC_CONFIG_FILES([fortran/clmm_fortran.pc])
AC_CONFIG_FILES([blas/clmm_blas.pc blas/clmm_blas64.pc])
AC_OUTPUT
CLMM_REPORT_ABSENT
