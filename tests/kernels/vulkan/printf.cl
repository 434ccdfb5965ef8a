// A kernel without descriptors prints a float without doubles, and picks its format and strings at run time.
//! targets vulkan
//! run greet --global 2
//! prints ab: 0.5
//! prints cd: 1.5
//! prints even
//! prints odd 1
//! lacks Float64

constant char names[2][4] = { "ab", "cd" };

kernel void greet(void)
{
    int id = get_global_id(0);
    printf("%s: %.1f\n", names[id], id + 0.5f);
    printf(id ? "odd %d\n" : "even\n", id);
}
