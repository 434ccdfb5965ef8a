/* Puts the finished modules, and perhaps the source, into a bundle. */
#ifndef KILN_COMPILE_PACK_H
#define KILN_COMPILE_PACK_H

#include "driver/compile/build.h"

/* source is what --embed-source adds, or NULL. Failures are reported. */
Status pack_bundle(const Build *build, const Bytes *source, Bytes *bundle);

#endif
