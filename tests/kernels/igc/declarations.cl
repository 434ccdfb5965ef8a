// IGC crashes on a DebugDeclare that has no OpLine.
//! targets opencl
//! options -g
//! run pick  int[1]  1
//! expect out 5
kernel void pick(global int *out, int index)
{
    int values[2] = { 3, index + 4 };
    out[0] = values[index];
}
