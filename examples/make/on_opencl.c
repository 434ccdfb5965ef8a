/* Runs the filter on OpenCL. One call turns the bundle into a cl_program; the rest is plain OpenCL. */
#define CL_TARGET_OPENCL_VERSION 120
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <kiln/opencl.h>
#include <stdio.h>

#include "filter.h"

static cl_int launch(const Job *job, cl_command_queue queue, cl_kernel kernel, cl_mem out, cl_mem in)
{
    const struct {
        size_t size;
        const void *value;
    } arguments[] = {
        { sizeof out, &out },
        { sizeof in, &in },
        { sizeof job->width, &job->width },
        { sizeof job->height, &job->height },
    };
    cl_int code = clEnqueueWriteBuffer(queue, in, CL_FALSE, 0, job->size, job->input, 0, NULL, NULL);
    for (cl_uint i = 0; !code && i < sizeof arguments / sizeof *arguments; i++)
        code = clSetKernelArg(kernel, i, arguments[i].size, arguments[i].value);
    size_t size[] = { (size_t)job->width, (size_t)job->height };
    if (!code)
        code = clEnqueueNDRangeKernel(queue, kernel, 2, NULL, size, NULL, 0, NULL, NULL);
    return code ? code : clEnqueueReadBuffer(queue, out, CL_TRUE, 0, job->size, job->output, 0, NULL, NULL);
}

static cl_int run_program(const Job *job, cl_context context, cl_device_id device, cl_program program)
{
    cl_int code = CL_SUCCESS;
    cl_kernel kernel = clCreateKernel(program, job->kernel, &code);
    cl_command_queue queue = code ? NULL : clCreateCommandQueue(context, device, 0, &code);
    cl_mem in = code ? NULL : clCreateBuffer(context, CL_MEM_READ_ONLY, job->size, NULL, &code);
    cl_mem out = code ? NULL : clCreateBuffer(context, CL_MEM_WRITE_ONLY, job->size, NULL, &code);
    if (!code)
        code = launch(job, queue, kernel, out, in);
    if (out)
        clReleaseMemObject(out);
    if (in)
        clReleaseMemObject(in);
    if (queue)
        clReleaseCommandQueue(queue);
    if (kernel)
        clReleaseKernel(kernel);
    return code;
}

static KilnStatus run_on_device(const Job *job, cl_device_id device, const KilnVariant **variant, KilnError *error)
{
    cl_int code = CL_SUCCESS;
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &code);
    if (code)
        return call_failed(error, "clCreateContext", code);
    cl_program program = NULL;
    KilnStatus status = kiln_opencl_load(job->bundle, context, device, &program, variant, error);
    if (status == KILN_OK) {
        code = run_program(job, context, device, program);
        clReleaseProgram(program);
    }
    clReleaseContext(context);
    return code ? call_failed(error, "the launch", code) : status;
}

void run_on_opencl(Job *job)
{
    cl_platform_id platforms[MOST_DEVICES];
    cl_uint platform_count = 0;
    clGetPlatformIDs(MOST_DEVICES, platforms, &platform_count);
    for (cl_uint i = 0; i < platform_count && i < MOST_DEVICES; i++) {
        cl_device_id devices[MOST_DEVICES];
        cl_uint count = 0;
        clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, MOST_DEVICES, devices, &count);
        for (cl_uint j = 0; j < count && j < MOST_DEVICES; j++) {
            char name[256] = "", label[sizeof name + sizeof "OpenCL, "];
            clGetDeviceInfo(devices[j], CL_DEVICE_NAME, sizeof name, name, NULL);
            snprintf(label, sizeof label, "OpenCL, %s", name);
            const KilnVariant *variant = NULL;
            KilnError error;
            KilnStatus status = run_on_device(job, devices[j], &variant, &error);
            job_report(job, label, status, variant, &error);
        }
    }
}
