AC_PREREQ([2.69])
dnl The version stands in the public header.
AC_INIT([kiln], m4_esyscmd_s([sed -n 's/^#define KILN_VERSION_[A-Z]* \([0-9]*\)$/\1/p' include/kiln/kiln.h | paste -s -d .]))
AC_CONFIG_SRCDIR([driver/main.c])
AC_CONFIG_AUX_DIR([build-aux/autotools])
AC_CONFIG_MACRO_DIRS([m4])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_PROG_CXX
AM_PROG_AR
LT_INIT
AM_PATH_PYTHON([3.9])
m4_ifndef([PKG_PROG_PKG_CONFIG], [m4_fatal([pkg.m4 is missing: install pkgconf and run autoreconf again])])
PKG_PROG_PKG_CONFIG
PKG_INSTALLDIR

AC_ARG_ENABLE([compiler],
  [AS_HELP_STRING([--disable-compiler], [build only the libraries, which need neither LLVM nor SPIRV-Tools])],
  [], [enable_compiler=yes])
AM_CONDITIONAL([BUILD_COMPILER], [test "$enable_compiler" != no])
AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat the C compiler's warnings as errors])])
AS_IF([test "$enable_werror" = yes], [WERROR_CFLAGS=-Werror])
AC_SUBST([WERROR_CFLAGS])

dnl KILN_LOADER(name, PREFIX, pkg-config module): each loader is built if its API is installed.
AC_DEFUN([KILN_LOADER], [
  AC_ARG_WITH([$1], [AS_HELP_STRING([--without-$1], [leave out libkiln-$1 @<:@default: build it if possible@:>@])])
  AS_CASE([$with_$1],
    [no], [],
    [yes], [PKG_CHECK_MODULES([$2], [$3])],
    [PKG_CHECK_MODULES([$2], [$3], [with_$1=yes], [with_$1=no])])
  AS_IF([test "$with_$1" = yes], [AC_DEFINE([HAVE_$2], [1], [Whether libkiln-$1 is built.])])
  AM_CONDITIONAL([HAVE_$2], [test "$with_$1" = yes])
])

PKG_CHECK_MODULES([ZLIB], [zlib])
# Newer C libraries hold both themselves, and Windows needs neither.
AS_CASE([$host_os], [mingw*], [], [
  kiln_saved_LIBS=$LIBS
  LIBS=
  AC_SEARCH_LIBS([dlopen], [dl])
  AC_SEARCH_LIBS([pthread_create], [pthread])
  SYSTEM_LIBS=$LIBS
  LIBS=$kiln_saved_LIBS
])
AC_SUBST([SYSTEM_LIBS])
KILN_LOADER([opencl], [OPENCL], [OpenCL])
KILN_LOADER([vulkan], [VULKAN], [vulkan])
PKG_CHECK_MODULES([SPIRV_HEADERS], [SPIRV-Headers], [], [AC_MSG_ERROR([SPIRV-Headers is missing (Debian: spirv-headers)])])
PKG_CHECK_VAR([SPIRV_HEADERS_INCLUDEDIR], [SPIRV-Headers], [includedir])

dnl KILN_LINK_FLAG(flag): the kiln program is linked with it if the linker agrees.
AC_DEFUN([KILN_LINK_FLAG], [
  AC_MSG_CHECKING([whether the linker takes $1])
  kiln_saved_LDFLAGS=$LDFLAGS
  LDFLAGS="$LDFLAGS $1"
  AC_LINK_IFELSE([AC_LANG_PROGRAM()],
    [AC_MSG_RESULT([yes])
     COMPILER_LDFLAGS="$COMPILER_LDFLAGS $1"],
    [AC_MSG_RESULT([no])])
  LDFLAGS=$kiln_saved_LDFLAGS
])

AC_DEFUN([KILN_FIND_LLVM], [
  AC_CHECK_PROGS([LLVM_CONFIG], [llvm-config-22 llvm-config-21 llvm-config-20 llvm-config-19 llvm-config])
  AS_IF([test -z "$LLVM_CONFIG"], [AC_MSG_ERROR([llvm-config is missing (Debian: llvm-19-dev or later); or set LLVM_CONFIG])])
  llvm_version=$("$LLVM_CONFIG" --version) || AC_MSG_ERROR([cannot run $LLVM_CONFIG])
  llvm_major=${llvm_version%%.*}
  AS_IF([test "$llvm_major" -lt 19],
    [AC_MSG_ERROR([kiln needs LLVM 19 to 22, but $LLVM_CONFIG is of $llvm_version; set LLVM_CONFIG])])
  AC_DEFINE_UNQUOTED([KILN_LLVM_VERSION], ["$llvm_version"], [The LLVM that kiln is linked with.])

  # Linking only these parts, statically, starts several times faster than loading libLLVM.so.
  llvm_parts="core bitreader irreader linker analysis"
  llvm_libdir=$("$LLVM_CONFIG" --libdir)
  AS_IF([llvm_libs=$("$LLVM_CONFIG" --link-static --libs --system-libs $llvm_parts 2>/dev/null)],
    [llvm_linkage=static],
    [llvm_linkage=shared
     llvm_libs="-Wl,-rpath,$llvm_libdir $("$LLVM_CONFIG" --link-shared --libs)"])
  LLVM_CFLAGS="-isystem $("$LLVM_CONFIG" --includedir)"
  LLVM_LIBS="-L$llvm_libdir $(echo $llvm_libs)"
])

