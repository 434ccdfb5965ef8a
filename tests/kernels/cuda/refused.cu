// What kiln cannot compile is an error at its line.
//! case ptx
//! options -DCASE=1
//! error refused.cu:67:.*inline assembly, such as PTX
//! case texture
//! options -DCASE=2
//! error refused.cu:69:.*textures and surfaces are not supported
//! case virtual
//! options -DCASE=3
//! error refused.cu:71:.*virtual calls
//! case library
//! options -DCASE=4
//! error refused.cu:73:.*'cub/cub.cuh' belongs to a vendor's library
//! case malloc
//! options -DCASE=5
//! error refused.cu:75:.*cannot allocate or free memory
//! case grid
//! options -DCASE=6
//! error refused.cu:77:.*barrier across the grid
//! case undefined
//! options -DCASE=7
//! error refused.cu:79:.*undefined function 'elsewhere\(int\)'
//! case launch
//! options -DCASE=8
//! error refused.cu:81:.*(launch is not supported|reference to __global__ function)
//! case new
//! options -DCASE=9
//! error refused.cu:83:.*cannot allocate or free memory
//! case new-with-the-library
//! options -DCASE=10
//! error refused.cu:85:.*cannot allocate or free memory
//! case delete-with-the-library
//! options -DCASE=11
//! error refused.cu:87:.*cannot allocate or free memory
//! case recursion
//! options -DCASE=12
//! error refused.cu:62:.*recursion is not allowed in kernels: int depth<int>\(int\) -> int depth<int>\(int\)
//! case tile
//! options -DCASE=13
//! error (?s)a power of two.*refused.cu:91:
//! case ptx-result
//! options -DCASE=14
//! error refused.cu:93:.*inline assembly, such as PTX
//! case ptx-operand
//! options -DCASE=15
//! error refused.cu:95:.*inline assembly, such as PTX
//! case hip-texture
//! options -DCASE=16 -x hip
//! error refused.cu:97:.*textures and surfaces are not supported
//! case architecture
//! run kernel int[1] null
//! expect out 610
//! case other-architecture
//! options -D__CUDA_ARCH__=800
//! run kernel int[1] null
//! expect out 800
#include <cooperative_groups.h>
#include <new>

struct Shape { __device__ virtual int sides() const = 0; };
__device__ int elsewhere(int);
template <class T> __device__ T depth(T n) { return n > 1 ? depth(n / 2) + depth(n / 3) : n; }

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
#elif CASE == 9
    *out = *new int;
#elif CASE == 10
    *out = *new (new int[2]) int(1);
#elif CASE == 11
    delete new (out) int;
#elif CASE == 12
    *out = depth(*out);
#elif CASE == 13
    cooperative_groups::tiled_partition<96>(cooperative_groups::this_thread_block());
#elif CASE == 14
    asm("ex2.approx.f32 %0, 0f00000000;" : "=f"(*(float *)out));
#elif CASE == 15
    asm volatile("prefetch.global.L2 [%0];" : : "l"(out));
#elif CASE == 16
    *out = tex2DLayeredLod<int>(hipTextureObject_t(), 0, 0, 0, 0);
#else
    *out = __CUDA_ARCH__;
#endif
}
