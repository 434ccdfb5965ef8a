// usage: primes LIMIT
//
// Counts the primes below LIMIT on the default OpenCL device. The bundle is linked in.
#define CL_TARGET_OPENCL_VERSION 120
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <kiln/opencl.h>

#include <charconv>
#include <cstring>
#include <iostream>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "segment.h"
#include "sieve_kfb.h"

namespace
{

void check(cl_int code)
{
    if (code != CL_SUCCESS)
        throw std::runtime_error("OpenCL error " + std::to_string(code));
}

// Calls a function whose last parameter receives its error, and releases the result in due course.
template <typename Create, typename Release, typename... Arguments>
auto create(Create function, Release release, Arguments... arguments)
{
    cl_int code = CL_SUCCESS;
    auto handle = function(arguments..., &code);
    check(code);
    return std::unique_ptr<std::remove_pointer_t<decltype(handle)>, Release>(handle, release);
}

template <typename... Values> void set_arguments(cl_kernel kernel, Values... values)
{
    cl_uint index = 0;
    (check(clSetKernelArg(kernel, index++, sizeof values, &values)), ...);
}

auto load_kernel(cl_context context, cl_device_id device)
{
    KilnBundle *bundle = nullptr;
    cl_program program = nullptr;
    KilnError error;
    bool failed = kiln_bundle_open_memory(sieve_kfb, sieve_kfb_size, &bundle, &error) ||
                  kiln_opencl_load(bundle, context, device, &program, nullptr, &error);
    kiln_bundle_close(bundle);
    if (failed)
        throw std::runtime_error(error.message);
    std::unique_ptr<_cl_program, decltype(&clReleaseProgram)> owner(program, clReleaseProgram);
    return create(clCreateKernel, clReleaseKernel, program, "sieve");
}

// 2, and the other primes whose squares are below the limit.
std::vector<cl_uint> small_primes(cl_uint limit)
{
    std::vector<cl_uint> primes{ 2 };
    for (cl_ulong candidate = 3; candidate * candidate < limit; candidate += 2) {
        size_t i = 0;
        while (i < primes.size() && candidate % primes[i])
            i++;
        if (i == primes.size())
            primes.push_back(cl_uint(candidate));
    }
    return primes;
}

cl_uint count_primes(cl_uint limit)
{
    cl_platform_id platform;
    cl_device_id device;
    check(clGetPlatformIDs(1, &platform, nullptr));
    check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_DEFAULT, 1, &device, nullptr));
    auto context = create(clCreateContext, clReleaseContext, nullptr, 1, &device, nullptr, nullptr);
    auto queue = create(clCreateCommandQueue, clReleaseCommandQueue, context.get(), device, 0);
    auto kernel = load_kernel(context.get(), device);

    cl_uint count = 0;
    std::vector<cl_uint> primes = small_primes(limit);
    auto upload = [&](cl_uint *values, size_t length) {
        return create(clCreateBuffer, clReleaseMemObject, context.get(), CL_MEM_COPY_HOST_PTR, length * sizeof *values,
                      values);
    };
    auto total = upload(&count, 1), table = upload(primes.data(), primes.size());
    set_arguments(kernel.get(), total.get(), table.get(), cl_uint(primes.size()), limit);
    size_t local = SEGMENT_WORKERS, global = (limit / SEGMENT_NUMBERS + 1) * local;
    check(clEnqueueNDRangeKernel(queue.get(), kernel.get(), 1, nullptr, &global, &local, 0, nullptr, nullptr));
    check(clEnqueueReadBuffer(queue.get(), total.get(), CL_TRUE, 0, sizeof count, &count, 0, nullptr, nullptr));
    return count;
}

} // namespace

int main(int argc, char **argv)
{
    cl_uint limit = 0;
    const char *text = argc == 2 ? argv[1] : "", *end = text + std::strlen(text);
    if (auto parsed = std::from_chars(text, end, limit); parsed.ec != std::errc() || parsed.ptr != end) {
        std::cerr << "usage: primes LIMIT    (below 2^32)\n";
        return 2;
    }
    try {
        std::cout << count_primes(limit) << " primes below " << limit << '\n';
    } catch (const std::exception &error) {
        std::cerr << "primes: " << error.what() << '\n';
        return 1;
    }
}
