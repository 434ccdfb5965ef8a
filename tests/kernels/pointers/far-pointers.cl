// A pointer that strays gigabytes from its object still compares and subtracts rightly, and can come back.
//! run down  int[8]  8  5000000
//! expect a[0] 1
//! run down  int[8]  8  2000000000
//! expect a[0] 1
//! run stray  long[4]  int[]:5,6  int[]:7,8  1  -3000000000
//! expect out -3000000000, 1, 6, -3000000000
//! run stray  long[4]  int[]:5,6  int[]:7,8  0  1073741823
//! expect out 1073741823, 0, 8, 1073741823
//! run stray  long[4]  int[]:5,6  int[]:7,8  1  1073741824
//! expect out 1073741824, 0, 6, 1073741824
kernel void down(global int *a, int n, int stride)
{
    int turns = 0;
    for (global int *p = a + n - 1; p >= a && turns < 5; p -= stride)
        turns++;
    a[0] = turns;
}

__attribute__((noinline)) global int *moved(global int *p, long by)
{
    return p + by;
}

kernel void stray(global long *out, global int *a, global int *b, int choice, long by)
{
    global int *start = choice ? a : b, *p = moved(start, by);
    int own[2] = { 1, 2 };
    out[0] = p - start;
    out[1] = p < start;
    out[2] = p[1 - by];
    out[3] = (own + by) - own;
}
