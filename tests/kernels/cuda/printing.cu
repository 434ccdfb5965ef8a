// printf with C's lengths, and assert.
//! case printf
//! run print 5000000000 1.5
//! prints 5000000000 12a05f200 4 100%l 1.50 1.5 large
//! case assert
//! run checked int[2] 1
//! expect out 1, 1
//! run checked int[2] 0
//! prints printing.cu:25: block [0,0,0], thread [0,0,0]: assertion `size > 0` failed
//! expect out 1, 0
//! case ndebug
//! options -DNDEBUG
//! run checked int[2] 0
//! expect out 1, 1
#include <assert.h>

__global__ void print(long long big, float x)
{
    printf("%lld %llx %zu 100%%l %.2f %lg %s\n", big, big, sizeof x, x, x, big > 9 ? "large" : "small");
}

__global__ void checked(int *out, int size)
{
    out[0] = 1;
    assert(size > 0);
    out[1] = 1;
}
