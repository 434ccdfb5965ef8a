// Under -cl-opt-disable Intel's CPU runtime has subgroups of one work-item, so the loader keeps that option back.
//! options -cl-std=CL3.0
//! targets opencl
//! modes default
//! unfit pocl
//! case required-size
//! options -g -O0 -DSIZED -DVALUE=sub_group_reduce_add(7)
//! run k --global 16 --local 16  uint[16]
//! expect out 112
//! case ballot
//! options -cl-opt-disable -DVALUE=sub_group_ballot(1).x&1
//! run k --global 16 --local 16  uint[16]
//! expect out 1
//! case elect
//! options -cl-opt-disable -DVALUE=sub_group_non_uniform_any(sub_group_elect())
//! run k --global 16 --local 16  uint[16]
//! expect out 1
#ifdef SIZED
__attribute__((intel_reqd_sub_group_size(16)))
#endif
kernel void k(global uint *out)
{
    out[get_global_id(0)] = VALUE;
}
