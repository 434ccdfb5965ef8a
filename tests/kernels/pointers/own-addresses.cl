// Addresses that stay within a launch need no physical addressing, even beside numbers from the host.
//! options -cl-std=CL2.0
//! case run
//! run k  long[4]  int[]:1,2,3,4  long[]:4,8,1  1
//! expect out 2, 3, 1, 0
//! case default
//! targets vulkan1.1+auto
//! lacks PhysicalStorageBuffer
typedef struct {
    global int *data;
    ulong offset;
    long history[3];
} View;

kernel void k(global long *out, global int *data, global long *numbers, int which)
{
    View views[2], copies[2];
    for (int i = 0; i < 2; i++) {
        views[i].data = data + i;
        views[i].offset = numbers[i];
        for (int j = 0; j < which; j++)
            views[i].history[j] = numbers[2];
    }
    copies[which] = views[which];
    out[0] = *copies[which].data;
    out[1] = *(global int *)((uintptr_t)data + views[which].offset);
    out[2] = copies[which].data - data;
    out[3] = (uintptr_t)data % 4;
}
