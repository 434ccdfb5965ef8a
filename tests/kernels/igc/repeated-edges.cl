// Several cases that lead straight to one phi, which crashes IGC.
//! targets opencl
//! run cases --global 4  int[4]  int[]:7,8,9,10,11
//! expect out 0, 11, 9, 10
kernel void cases(global int *out, global const int *in)
{
    int id = get_global_id(0), x = in[id];
    switch (id) {
    case 1:
        x = in[4];
    case 2:
    case 3:
        out[id] = x;
    }
}
