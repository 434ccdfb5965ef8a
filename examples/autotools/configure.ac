AC_INIT([entropy], [1.0])
AM_INIT_AUTOMAKE([foreign -Wall -Werror])
AM_SILENT_RULES([yes])
AC_PROG_CC
KILN_INIT([opencl])
dnl So that the program runs when kiln's prefix is not one that the loader searches.
PKG_CHECK_VAR([KILN_LIBDIR], [kiln], [libdir])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
