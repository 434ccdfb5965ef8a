/* kiln_opencl_profile on kinds of device that no test machine has. This program answers clGetDeviceInfo itself. */
#define CL_TARGET_OPENCL_VERSION 300
#include <kiln/opencl.h>

#include <spirv/unified1/spirv.h>
#include <string.h>

#include "target/features.h"
#include "tests/bundle/support.h"

struct _cl_device_id {
    const char *version, *profile, *extensions, *il_versions, *language;
    cl_uint address_bits, image_support, compiler_available;
    cl_bitfield float_atomics;
};

static cl_int answer(const void *value, size_t size, size_t room, void *result, size_t *result_size)
{
    if (result_size)
        *result_size = size;
    REQUIRE(!result || room >= size);
    if (result)
        memcpy(result, value, size);
    return CL_SUCCESS;
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info param_name, size_t param_value_size, void *param_value,
                       size_t *param_value_size_ret)
{
#define TEXT(query, text) { query, text, (text) ? strlen(text) + 1 : 0 }
#define NUMBER(query, number)            \
    {                                    \
        query, &(number), sizeof(number) \
    }
    const struct {
        cl_device_info query;
        const void *value;
        size_t size;
    } answers[] = {
        TEXT(CL_DEVICE_VERSION, device->version),
        TEXT(CL_DEVICE_PROFILE, device->profile),
        TEXT(CL_DEVICE_EXTENSIONS, device->extensions),
        TEXT(CL_DEVICE_IL_VERSION, device->il_versions),
        TEXT(CL_DEVICE_OPENCL_C_VERSION, device->language),
        NUMBER(CL_DEVICE_ADDRESS_BITS, device->address_bits),
        NUMBER(CL_DEVICE_IMAGE_SUPPORT, device->image_support),
        NUMBER(CL_DEVICE_COMPILER_AVAILABLE, device->compiler_available),
        NUMBER(0x4231, device->float_atomics),
    };
    for (size_t i = 0; i < sizeof answers / sizeof answers[0]; i++)
        if (answers[i].query == param_name && answers[i].value)
            return answer(answers[i].value, answers[i].size, param_value_size, param_value, param_value_size_ret);
    return CL_INVALID_VALUE;
}

static KilnProfile *profile_of(struct _cl_device_id device)
{
    KilnProfile *profile;
    REQUIRE(kiln_opencl_profile(&device, &profile, NULL) == KILN_OK);
    return profile;
}

#define CAN(name) kiln_profile_has(profile, KILN_TRAIT_CAPABILITY, NULL, SpvCapability##name)
#define HAS(name) kiln_profile_has(profile, KILN_TRAIT_FEATURE, name, 0)
#define TAKES(minor) kiln_profile_has(profile, KILN_TRAIT_SPIRV_VERSION, NULL, KILN_MAKE_VERSION(1, minor))

static void test_embedded_1_2(void)
{
    KilnProfile *profile =
        profile_of((struct _cl_device_id){ "OpenCL 1.2 phone", "EMBEDDED_PROFILE",
                                           "  cl_khr_fp16_extra xcl_khr_fp64 cl_khr_3d_image_writes cl_khr_il_program ",
                                           "OTHER-IL_1.1 SPIR-V_1.2 SPIR-V_1.0", "OpenCL C 1.2 ", .address_bits = 32 });
    REQUIRE(TAKES(0) && TAKES(1) && TAKES(2) && !TAKES(3));
    REQUIRE(kiln_profile_has(profile, KILN_TRAIT_ADDRESS_BITS, NULL, 32));
    REQUIRE(CAN(Kernel) && CAN(Int8) && !CAN(Int64) && !CAN(Float16) && !CAN(Float64) && !CAN(GenericPointer));
    REQUIRE(!CAN(ImageBasic) && !HAS("CL1.2"));
    kiln_profile_destroy(profile);
}

static void test_2_1(void)
{
    KilnProfile *profile = profile_of((struct _cl_device_id){
        "OpenCL 2.1 ", "FULL_PROFILE", "cl_khr_fp16 cl_ext_float_atomics", "SPIR-V_1.0", "OpenCL C 2.0 ",
        .address_bits = 64, .image_support = CL_TRUE, .compiler_available = CL_TRUE, .float_atomics = 1 << 17 });
    REQUIRE(CAN(Int64) && CAN(Float16) && CAN(GenericPointer) && CAN(Pipes) && CAN(Groups) && !CAN(PipeStorage));
    REQUIRE(CAN(ImageBasic) && HAS("cl_khr_depth_images") && HAS(FEATURE_FENCE_DEVICE));
    REQUIRE(CAN(AtomicFloat32AddEXT) && !CAN(AtomicFloat32MinMaxEXT) && !CAN(AtomicFloat64AddEXT));
    REQUIRE(HAS("__opencl_c_ext_fp32_local_atomic_add") && !HAS("__opencl_c_ext_fp32_global_atomic_add"));
    REQUIRE(HAS("CL1.2") && HAS("CL2.0") && !HAS("CL3.0"));
    kiln_profile_destroy(profile);
}

static void test_bare_3_0(void)
{
    KilnProfile *profile = profile_of((struct _cl_device_id){ "OpenCL 3.0 ", "FULL_PROFILE", "", "" });
    REQUIRE(!TAKES(0) && !CAN(GenericPointer) && !CAN(Groups) && !HAS("__opencl_c_atomic_order_seq_cst"));
    kiln_profile_destroy(profile);
}

int main(void)
{
    test_embedded_1_2();
    test_2_1();
    test_bare_3_0();
    KilnProfile *profile;
    REQUIRE(kiln_opencl_profile(&(struct _cl_device_id){ 0 }, &profile, NULL) == KILN_ERROR_DEVICE && !profile);
    return 0;
}
