// Kernels share a helper that they call for the same bindings, and keep apart the variables that they use at once.
//! case results
//! run first --global 2  int[2]  int[]:1,2,3,4  int[]:10,20,30,40
//! expect out 4, 7
//! run second --global 2  int[2]  int[]:1,2,3,4  int[]:10,20,30,40
//! expect out 104, 107
//! run swapped --global 2  int[2]  int[]:1,2,3,4  int[]:10,20,30,40
//! expect out 40, 70
//! case debugged
//! options -g
//! modes default
//! run first --global 2  int[2]  int[]:1,2,3,4  int[]:10,20,30,40
//! expect out 4, 7
//! case one-copy-for-each-binding
//! targets vulkan1.1
//! has (?s)(OpFunction %uint DontInline.*){2}
//! lacks (?s)(OpFunction %uint DontInline.*){3}
__attribute__((noinline)) void copy_pair(int *to, global const int *from)
{
    to[0] = from[get_global_id(0)];
    to[1] = from[get_global_id(0) + 1];
}

__attribute__((noinline)) void double_pair(int *to, const int *from)
{
    to[0] = 2 * from[0];
    to[1] = 2 * from[1];
}

__attribute__((noinline)) int add_up(global const int *in)
{
    int plain[2], doubled[2];
    copy_pair(plain, in);
    double_pair(doubled, plain);
    return doubled[0] + plain[1];
}

kernel void first(global int *out, global const int *a, global const int *b)
{
    out[get_global_id(0)] = add_up(a);
}

kernel void second(global int *out, global const int *a, global const int *b)
{
    out[get_global_id(0)] = add_up(a) + 100;
}

kernel void swapped(global int *out, global const int *a, global const int *b)
{
    out[get_global_id(0)] = add_up(b);
}
