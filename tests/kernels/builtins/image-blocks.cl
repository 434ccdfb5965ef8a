// Intel's block reads and writes of images, which clang declares only from OpenCL C 2.0 on.
//! targets opencl
//! has OpSubgroupImageBlockReadINTEL %uint
//! has OpSubgroupImageBlockReadINTEL %v16uchar
//! has OpSubgroupImageBlockWriteINTEL
kernel void k(read_only image2d_t from, write_only image2d_t to)
{
    uint word = intel_sub_group_block_read(from, (int2)(0, 1));
    uchar16 bytes = intel_sub_group_block_read_uc16(from, (int2)(4, 1));
    intel_sub_group_block_write_us2(to, (int2)(0, 0), (ushort2)(word, bytes.s9));
}
