/* All that nvcc lets a source use without an #include. The device's overloads come before the host's library. */
#pragma once
#pragma clang system_header

#include "core.h"

#include "collectives.h"
#include "intrinsics.h"
#include "other_maths.h"
#include "other_vectors.h"
#include "textures.h"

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
