# CLMM_FIND_COMPILER
# Comes before AC_PROG_CC, whose own complaint names no package.
AC_DEFUN([CLMM_FIND_COMPILER], [
AC_CHECK_PROGS([clmm_cc], [gcc cc clang])
AS_IF([test -z "$CC$clmm_cc"], [CLMM_MISSING([a C compiler], [build-essential])])
])

# CLMM_COMPILER_FLAGS
# Sets CLMM_CFLAGS: the language, the warnings, and arithmetic that rounds as it is written.
AC_DEFUN([CLMM_COMPILER_FLAGS], [
AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat warnings as errors])])
CLMM_CFLAGS="-std=c11 -ffp-contract=off -Wall -Wextra"
AS_IF([test "x$enable_werror" = xyes], [CLMM_CFLAGS="$CLMM_CFLAGS -Werror"])
AC_SUBST([CLMM_CFLAGS])

AC_MSG_CHECKING([that $CC keeps to IEEE arithmetic])
AC_COMPILE_IFELSE([AC_LANG_SOURCE([[
#if defined __FAST_MATH__ || __FINITE_MATH_ONLY__
#error
#endif
int ieee;
]])], [AC_MSG_RESULT([yes])], [
AC_MSG_RESULT([no])
AC_MSG_ERROR([clmm depends on NaN and exact rounding: take -ffast-math or -Ofast out of CFLAGS])])
])
