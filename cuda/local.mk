# The headers that CUDA and HIP sources are compiled with.
cuda_headers = $(patsubst $(srcdir)/cuda/include/%,%,$(shell find $(srcdir)/cuda/include/ -type f))
EXTRA_DIST += $(addprefix cuda/include/,$(cuda_headers))

# The kiln in the build folder finds them through a link.
.PHONY: link-cuda-headers
BUILT_SOURCES += link-cuda-headers
link-cuda-headers:
	@test -d cuda/include || { $(MKDIR_P) cuda && ln -sf '$(abs_srcdir)/cuda/include' cuda/; }

distclean-local:
	test ! -h cuda/include || rm cuda/include

.PHONY: install-cuda-headers uninstall-cuda-headers
install-data-local: install-cuda-headers
install-cuda-headers:
	for header in $(cuda_headers); do \
		$(MKDIR_P) "$$(dirname "$(DESTDIR)$(pkgdatadir)/cuda/$$header")" && \
		$(INSTALL_DATA) $(srcdir)/cuda/include/$$header "$(DESTDIR)$(pkgdatadir)/cuda/$$header" || exit; \
	done

uninstall-local: uninstall-cuda-headers
uninstall-cuda-headers:
	for header in $(cuda_headers); do rm -f "$(DESTDIR)$(pkgdatadir)/cuda/$$header"; done
