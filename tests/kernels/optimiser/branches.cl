// Switches that become trees of ifs on Vulkan, early returns, and work that moves out of loops.
//! case dense
//! run dense --global 12  int[12]:step(-2,1)
//! expect values 90, 90, 10, 21, 10, 33, 3, 5, 21, 90, 90, 90
//! case sparse
//! run sparse --global 10  long[]:0,-1,1,0x7fffffffffffffff,0x100000000,0x100000001,5,-2,6,7
//! expect values 1, 2, 9, 3, 4, 9, 2, 1, 9, 3
//! case narrow
//! run narrow --global 7  char[]:-128,-1,0,1,127,2,-2
//! expect values 1, 2, 3, 1, 2, 7, 7
//! case in-a-loop
//! run in_a_loop --global 3  int[]:0,1,2  uchar[]:1,2,3,0,9,4,1
//! expect values 110, 111, 99
//! case early-return
//! run early_return --global 3,3  int[9]  2  1
//! expect out 1,1,0, 0,0,0, 0,0,0
//! case invariant
//! run invariant --global 2  float[]:2,3  0  0
//! expect values 0, 0
//! run invariant --global 2  float[]:2,3  3  2
//! expect values 72, 117
//! case masks
//! run masks  int4[]:-3,-4,5,8  float4[]:1,2,3,4
//! expect whole -3, 7, 0, 7
//! expect real -1, -2, 9, 16
//! case halves
//! run halves --global 6  int4[]:-2147483648,0,0,0,-9,0,0,0,-8,0,0,0,-1,0,0,0,6,0,0,0,2147483647,0,0,0
//! expect values -1073741824,-268435456,1,-2, -4,-1,0,7, -4,-1,0,0, 0,0,0,7, 3,0,0,7, 1073741823,268435455,0,7
//! case forms
//! targets vulkan1.1+all
//! lacks OpSwitch|OpSRem|OpSDiv %\S+ %\S+ %uint_[248]\b
//! has (?s)OpFunction (?:(?!OpLoopMerge|OpFunctionEnd).)*OpConvertSToF

kernel void dense(global int *values)
{
    int x = values[get_global_id(0)], result = x;
    switch (x) {
    case 0:
    case 2:
        result = 10;
        break;
    case 1:
    case 6:
        result = 21;
        break;
    case 3:
        result = 34; // falls through
    case 4:
        result--;
        break;
    case 5:
        break;
    case 7:
    default:
        result = 90;
    }
    values[get_global_id(0)] = result;
}

kernel void sparse(global long *values)
{
    global long *value = values + get_global_id(0);
    switch (*value) {
    case 0:
    case -2:
        *value = 1;
        return;
    case -1:
    case 5:
        *value = 2;
        return;
    case LONG_MAX:
    case 7:
        *value = 3;
        return;
    case 1L << 32:
        *value = 4;
        return;
    }
    *value = 9;
}

kernel void narrow(global char *values)
{
    global char *value = values + get_global_id(0);
    switch (*value) {
    case -128:
    case 1:
        *value = 1;
        break;
    case -1:
    case 127:
        *value = 2;
        break;
    case 0:
        *value = 3;
        break;
    default:
        *value = 7;
    }
}

kernel void in_a_loop(global int *values, global const uchar *program)
{
    int sum = 0;
    for (int at = values[get_global_id(0)];; at++) {
        switch (program[at]) {
        case 0:
            continue;
        case 1:
            sum -= 1;
            break;
        case 2:
            sum += 12;
            break;
        case 3:
            sum += 100;
            break;
        case 4:
            values[get_global_id(0)] = sum;
            return;
        default:
            sum--;
        }
    }
}

kernel void early_return(global int *out, int width, int height)
{
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height)
        return;
    out[3 * y + x] = 1;
}

// The division must not run when the loops do not.
kernel void invariant(global float *values, int count, int divisor)
{
    float x = values[get_global_id(0)], sum = 0;
    for (int i = 0; i < count; i++)
        for (int j = 0; j < count; j++)
            sum += x * x + (float)divisor + (count / divisor + i);
    values[get_global_id(0)] = sum;
}

kernel void masks(global int4 *whole, global float4 *real)
{
    *real = *whole < 0 ? -*real : *real * *real;
    *whole = *whole % 4 == 0 ? 7 : *whole & (*whole < 0);
}

kernel void halves(global int4 *values)
{
    int x = values[get_global_id(0)].x;
    values[get_global_id(0)] = (int4)(x / 2, x / 8, x / INT_MIN, x % 2 == 0 && x / 3 < 0 ? x / (1 << 30) : 7);
}
