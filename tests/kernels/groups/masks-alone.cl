// The subgroup masks as a kernel's only subgroup functions, in a subgroup that is not full; and every bit of them.
// Neither kernel counts on a size: under a debugger, Intel's runtime makes subgroups of one.
//! options -cl-std=CL3.0
//! targets opencl vulkan-all
//! unfit swiftshader
//! run alone --global 3 --local 3  uint[15]
//! expect out 1
//! run every_bit --global 128 --local 128  uint[128]:1
//! expect failed 0
kernel void alone(global uint *out)
{
    out += 5 * get_global_id(0);
    uint eq = get_sub_group_eq_mask().x, le = get_sub_group_le_mask().x, ge = get_sub_group_ge_mask().x;
    out[0] = popcount(eq) == 1 && eq <= 1u << get_global_id(0);
    out[1] = get_sub_group_lt_mask().x == eq - 1;
    out[2] = le == 2 * eq - 1;
    out[3] = (ge & le) == eq;
    out[4] = get_sub_group_gt_mask().x == ge - eq;
}

static bool has_bit(uint4 mask, uint bit)
{
    return mask[bit / 32] >> bit % 32 & 1;
}

kernel void every_bit(global uint *failed)
{
    uint id = get_sub_group_local_id(), count = 0;
    uint4 eq = get_sub_group_eq_mask(), lt = get_sub_group_lt_mask(), le = get_sub_group_le_mask();
    uint4 ge = get_sub_group_ge_mask(), gt = get_sub_group_gt_mask();
    for (uint bit = 0; bit < get_max_sub_group_size(); bit++)
        count += has_bit(eq, bit) != (bit == id) || has_bit(lt, bit) != (bit < id) || has_bit(le, bit) != (bit <= id) ||
                 has_bit(ge, bit) != (bit >= id) || has_bit(gt, bit) != (bit > id);
    failed[get_global_id(0)] = count;
}
