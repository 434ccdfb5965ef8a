# Debian's packages, built from a copy of the sources in deb/. @LLVM@ in these files stands for DEB_LLVM.
EXTRA_DIST += build-aux/debian/control build-aux/debian/rules tests/check-deb

DEB_LLVM = $(LLVM_MAJOR)
deb_source = deb/$(PACKAGE)-$(VERSION)

.PHONY: deb check-deb clean-deb
deb: clean-deb
	$(AM_V_at)mkdir deb && $(MAKE) $(AM_MAKEFLAGS) distdir distdir=$(deb_source)
	$(AM_V_at)mkdir $(deb_source)/debian && cd $(deb_source) && \
	for file in control rules; do \
		sed 's/[@]LLVM[@]/$(DEB_LLVM)/g' build-aux/debian/$$file > debian/$$file || exit; \
	done && chmod +x debian/rules && cp LICENSE debian/copyright && \
	printf 'kiln (%s) unstable; urgency=medium\n\n  * See changelog.gz.\n\n -- %s  %s\n' '$(VERSION)-1' \
		"$$(sed -n 's/^Maintainer: //p' debian/control)" "$$(date -R -u -r CHANGELOG.md)" > debian/changelog
	$(AM_V_GEN)cd $(deb_source) && env -u MAKEFLAGS -u MAKELEVEL dpkg-buildpackage --build=binary --no-sign
	$(AM_V_at)rm -rf $(deb_source) && ls deb/*.deb

check-deb: deb
	$(AM_V_at)$(srcdir)/tests/check-deb deb

clean-local: clean-deb
clean-deb:
	$(AM_V_at)rm -rf deb
