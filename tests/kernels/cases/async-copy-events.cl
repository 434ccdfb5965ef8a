// Asynchronous copies in a loop, with events kept in an array.
//! run test --global 64 --local 16  uint[1024]  uint[1024]:step(12345,2654435761)
//! expect out hash 36767562
kernel void test(global uint *out, global const uint *in) {
  uint g = get_global_id(0);
  global uint *o = out + g * 16;
  local uint plain[16], strided[16];
  uint l = get_local_id(0), group = get_group_id(0), acc = 0;
  for (uint pass = 0; pass < 2 + (in[group] >> 31); pass++) {
    event_t pending[2];
    pending[0] = async_work_group_copy(plain, in + 100 * pass + 16 * group, 16, 0);
    pending[1] = async_work_group_strided_copy(strided, in + group + pass, 16, 7, 0);
    wait_group_events(2, pending);
    barrier(CLK_LOCAL_MEM_FENCE);
    acc = acc * 31 + (plain[15 - l] ^ strided[l]);
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  o[0] = acc;
}
