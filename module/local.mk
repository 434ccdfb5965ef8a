if BUILD_COMPILER
libbase_a_SOURCES += \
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
