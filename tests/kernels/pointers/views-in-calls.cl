// A struct that holds a pointer beside numbers from the host needs no physical addressing when a function gets it.
//! options -cl-std=CL2.0
//! case run
//! run read  uint[2]  uint[]:1,2,3,4,5,6,7,8  ulong:1,2  1
//! expect out 4, 6
//! run advance  ulong[4]  uint[]:1,2,3,4,5,6,7,8  ulong[]:1,2,3,4  1
//! expect out 9, 4, 3, 0
//! run walk  uint[1]  uint[]:1,2,3,4,5,6,7,8  ulong[]:1,2,3,4,2,0  3
//! expect out 12
//! case default
//! targets vulkan1.1+auto
//! lacks PhysicalStorageBuffer
typedef struct { ulong start, stride; } Range;
typedef struct { Range range; uint *data; } View;

__attribute__((noinline)) uint element(View *view, int i)
{
    return view->data[view->range.start + i * view->range.stride];
}

kernel void read(global uint *out, global uint *in, Range range, int i)
{
    uint own[4] = { 9, 8, 7, 6 };
    View first = { range, in }, second = { range, own };
    out[0] = element(&first, i);
    out[1] = element(&second, i);
}

__attribute__((noinline)) void consume(View *view, int i)
{
    view->range.start += view->data[i];
    view->data++;
}

kernel void advance(global Range *out, global uint *in, global Range *ranges, int i)
{
    View view = { ranges[i], in };
    consume(&view, i);
    consume(&view, i + 1);
    out[0] = view.range;
    out[1].start = *view.data;
}

kernel void walk(global uint *out, global uint *in, global Range *ranges, int count)
{
    View views[8];
    for (View *view = views; view < views + count; view++) {
        view->range = *ranges++;
        view->data = in++;
    }
    for (View *view = views; view < views + count; view++)
        *out += view->data[view->range.start];
}
