// LLVM turns a choice between events into a select, which SPIR-V does not allow for them.
//! run k --global 2 --local 2 int[]:1,2,3,4,0,0 1
//! expect data 1, 2, 3, 4, 4, 6
kernel void k(global int *data, int swap)
{
    local int low[2], high[2];
    event_t first = async_work_group_copy(low, data, 2, 0), second = async_work_group_copy(high, data + 2, 2, 0);
    if (swap) {
        event_t kept = first;
        first = second;
        second = kept;
    }
    wait_group_events(1, &first);
    wait_group_events(1, &second);
    data[4 + get_local_id(0)] = low[get_local_id(0)] + high[get_local_id(0)];
}
