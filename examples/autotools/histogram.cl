// Adds the number of times that each byte occurs to `totals`. A work-group first counts in local memory.
#include "bins.h"

kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))
void histogram(global uint *totals, global const uchar *bytes, uint size)
{
    local uint counts[BIN_COUNT];
    for (uint bin = get_local_id(0); bin < BIN_COUNT; bin += GROUP_SIZE)
        counts[bin] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = get_global_id(0); i < size; i += get_global_size(0))
        atomic_inc(&counts[bytes[i]]);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint bin = get_local_id(0); bin < BIN_COUNT; bin += GROUP_SIZE)
        atomic_add(&totals[bin], counts[bin]);
}
