// A sparse matrix times a vector. Rows differ in length, and a negative column ends one early.
//! run sparse --global 65536 --local 64  float[65536]  int[1048576]:random(1,-2000,65535)
//!     float[1048576]:random(2,0,1)  float[65536]:random(3,0,1)  int:16
//! expect 0 source abs=1e-4
kernel void sparse(global float *out, global const int *columns, global const float *values, global const float *x,
                   int width)
{
    int row = get_global_id(0);
    float sum = 0;
    for (int i = row * width; i < (row + 1) * width; i++) {
        if (columns[i] < 0)
            break;
        sum += values[i] * x[columns[i]];
    }
    out[row] = sum;
}
