/* All that nvcc lets a source use without an #include. The device's overloads come before the host's library. */
#pragma once
#pragma clang system_header

#include "core.h"

#include "collectives.h"
#include "intrinsics.h"
#include "other_maths.h"
#include "other_vectors.h"
#include "textures.h"

/* clang's <new> defines these by malloc and free. An error about those belongs at the line that calls these. */
#define __KILN_WITHOUT_LINES __attribute__((device, always_inline, nodebug))
__KILN_WITHOUT_LINES void *operator new(size_t);
__KILN_WITHOUT_LINES void *operator new[](size_t);
__KILN_WITHOUT_LINES void operator delete(void *) noexcept;
__KILN_WITHOUT_LINES void operator delete[](void *) noexcept;
__KILN_WITHOUT_LINES void operator delete(void *, size_t) noexcept;
__KILN_WITHOUT_LINES void operator delete[](void *, size_t) noexcept;

#ifdef __HIPCC__
#include <hip/hip_runtime.h>
#else
#include <cuda_runtime.h>
#endif
#include <assert.h>
#include <limits.h>
#include <math.h>
#include <new>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <utility>
