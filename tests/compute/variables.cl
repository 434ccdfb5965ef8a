// For interface.c: kernels that share a variable, and are built only when they are launched.
global int counter = 10;

kernel void step_counter(void)
{
    counter++;
}

kernel void read_counter(global int *out)
{
    *out = counter;
}

// A device with doubles takes the others from a variant that lacks this one.
#if defined APART && !defined cl_khr_fp64
kernel void read_apart(global int *out)
{
    *out = counter;
}
#endif

// kernels.cl has one too.
kernel void greet(int number)
{
    counter = number;
}
