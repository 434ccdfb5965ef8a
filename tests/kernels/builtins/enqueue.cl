// Device-side enqueue with captures, events and local memory; blocks that are only called need none of it.
//! options -cl-std=CL2.0
//! modes default
//! case called
//! targets opencl vulkan1.3+all
//! lacks DeviceEnqueue|FunctionPointer
//! run called  int[2]  5
//! expect out 12,6
//! case enqueued
//! options -DENQUEUE
//! targets opencl
//! unfit pocl
//! run parent  int[12]  5
//! expect out 5,6,7,8, 10,11,12,13, 0,0,1,1
#ifndef ENQUEUE
int (^const successor)(int) = ^(int x) { return x + 1; };

kernel void called(global int *out, int n)
{
    int (^add)(int) = ^(int x) { return x + n; };
    out[0] = add(7);
    out[1] = successor(n);
}
#else
kernel void parent(global int *out, int n)
{
    queue_t queue = get_default_queue();
    clk_event_t done = CLK_NULL_EVENT;
    void (^fill)(void) = ^{ out[get_global_id(0)] = n + get_global_id(0); };
    out[8] = enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(4), 0, NULL, &done, fill);
    size_t offset[] = { 4, 0 }, size[] = { 4, 1 };
    out[9] = enqueue_kernel(
        queue, CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_2D(offset, size, size), 1, &done, NULL,
        ^(local void *first, local void *second) {
            size_t i = get_local_id(0);
            ((local int *)first)[i] = out[i];
            ((local int *)second)[i] = n;
            barrier(CLK_LOCAL_MEM_FENCE);
            out[get_global_id(0)] = ((local int *)first)[i] + ((local int *)second)[3 - i];
        },
        16u, 16u);
    out[10] = is_valid_event(done) && !is_valid_event(CLK_NULL_EVENT) && done != CLK_NULL_EVENT &&
              queue != CLK_NULL_QUEUE && queue == get_default_queue();
    out[11] = get_kernel_work_group_size(fill) >= get_kernel_preferred_work_group_size_multiple(fill);
    release_event(done);
}
#endif
