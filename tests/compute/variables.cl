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

// kernels.cl has one too.
kernel void greet(int number)
{
    counter = number;
}
