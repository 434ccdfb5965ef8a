// clang moves three lanes as four, which leaves a shuffle with an undefined lane once the first variable is promoted.
//! run spread uchar[3] uchar[]:7,1
//! expect out 6, 6, 6
kernel void spread(global uchar *out, global const uchar *in)
{
    uchar byte = in[0];
    uchar3 rows[2] = { (uchar3)(byte), (uchar3)(1, 2, 3) };
    rows[in[1] ^ 1] ^= (uchar3)(in[1]);
    vstore3(rows[0], 0, out);
}
