// What Vulkan cannot do is refused at its line, with the target's name.
//! options -cl-std=CL2.0
//! targets vulkan1.3+all
//! case pipe
//! options -DPIPE
//! error inexpressible.cl:1[6-8]:.*pipe
//! case enqueue
//! options -DENQUEUE
//! error inexpressible.cl:2[1-3]:.*enqueue
//! case string
//! error inexpressible.cl:28:.*must be string literals
//! case arguments
//! options -DLARGE
//! error inexpressible.cl:3[2-5]:.*arguments exceed
#if defined PIPE
kernel void receive(read_only pipe int in, global int *out)
{
    read_pipe(in, out);
}
#elif defined ENQUEUE
kernel void parent(global int *out)
{
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(1), ^{ *out = 1; });
}
#elif !defined LARGE
kernel void echo(constant char *text)
{
    printf("%s\n", text);
}
#else
typedef struct { int words[5000]; } Large;
kernel void large(global int *out, Large value)
{
    *out = value.words[4999];
}
#endif
