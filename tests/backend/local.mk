TESTS += tests/backend/opcodes$(EXEEXT) tests/backend/promises$(EXEEXT)
check_PROGRAMS += tests/backend/opcodes tests/backend/promises
tests_backend_opcodes_CPPFLAGS = $(libbackend_a_CPPFLAGS)
tests_backend_opcodes_SOURCES = tests/backend/opcodes.c
tests_backend_opcodes_LDADD = libbackend.a libbase.a libkiln-core.la
tests_backend_promises_CPPFLAGS = $(libbackend_a_CPPFLAGS)
tests_backend_promises_SOURCES = tests/backend/promises.c
tests_backend_promises_LDADD = $(tests_backend_opcodes_LDADD)
# The backend needs the C++ library's demangler; see kiln's own sources.
nodist_EXTRA_tests_backend_promises_SOURCES = driver/link_as.cpp
