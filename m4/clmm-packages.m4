# CLMM_MISSING(WHAT, DEBIAN-PACKAGE)
AC_DEFUN([CLMM_MISSING],
[AC_MSG_ERROR([cannot find $1: install the package $2, or run build-aux/install-deps])])

# CLMM_OPENCL
# Sets OPENCL_CFLAGS and OPENCL_LIBS. Vendors' kits have no pkg-config file, so -lOpenCL is the
# fallback.
AC_DEFUN([CLMM_OPENCL], [
PKG_CHECK_MODULES([OPENCL], [OpenCL], [], [: "${OPENCL_LIBS:=-lOpenCL}"])
clmm_saved_cppflags=$CPPFLAGS
clmm_saved_libs=$LIBS
CPPFLAGS="$CPPFLAGS $OPENCL_CFLAGS -DCL_TARGET_OPENCL_VERSION=120"
LIBS="$OPENCL_LIBS $LIBS"
AC_CHECK_HEADER([CL/cl.h], [], [CLMM_MISSING([the OpenCL headers], [ocl-icd-opencl-dev])])
AC_CHECK_FUNC([clGetPlatformIDs], [], [CLMM_MISSING([the OpenCL ICD loader], [ocl-icd-opencl-dev])])
CPPFLAGS=$clmm_saved_cppflags
LIBS=$clmm_saved_libs
])

# CLMM_DLOPEN
# Sets DL_LIBS, for the command, which loads its peers, and the library, which looks up one call.
AC_DEFUN([CLMM_DLOPEN], [
AC_CHECK_FUNC([dlopen], [],
              [AC_CHECK_LIB([dl], [dlopen], [DL_LIBS=-ldl], [CLMM_MISSING([dlopen], [libc6-dev])])])
AC_SUBST([DL_LIBS])
])

# CLMM_OPTIONAL(NAME, PKG-CONFIG-MODULE, DEBIAN-PACKAGE, WHAT-NEEDS-IT)
# Sets NAME_CFLAGS and NAME_LIBS, and HAVE_NAME for both make and C.
AC_DEFUN([CLMM_OPTIONAL], [
PKG_CHECK_MODULES([$1], [$2],
                  [clmm_found=yes
                   AC_DEFINE([HAVE_$1], [1], [Define if $2 is installed.])],
                  [clmm_found=no
                   clmm_absent="$clmm_absent
  for $4, install the package $3"])
AM_CONDITIONAL([HAVE_$1], [test $clmm_found = yes])
])

# CLMM_REPORT_ABSENT
# Lists what CLMM_OPTIONAL did not find, last of all, where it will be read.
AC_DEFUN([CLMM_REPORT_ABSENT], [
AS_IF([test -n "$clmm_absent"],
      [AC_MSG_NOTICE([the library will build, but some optional packages are absent:$clmm_absent])])
])