AC_DEFUN([KILN_FIND_CLANG], [
  AC_MSG_CHECKING([for clang $llvm_major])
  AS_IF([test -z "$CLANG"], [
    for candidate in clang-$llvm_major "$("$LLVM_CONFIG" --bindir)/clang" clang; do
      AS_CASE([$("$candidate" -dumpversion 2>/dev/null)], [$llvm_major.*], [CLANG=$candidate; break])
    done])
  AS_IF([test -z "$CLANG"], [AC_MSG_ERROR([clang $llvm_major is missing (Debian: clang-$llvm_major); or set CLANG])])
  # kiln is to run this clang, whatever PATH its user has.
  clang_path=$(command -v "$CLANG") || AC_MSG_ERROR([cannot find $CLANG])
  AS_CASE([$clang_path], [/*], [CLANG=$clang_path], [CLANG=$PWD/$clang_path])
  AC_MSG_RESULT([$CLANG])
  clang_version=$("$CLANG" -dumpversion) || AC_MSG_ERROR([cannot run $CLANG])
  AS_IF([test "${clang_version%%.*}" -gt "$llvm_major"],
    [AC_MSG_ERROR([$CLANG is version $clang_version, whose bitcode is too new for LLVM $llvm_version; set CLANG])])
  AC_DEFINE_UNQUOTED([KILN_CLANG], ["$CLANG"], [The clang that compiles OpenCL C by default.])
  AC_DEFINE_UNQUOTED([KILN_CLANG_MAJOR], [${clang_version%%.*}], [Its major version.])
])

AC_DEFUN([KILN_FIND_SPIRV_TOOLS], [
  PKG_CHECK_MODULES([SPIRV_TOOLS], [SPIRV-Tools >= 2023.1])
  spirv_tools_version=$($PKG_CONFIG --modversion SPIRV-Tools)
  # pkg-config gives -L only for a folder outside the system's path, where the loader would not look either.
  for flag in $SPIRV_TOOLS_LIBS; do
    AS_CASE([$flag], [-L*], [COMPILER_LDFLAGS="$COMPILER_LDFLAGS -Wl,-rpath,${flag@%:@-L}"])
  done
])

AC_ARG_VAR([LLVM_CONFIG], [llvm-config of the LLVM to link])
AC_ARG_VAR([CLANG], [the clang that kiln runs by default])
AS_IF([test "$enable_compiler" != no], [
  KILN_FIND_LLVM
  KILN_FIND_CLANG
  KILN_FIND_SPIRV_TOOLS
  # Each library and page that is not loaded shortens every run.
  KILN_LINK_FLAG([-Wl,--as-needed])
  KILN_LINK_FLAG([-Wl,--gc-sections])
  # Only the accuracy tests need it.
  PKG_CHECK_MODULES([MPFR], [mpfr], [have_mpfr=yes], [have_mpfr=no])
])
AM_CONDITIONAL([LLVM_BACKPORTS], [test "${llvm_major:-22}" -lt 22])
AM_CONDITIONAL([HAVE_MPFR], [test "$have_mpfr" = yes])
AC_SUBST([LLVM_MAJOR], [$llvm_major])
AC_SUBST([LLVM_CFLAGS])
AC_SUBST([LLVM_LIBS])
AC_SUBST([COMPILER_LDFLAGS])

AC_CONFIG_FILES([Makefile fatbin/kiln.pc runtime/compute/kiln-compute.pc
  runtime/opencl/kiln-opencl.pc runtime/vulkan/kiln-vulkan.pc])
AC_OUTPUT

AS_IF([test "$enable_compiler" != no],
  [compiler="LLVM $llvm_version ($llvm_linkage), clang $clang_version, SPIRV-Tools $spirv_tools_version"],
  [compiler=no])
AC_MSG_NOTICE([compiler: $compiler; OpenCL loader: $with_opencl; Vulkan loader: $with_vulkan])
