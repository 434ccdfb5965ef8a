# kiln.m4 - compile OpenCL C with kiln in an Automake project
# serial 1
#
# KILN_INIT([LOADERS])
#
# Finds the kiln program, and sets KILN and KILN_RULES. In a cross build that is the build machine's kiln, since bundles
# are the same for every host. LOADERS lists any of "compute", "opencl" and "vulkan"; KILN_CFLAGS and KILN_LIBS are
# then set for linking them on the host. In Makefile.am, which then needs GNU make:
#
#   KILN_KERNELS = blur.cl
#   nodist_program_SOURCES = blur_kfb.c      (or: pkgdata_DATA = blur.kfb)
#   @KILN_RULES@
AC_DEFUN([KILN_INIT], [
  AC_ARG_VAR([KILN], [the kiln program])
  AC_ARG_VAR([KILN_FLAGS], [options for kiln compile])
  AC_PATH_PROG([KILN], [kiln])
  AS_IF([test -z "$KILN"], [AC_MSG_ERROR([kiln is missing: put it on PATH, or set KILN])])
  kiln_data_dir=$("$KILN" --data-dir) || AC_MSG_ERROR([cannot run $KILN])
  AC_SUBST([KILN_RULES], ["include $kiln_data_dir/kiln-automake.mk"])
  m4_ifdef([AM_SUBST_NOTMAKE], [AM_SUBST_NOTMAKE([KILN_RULES])])
  m4_ifnblank([$1], [PKG_CHECK_MODULES([KILN], m4_map_args_w([$1], [kiln-], [], [ ]))])
])
