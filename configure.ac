AC_PREREQ([2.69])
AC_INIT([kiln], [0.1.0])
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

PKG_CHECK_MODULES([ZLIB], [zlib])
PKG_CHECK_MODULES([SPIRV_TOOLS], [SPIRV-Tools])
PKG_CHECK_MODULES([SPIRV_HEADERS], [SPIRV-Headers])
PKG_CHECK_VAR([SPIRV_HEADERS_INCLUDEDIR], [SPIRV-Headers], [includedir])

AC_PATH_PROGS([CLANG], [clang-22 clang])
AC_DEFINE_UNQUOTED([KILN_CLANG], ["$CLANG"], [The clang that compiles OpenCL C by default.])
AC_PATH_PROGS([LLVM_CONFIG], [llvm-config-22 llvm-config])
# Linking only these parts, statically, starts several times faster than loading libLLVM.so.
llvm_parts="core bitreader irreader linker analysis"
AC_SUBST([LLVM_CFLAGS], ["-isystem $($LLVM_CONFIG --includedir)"])
AC_SUBST([LLVM_LIBS], ["-L$($LLVM_CONFIG --libdir) $($LLVM_CONFIG --link-static --libs $llvm_parts) -lz -lzstd -lm"])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
