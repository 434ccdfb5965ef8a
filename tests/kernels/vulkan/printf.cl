// A float is printed without doubles, a kernel needs no arguments to print, and a full buffer makes printf fail.
//! targets vulkan
//! run greet --global 2
//! prints 0: 0.5
//! prints 1: 1.5
//! lacks Float64
//! case alone
//! case full
//! options -DFULL
//! run flood --global 256 --local 64  int[1]
//! expect failures 1021

kernel void greet(void)
{
    printf("%d: %.1f\n", (int)get_global_id(0), (int)get_global_id(0) + 0.5f);
}

#ifdef FULL
// The buffer has 262,143 words for records, which is 15,420 of 17 words; this makes 16,441.
kernel void flood(global int *failures)
{
    for (int i = get_global_id(0); i < 16441; i += 256)
        if (printf("", (int16)i) != 0)
            atomic_inc(failures);
}
#endif
