// A float is printed without doubles, and a kernel needs no descriptor of its own to print.
//! targets vulkan
//! run greet --global 2
//! prints 0: 0.5
//! prints 1: 1.5
//! lacks Float64

kernel void greet(void)
{
    printf("%d: %.1f\n", (int)get_global_id(0), (int)get_global_id(0) + 0.5f);
}
