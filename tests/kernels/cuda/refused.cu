// What kiln cannot compile is an error at its line.
//! case ptx
//! options -DCASE=1
//! error refused.cu:41:.*inline assembly, such as PTX
//! case texture
//! options -DCASE=2
//! error refused.cu:43:.*textures and surfaces are not supported
//! case virtual
//! options -DCASE=3
//! error refused.cu:45:.*virtual calls
//! case library
//! options -DCASE=4
//! error refused.cu:47:.*'cub/cub.cuh' belongs to a vendor's library
//! case malloc
//! options -DCASE=5
//! error refused.cu:49:.*cannot allocate memory
//! case grid
//! options -DCASE=6
//! error refused.cu:51:.*barrier across the grid
//! case undefined
//! options -DCASE=7
//! error refused.cu:53:.*undefined function 'elsewhere\(int\)'
//! case launch
//! options -DCASE=8
//! error refused.cu:55:.*(kernel launch from .* is not supported|reference to __global__ function)
//! case architecture
//! run kernel int[1] null
//! expect out 610
//! case other-architecture
//! options -D__CUDA_ARCH__=800
//! run kernel int[1] null
//! expect out 800
#include <cooperative_groups.h>

struct Shape { __device__ virtual int sides() const = 0; };
__device__ int elsewhere(int);

__global__ void kernel(int *out, const Shape *shape)
{
#if CASE == 1
    asm("mov.u32 %0, %%laneid;" : "=r"(*out));
#elif CASE == 2
    *out = tex1Dfetch<int>(cudaTextureObject_t(), 0);
#elif CASE == 3
    *out = shape->sides();
#elif CASE == 4
#include <cub/cub.cuh>
#elif CASE == 5
    *out = malloc(4) != NULL;
#elif CASE == 6
    cooperative_groups::this_grid().sync();
#elif CASE == 7
    *out = elsewhere(1);
#elif CASE == 8
    kernel<<<1, 1>>>(out, shape);
#else
    *out = __CUDA_ARCH__;
#endif
}
