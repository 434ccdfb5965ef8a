libkiln_common_la_SOURCES += \
	target/feature_table.c \
	target/features.c \
	target/features.def \
	target/features.h \
	target/group_limit.h \
	target/trait.c \
	target/trait.h \
	target/trait_list.c \
	target/trait_list.h

if BUILD_COMPILER
libbase_a_SOURCES += \
	target/tables.c \
	target/tables.h \
	target/target.c \
	target/target.h \
	target/workarounds.c \
	target/workarounds.h
endif
