# CLMM_LIBRARIES
# Comes after LT_INIT and the searches for libraries. It sets:
#   CLMM_VERSION_NUMBER  the version as libtool takes it
#   CLMM_LOADER_PATH     the folders in which the system's loader looks
#   STATIC_ONLY_LIBS     what pkg-config must give even without --static, if nothing is shared
AC_DEFUN([CLMM_LIBRARIES], [
AC_SUBST([CLMM_VERSION_NUMBER], [m4_translit(AC_PACKAGE_VERSION, [.], [:])])
AC_SUBST([CLMM_LOADER_PATH], [$sys_lib_dlsearch_path_spec])
STATIC_ONLY_LIBS=
AS_IF([test "x$enable_shared" = xno], [STATIC_ONLY_LIBS="$OPENCL_LIBS -pthread $LIBS $DL_LIBS"])
AC_SUBST([STATIC_ONLY_LIBS])
])
