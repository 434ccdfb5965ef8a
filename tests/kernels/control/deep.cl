// Chains that would nest past SPIR-V's limit of 1,023 levels if each step took one.
//! targets vulkan1.1
//! modes default
//! case exits
//! options -DEXITS
//! run exits --global 4  int[]:0,47,300,5000
//! expect out 1, 48, 301, -1024
//! case loops
//! options -DLOOPS
//! run loops --global 2  int[]:1,0
//! expect out 3, 0
#define TIMES4(x) x x x x
#define TIMES16(x) TIMES4(TIMES4(x))

#ifdef EXITS
kernel void exits(global int *out)
{
    int id = get_global_id(0), wanted = out[id], n = 0;
    TIMES4(TIMES16(TIMES16(if (wanted == n++) goto done;)))
    n = -n;
done:
    out[id] = n;
}
#endif

#ifdef LOOPS
kernel void loops(global int *out)
{
    int id = get_global_id(0), turns = 3 * out[id], sum = 0;
    TIMES16(TIMES4(while (turns)) while (turns)) {
        turns--;
        sum++;
    }
    out[id] = sum;
}
#endif
