// An input of host-code.cu, and a program without kernels for test_installed.py.
__device__ int power(int base, int exponent)
{
    int result = 1;
    while (exponent--)
        result *= base;
    return result;
}

int count_devices()
{
    int count = 0;
    return cudaGetDeviceCount(&count) == cudaSuccess ? count : 0;
}
