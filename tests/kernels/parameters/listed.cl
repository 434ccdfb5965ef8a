// Listed values may size an array and a work-group, decide a conditional, and name a type.
//! options --parameter TILE=2,4 --parameter T=int,float --parameter BIAS=100
//! bundle
//! modes default
//! run reverse --global 4  int[]:1,2,3,4
//! expect 0 102, 101, 104, 103
//! run reverse --global 4 -DTILE=4 -DBIAS=10  int[]:1,2,3,4
//! expect 0 -14, -13, -12, -11
//! run reverse --global 4 -DT=float  float[]:1.5,2,3,4
//! expect 0 102, 101.5, 104, 103
//! case modules
//! case source
//! options --embed-source
kernel __attribute__((reqd_work_group_size(TILE, 1, 1))) void reverse(global T *data)
{
    local T tile[TILE];
    tile[get_local_id(0)] = data[get_global_id(0)] + BIAS;
    barrier(CLK_LOCAL_MEM_FENCE);
#if TILE > 2
    data[get_global_id(0)] = -tile[TILE - 1 - get_local_id(0)];
#else
    data[get_global_id(0)] = tile[TILE - 1 - get_local_id(0)];
#endif
}
