// Asynchronous copies in both directions: strided, of bytes, of three-component vectors, and with kept events.
//! run copies --global 3,2 --local 3,2  uchar[14]  uchar[30]:step(1,1)  float3[2]  float[]:1,2,3,4,5,6,7,8  1
//! expect bytes 2,0,5,0,8,0,11,0,14,0,17,0,20,0
//! expect vectors 1,2,3,4,5,6,7,8

__attribute__((noinline)) event_t none(void)
{
    return 0;
}

__attribute__((noinline)) event_t *slot(event_t *events, int index)
{
    return events + index;
}

__attribute__((noinline)) void await(event_t *events)
{
    wait_group_events(2, events);
}

__attribute__((noinline)) event_t fetch(local float3 *to, global const float3 *from, event_t event)
{
    return async_work_group_copy(to, from, 1, event);
}

kernel void copies(global uchar *bytes, global const uchar *byte_input, global float3 *vectors,
                   global const float3 *vector_input, int one)
{
    local uchar local_bytes[7];
    local float3 local_vectors[2];
    event_t events[2];
    prefetch(byte_input, 30);
    *slot(events, one) = async_work_group_strided_copy(local_bytes, byte_input + 1, 7, 3, none());
    events[1 - one] = fetch(local_vectors + 1, vector_input + 1, fetch(local_vectors, vector_input, 0));
    await(events);

    event_t event = async_work_group_strided_copy(bytes, local_bytes, 7, 2, 0);
    if (one)
        event = async_work_group_copy(vectors, local_vectors, 2, event);
    wait_group_events(1, &event);
}
