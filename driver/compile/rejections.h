/* What becomes of a combination of +auto that clang rejects. */
#ifndef KILN_COMPILE_REJECTIONS_H
#define KILN_COMPILE_REJECTIONS_H

#include "driver/compile/plan.h"

/* Each gets a lenient translation, or is left out with a warning, or stays and so fails the build. */
Status rejections_settle(Plan *plan);

#endif
