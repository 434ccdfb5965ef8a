// Comparisons with the least and the greatest signed value are folded, and those with their neighbours are not.
//! case limits
//! options -w -DINSET=0
//! modes default
//! run compare --global 3  int4[3]  int[]:-2147483648,0,2147483647  long[]:-9223372036854775808,0,9223372036854775807
//! expect out 0, 3, 3, 0
//! lacks OpS(Less|Greater)Than
//! case neighbours
//! options -DINSET=1
//! run compare --global 3  int4[3]  int[]:-2147483648,0,2147483647  long[]:-9223372036854775808,0,9223372036854775807
//! expect out 3, 0, 3, 0,  0, 3, 3, 0,  0, 3, 0, 3
kernel void compare(global int4 *out, global const int *ints, global const long *longs)
{
    int x = ints[get_global_id(0)];
    long y = longs[get_global_id(0)];
    int4 narrow = { x < INT_MIN + INSET, x >= INT_MIN + INSET, x <= INT_MAX - INSET, x > INT_MAX - INSET };
    int4 wide = { y < LONG_MIN + INSET, y >= LONG_MIN + INSET, y <= LONG_MAX - INSET, y > LONG_MAX - INSET };
    out[get_global_id(0)] = narrow + 2 * wide;
}
