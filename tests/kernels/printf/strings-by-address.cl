// Strings that are not whole literals, or that reach printf through memory or a call.
//! case printed
//! run strings 1
//! prints two=2 hi yo
//! prints iteral
//! prints <name>
//! prints <other>
//! prints {cdef}
//! case unrelated-table
//! targets vulkan1.1
//! lacks OpString "ab"
typedef struct { int value; char name[8]; } Row;
constant Row rows[] = { { 1, "one" }, { 2, "two" } };
constant char padded[64] = { 'h', 'i' };
constant char padded_rows[2][64] = { { 'n', 'o' }, { 'y', 'o' } };
constant char *constant tails[] = { "xyz", &"abcdef"[2] };
constant uchar table[] = { 97, 98, 0 };

__attribute__((noinline)) void show(constant char *text)
{
    printf("<%s>\n", text);
}

kernel void strings(int one)
{
    printf("%s=%d %s %s\n", rows[one].name, rows[one].value, padded, padded_rows[one]);
    printf("%s\n", &"literal"[one]);
    show(&"prefix_name"[7]);
    show("other");
    printf("{%s}\n", tails[table[one] - 97]);
}
