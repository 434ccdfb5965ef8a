// Control flow that SPIR-V's constructs cannot express directly.
//! run exits --global 16 --local 16  int[16]  int[64]:random(3,0,9)
//! expect out source
//! run fall_through --global 16 --local 16  int[16]  int[64]:random(4,0,9)
//! expect out source
//! run duff --global 16 --local 16  int[16]  int[64]:random(5,0,9)
//! expect out source
//! run conditions --global 16 --local 16  int[16]  int[64]:random(6,0,9)
//! expect out source
//! run endless --global 4  int[4]
//! expect out 1, 2, 4, 8
static int find(global const int *in, int wanted)
{
    for (int i = 0; i < 4; i++)
        for (int j = 0; j < 3; j++)
            if (in[4 * i + j] == wanted)
                return 10 * i + j;
    return -1;
}

kernel void exits(global int *out, global const int *in)
{
    int id = get_global_id(0), sum = find(in + id, id % 10);
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) {
            for (int k = 0; k < 3; k++) {
                int x = in[id + 9 * i + 3 * j + k];
                if (x == 0)
                    goto next;
                if (x == 1 && i)
                    goto done;
                sum += x;
            }
            sum *= 2;
        }
        sum -= 7;
    next:;
    }
    sum = -sum;
done:
    out[id] = sum + in[0];
}

kernel void fall_through(global int *out, global const int *in)
{
    int id = get_global_id(0), x = id;
    switch (in[id]) {
    case 1:
        x += in[1];
    default:
        x *= in[2];
        if (x & 1)
            break;
    case 2:
    case 7:
        x -= in[3];
        break;
    case 3:
        x = in[4];
    case 4:;
    }
    out[id] = x;
}

kernel void duff(global int *out, global const int *in)
{
    int id = get_global_id(0), turns = id / 4 + 1, sum = 0;
    switch (id % 4) {
    case 0:
        do {
            sum = 3 * sum + *in++;
        case 3:
            sum ^= *in++;
        case 2:
            sum -= *in++;
        case 1:
            sum += *in++;
        } while (--turns);
    }
    out[id] = sum;
}

kernel void conditions(global int *out, global const int *in)
{
    int id = get_global_id(0), x = in[id], y = in[id + 1], sum = 0;
    if (x > 2 && y < 7)
        sum += in[20];
    else
        sum -= in[21];
    if (x == 0 || 20 / x > 4 || in[id + 2] == 1)
        sum += 10 * in[22];
    if ((x > 4 && in[y] > 3) || (y > 4 && in[x] < 5))
        sum += 100 * in[23];
    while (x < 30 && (in[x] != 3 || y-- > 4))
        x++;
    out[id] = sum + 1000 * x;
}

kernel void endless(global int *out)
{
    int id = get_global_id(0);
    if (id > 100)
        for (;;)
            out[0]++;
    if (id > 50)
        __builtin_unreachable();
    for (int i = 0, x = 1;; i++, x *= 2)
        if (i == id) {
            out[id] = x;
            return;
        }
}
