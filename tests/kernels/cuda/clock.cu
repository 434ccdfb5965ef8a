// The clock goes forwards while a thread works.
//! bundle
//! unfit pocl swiftshader
//! run timed int[2] int[1] 5000
//! expect forwards 1, 1
//! expect counter 5000
__global__ void timed(int *forwards, int *counter, int turns)
{
    long long start = clock64();
    clock_t short_start = clock();
    for (int turn = 0; turn < turns; turn++)
        atomicAdd(counter, 1);
    forwards[0] = clock() > short_start;
    forwards[1] = clock64() > start;
}
