libkiln_common_la_SOURCES += \
	util/digest.c \
	util/digest.h \
	util/error.c \
	util/error.h \
	util/literal.c \
	util/literal.h \
	util/macros.c \
	util/macros.h \
	util/names.h \
	util/reals.h

if BUILD_COMPILER
libbase_a_SOURCES += \
	util/arena.c \
	util/arena.h \
	util/map.c \
	util/map.h \
	util/suggest.c \
	util/suggest.h \
	util/text.c \
	util/text.h \
	util/vec.h
endif
