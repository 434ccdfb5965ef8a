// Arguments that are one buffer, or ranges of one, compare and subtract as one array's pointers do.
//! options -cl-std=CL2.0
//! targets opencl vulkan vulkan1.3+all,bits=32
//! run reverse  int[]:1,2,3,4  alias(0)  4
//! expect to 4, 3, 2, 1
//! run reverse  int[4]  int[]:1,2,3,4  4
//! expect to 4, 3, 2, 1
//! run relate  long[4]  int[256]  alias(1,512)
//! expect out 128, 1, 0, 1
//! run relate  long[4]  int[256]  alias(1)
//! expect out 0, 0, 1, 0
//! run relate  long[4]  null  null
//! expect out 0, 0, 1, 0
//! run third  int[256]:step(0,1)  alias(0,256)  alias(0,512)  int[3]  1
//! expect out 66, 1, 64
//! expect a[63] 63, -1, 65
//! run third  int[256]:step(0,1)  alias(0,256)  alias(0,512)  int[3]  0
//! expect out 130, 1, 0
//! expect a[127] 127, -1, 129
//! run move  int[256]:step(0,1)  alias(0,256)  100
//! expect from[62] 62, 63, 0, 1, 2
//! expect from[162] 98, 99, 164
//! run through_integer  int[256]:step(0,1)  alias(0,512)  int[2]  -3
//! expect out 125, 1
//! run many  int[1]  int[128]  alias(1,256)  int[1]  alias(3)  null  int[1]  int[1]  int[1]  int[1]  int[1]  int[1]
//!   int[1]  int[1]  int[1]  int[1]  int[1]  alias(1)  3
//! expect out 2
kernel void reverse(global int *to, global const int *from, int n)
{
    if (to != from) {
        for (int i = 0; i < n; i++)
            to[i] = from[n - 1 - i];
        return;
    }
    for (int i = 0; i < n / 2; i++) {
        int t = to[i];
        to[i] = to[n - 1 - i];
        to[n - 1 - i] = t;
    }
}

__attribute__((noinline)) long distance(const int *from, const int *to)
{
    return to - from;
}

kernel void relate(global long *out, global int *a, global int *b)
{
    out[0] = distance(a, b);
    out[1] = a < b;
    out[2] = a == b;
    out[3] = a + 128 == b;
}

// The chosen pointer has the address of an argument that it was never made from.
kernel void third(global int *a, global int *b, global int *c, global int *out, int choice)
{
    global int *p = choice ? b : c;
    out[0] = p[2];
    *p = -1;
    out[1] = p > a;
    out[2] = c - p;
}

kernel void move(global int *from, global int *to, int n)
{
    __builtin_memmove(to, from, n * sizeof *to);
}

kernel void through_integer(global int *a, global int *b, global int *out, int index)
{
    global int *p = (global int *)((uintptr_t)b + index * sizeof *b);
    out[0] = *p;
    out[1] = p == a + 125;
}

// What the host says about these does not fit in push constants.
#define P global int *
kernel void many(P out, P a, P b, P c, P d, P e, P f, P g, P h, P i, P j, P k, P l, P m, P n, P o, P p, P q, int which)
{
    P all[] = { a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q };
    for (int at = 0; at < 17; at++)
        *out += all[at] == all[which];
}
