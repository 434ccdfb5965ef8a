libkiln_common_la_SOURCES += \
	module/cut.c \
	module/cut.h \
	module/spec_constant.c \
	module/spec_constant.h \
	module/strip.c \
	module/strip.h

if BUILD_COMPILER
libbase_a_SOURCES += \
	module/declared.c \
	module/declared.h \
	module/limits.c \
	module/limits.h \
	module/parsed.c \
	module/parsed.h \
	module/requirements.c \
	module/requirements.h \
	module/signatures.c \
	module/signatures.h \
	module/validate.c \
	module/validate.h
endif
