// Chains that would nest too deeply for SPIR-V if each step took a level, or need phis by the square of their length.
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
//! case cases
//! options -DCASES
//! run cases --global 4  int[]:0,100,255,256
//! expect out 256, 156, 1, 0
//! has OpSwitch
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

#ifdef CASES
#define CASES4(n) case 4 * (n): sum++; case 4 * (n) + 1: sum++; case 4 * (n) + 2: sum++; case 4 * (n) + 3: sum++;
#define CASES16(n) CASES4(4 * (n)) CASES4(4 * (n) + 1) CASES4(4 * (n) + 2) CASES4(4 * (n) + 3)
#define CASES64(n) CASES16(4 * (n)) CASES16(4 * (n) + 1) CASES16(4 * (n) + 2) CASES16(4 * (n) + 3)

kernel void cases(global int *out)
{
    int id = get_global_id(0), sum = 0;
    switch (out[id]) {
        CASES64(0) CASES64(1) CASES64(2) CASES64(3)
    }
    out[id] = sum;
}
#endif
