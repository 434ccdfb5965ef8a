TESTS += tests/backend/opcodes$(EXEEXT)
check_PROGRAMS += tests/backend/opcodes
tests_backend_opcodes_CPPFLAGS = $(libbackend_a_CPPFLAGS)
tests_backend_opcodes_SOURCES = tests/backend/opcodes.c
tests_backend_opcodes_LDADD = libbackend.a libbase.a libkiln-core.la
