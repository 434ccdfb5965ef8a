// A shuffle whose mask is computed from a comparison chooses between two known lanes.
//! run sort_pairs --global 2  float[]:4,3,1,2,5,8,7,6
//! expect values 3, 4, 1, 2, 5, 8, 6, 7
//! case results
//! case no-run-time-lanes
//! modes default
//! lacks VectorExtractDynamic
kernel void sort_pairs(global float4 *values)
{
    float4 x = values[get_global_id(0)];
    uint4 swaps = abs(x > shuffle(x, (uint4)(1, 0, 3, 2)));
    values[get_global_id(0)] = shuffle(x, swaps + (uint4)(0, 0, 2, 2));
}
