libbackend_a_SOURCES += \
	backend/structure/build.c \
	backend/structure/cycles.c \
	backend/structure/loops.c \
	backend/structure/plan.c \
	backend/structure/structure.h \
	backend/structure/structurise.c \
	backend/structure/values.c
