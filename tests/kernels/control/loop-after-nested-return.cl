// Some work-items return within a branch that only a driver finds to be uniform. A uniform loop follows.
//! run after_return --global 4 --local 4  int[4]  int[]:0,1,2 1 3
//! expect out -1, 3, -1, 9
kernel void after_return(global int *out, constant int *numbers, int which, int count)
{
    int id = get_local_id(0), sum = 0;
    if (which + (id & 4) * (id & 8) % 32 > 0) {
        out[id] = -2;
        if (!(id & 1)) {
            out[id + numbers[0]] = -1;
            return;
        }
    }
    for (int i = 0; i < count; i++)
        sum += numbers[i] * id;
    out[id] = sum;
}
