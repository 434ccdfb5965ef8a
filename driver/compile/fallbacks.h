/* The variants that +auto adds where a module demands what its source does not. */
#ifndef KILN_COMPILE_FALLBACKS_H
#define KILN_COMPILE_FALLBACKS_H

#include "driver/compile/product.h"

/* Puts each fallback after the product that it stands in for. Failures are reported. */
Status fallbacks_add(Build *build);

#endif
