// The four functions that the headers of CUDA and HIP build on, for tests in OpenCL C.
uint __kiln_warp_shuffle(uint mask, uint value, uint source_lane);
uint __kiln_warp_ballot(uint mask, int predicate);
void __kiln_warp_sync(uint mask);
uint __kiln_warp_active_mask(void);

#define FULL 0xffffffffu

static uint thread(void)
{
    return (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0);
}

static uint lane(void)
{
    return thread() % 32;
}

// Every lane gets the sum.
static uint warp_sum(uint value)
{
    for (uint distance = 16; distance; distance /= 2)
        value += __kiln_warp_shuffle(FULL, value, lane() ^ distance);
    return value;
}
