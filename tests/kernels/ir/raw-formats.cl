// The extension is declared only where the channel type is tested for raw10 or raw12, however the optimiser puts it.
//! modes O0 default O3
//! targets opencl3.0+all+SPV_EXT_image_raw10_raw12
//! case equal
//! options -DTEST=type==4323
//! has OpExtension "SPV_EXT_image_raw10_raw12"
//! case range
//! options -DTEST=type==4323||type==4324
//! has OpExtension "SPV_EXT_image_raw10_raw12"
//! case switched
//! options -DTEST=bits_in(type)
//! has OpExtension "SPV_EXT_image_raw10_raw12"
//! case neighbours
//! options -DTEST=type==4322||type==4325
//! lacks raw10
//! case elsewhere
//! options -DTEST=out[2]==4323||get_image_channel_order(image)==4324
//! lacks raw10
//! case refused
//! targets opencl3.0+all-SPV_EXT_image_raw10_raw12
//! options -DTEST=type==4324
//! error SPV_EXT_image_raw10_raw12
//! case values
//! targets opencl vulkan
//! options -DTEST=type==CLK_FLOAT
//! run query int[3] image2d(1x1,rgba,float)
//! expect out 0x10DE, 0x10B5, 1
static int bits_in(int type)
{
    switch (type) {
    case CLK_FLOAT:
        return 32;
    case 4324:
        return 12;
    default:
        return 8;
    }
}

kernel void query(global int *out, read_only image2d_t image)
{
    int type = get_image_channel_data_type(image);
    out[0] = type;
    out[1] = get_image_channel_order(image);
    out[2] = TEST;
}
