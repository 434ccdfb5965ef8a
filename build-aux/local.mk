# The files that other projects' builds include, and kiln's own scripts.
EXTRA_DIST += \
	build-aux/install-packages \
	build-aux/integration/KilnConfig.cmake.in \
	build-aux/integration/KilnConfigVersion.cmake.in \
	quickstart

cmakedir = $(libdir)/cmake/Kiln
cmake_DATA = build-aux/integration/KilnConfig.cmake build-aux/integration/KilnConfigVersion.cmake
CLEANFILES += $(cmake_DATA)

# Its paths are relative, so an installation can be moved.
cmake_path = -e "s|[@]$(1)[@]|$(call relative_path,$(cmakedir),$($(1)))|"
$(cmake_DATA): %: %.in Makefile
	$(AM_V_GEN)$(MKDIR_P) $(@D) && sed $(foreach name,bindir libdir includedir,$(call cmake_path,$(name))) \
		-e 's|[@]PACKAGE_VERSION[@]|$(PACKAGE_VERSION)|' $< > $@

if BUILD_COMPILER
aclocaldir = $(datadir)/aclocal
dist_aclocal_DATA = build-aux/integration/kiln.m4
dist_pkgdata_DATA = build-aux/integration/kiln-automake.mk build-aux/integration/kiln.mk
completiondir = $(datadir)/bash-completion/completions
dist_completion_DATA = build-aux/integration/kiln.bash
dist_man_MANS += man/kiln.1
endif
