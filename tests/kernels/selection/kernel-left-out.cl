// The kernels beside one that needs doubles, physical addresses or pipes run everywhere, from the default bundle.
//! options -cl-std=CL2.0
//! bundle
//! warning the kernel 'send' is left out of vulkan
//! run halve --global 2  float[]:3,-8
//! expect v 1.5, -4
kernel void halve(global float *v)
{
    v[get_global_id(0)] *= 0.5;
}

kernel void precise(global double *v)
{
    v[get_global_id(0)] *= 0.1;
}

struct node {
    global int *value;
};

kernel void follow(global struct node *node)
{
    *node->value = 1;
}

kernel void send(write_only pipe int out)
{
    int one = 1;
    write_pipe(out, &one);
}
