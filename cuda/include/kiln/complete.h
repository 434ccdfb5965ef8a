/* All that nvcc lets a source use without an #include. The device's overloads come before the host's library. */
#pragma once
#pragma clang system_header

#include "core.h"

#include <cuda_runtime.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
