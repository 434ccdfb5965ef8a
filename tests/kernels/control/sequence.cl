// A value from one loop, read in a switch after a second loop that shares its counter.
//! targets vulkan1.1
//! modes default
//! run sequence --global 16 --local 16  uint[16]
//! expect out source
kernel void sequence(global uint *out)
{
    uint item = get_local_id(0), steps = 0;
    uint a = item * 0x9e3779b9u, b = a + 2246822507u, c = a + 198677718u, d = a + 2445500225u;
    do
        b = b * 264464483u + a + item;
    while ((a >> 9) % 2 * (++steps < 60));
    do
        c = c * 3608516877u + d + item;
    while ((d >> 9) % 2 * (++steps < 60));
    c = c * 2023109013u + a + item;
    a = a * 4087573111u + c + item;
    switch ((c >> 9) % 4) {
    case 1:
        break;
    case 2:
    case 3:
        b = b * 180016879u + a + item;
    }
    out[item] = a + b + c + d + 1;
}
