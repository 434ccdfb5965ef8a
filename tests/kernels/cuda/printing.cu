// printf with C's lengths, and assert.
//! case printf
//! run print 5000000000 1.5
//! prints 5000000000 12a05f200 4 100%l 1.50 1.5 large
//! case assert
//! run checked int[2] 1
//! expect out 1, 1
//! run checked int[2] 0
//! prints printing.cu:37: block [0,0,0], thread [0,0,0]: assertion `size > 0` failed
//! expect out 1, 0
//! case ndebug
//! options -DNDEBUG
//! run checked int[2] 0
//! expect out 1, 1
//! case stars
//! run stars 5000000000
//! prints [   7] % [8  ] [1.50] [1.500000] [  2.5] [9] 5000000000 end
//! case unknown-star
//! options -DUNKNOWN
//! error printing.cu:44:.*through \* must be a constant integer
//! case chosen
//! run chosen 5000000000
//! prints large 5000000000
//! case chosen-star
//! options -DCHOSEN
//! error printing.cu:52:.*cannot be chosen at run time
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

__global__ void stars(long long big)
{
#ifdef UNKNOWN
    printf("%*d\n", (int)big, 7);
#endif
    printf("[%*d] %% [%*d] [%.*f] [%.*f] [%*.*f] [%*d] %lld %s\n", 4, 7, -3, 8, 2, 1.5, -1, 1.5, 5, 1, 2.5, 0, 9, big, "end");
}

__global__ void chosen(long long big)
{
#ifdef CHOSEN
    printf(big ? "%*d\n" : "%d %d\n", 4, 7);
#endif
    printf(big > 9 ? "large %lld\n" : "small %lld\n", big);
}
