/* The SPIR-V capabilities that the table of features mentions. They are spelled out here because libkiln builds
 * without SPIRV-Headers, and because older headers lack some. A test compares them with the installed grammar. */
#ifndef KILN_SPIRV_CAPABILITIES_H
#define KILN_SPIRV_CAPABILITIES_H

#define CAPABILITY_LIST(X)                               \
    X(Matrix, 0)                                         \
    X(Shader, 1)                                         \
    X(Addresses, 4)                                      \
    X(Linkage, 5)                                        \
    X(Kernel, 6)                                         \
    X(Vector16, 7)                                       \
    X(Float16Buffer, 8)                                  \
    X(Float16, 9)                                        \
    X(Float64, 10)                                       \
    X(Int64, 11)                                         \
    X(Int64Atomics, 12)                                  \
    X(ImageBasic, 13)                                    \
    X(ImageReadWrite, 14)                                \
    X(ImageMipmap, 15)                                   \
    X(Pipes, 17)                                         \
    X(Groups, 18)                                        \
    X(DeviceEnqueue, 19)                                 \
    X(LiteralSampler, 20)                                \
    X(Int16, 22)                                         \
    X(ImageGatherExtended, 25)                           \
    X(StorageImageMultisample, 27)                       \
    X(UniformBufferArrayDynamicIndexing, 28)             \
    X(SampledImageArrayDynamicIndexing, 29)              \
    X(StorageBufferArrayDynamicIndexing, 30)             \
    X(StorageImageArrayDynamicIndexing, 31)              \
    X(ImageCubeArray, 34)                                \
    X(GenericPointer, 38)                                \
    X(Int8, 39)                                          \
    X(InputAttachment, 40)                               \
    X(Sampled1D, 43)                                     \
    X(Image1D, 44)                                       \
    X(SampledCubeArray, 45)                              \
    X(SampledBuffer, 46)                                 \
    X(ImageBuffer, 47)                                   \
    X(ImageMSArray, 48)                                  \
    X(StorageImageExtendedFormats, 49)                   \
    X(ImageQuery, 50)                                    \
    X(DerivativeControl, 51)                             \
    X(StorageImageReadWithoutFormat, 55)                 \
    X(StorageImageWriteWithoutFormat, 56)                \
    X(SubgroupDispatch, 58)                              \
    X(NamedBarrier, 59)                                  \
    X(PipeStorage, 60)                                   \
    X(GroupNonUniform, 61)                               \
    X(GroupNonUniformVote, 62)                           \
    X(GroupNonUniformArithmetic, 63)                     \
    X(GroupNonUniformBallot, 64)                         \
    X(GroupNonUniformShuffle, 65)                        \
    X(GroupNonUniformShuffleRelative, 66)                \
    X(GroupNonUniformClustered, 67)                      \
    X(GroupNonUniformQuad, 68)                           \
    X(WorkgroupMemoryExplicitLayoutKHR, 4428)            \
    X(WorkgroupMemoryExplicitLayout8BitAccessKHR, 4429)  \
    X(WorkgroupMemoryExplicitLayout16BitAccessKHR, 4430) \
    X(StorageBuffer16BitAccess, 4433)                    \
    X(UniformAndStorageBuffer16BitAccess, 4434)          \
    X(StoragePushConstant16, 4435)                       \
    X(DeviceGroup, 4437)                                 \
    X(VariablePointersStorageBuffer, 4441)               \
    X(VariablePointers, 4442)                            \
    X(StorageBuffer8BitAccess, 4448)                     \
    X(UniformAndStorageBuffer8BitAccess, 4449)           \
    X(StoragePushConstant8, 4450)                        \
    X(DenormPreserve, 4464)                              \
    X(DenormFlushToZero, 4465)                           \
    X(SignedZeroInfNanPreserve, 4466)                    \
    X(RoundingModeRTE, 4467)                             \
    X(RoundingModeRTZ, 4468)                             \
    X(UntypedPointersKHR, 4473)                          \
    X(ShaderClockKHR, 5055)                              \
    X(BFloat16TypeKHR, 5116)                             \
    X(BFloat16DotProductKHR, 5117)                       \
    X(BFloat16CooperativeMatrixKHR, 5118)                \
    X(ShaderNonUniform, 5301)                            \
    X(RuntimeDescriptorArray, 5302)                      \
    X(VulkanMemoryModel, 5345)                           \
    X(VulkanMemoryModelDeviceScope, 5346)                \
    X(PhysicalStorageBufferAddresses, 5347)              \
    X(SubgroupShuffleINTEL, 5568)                        \
    X(SubgroupBufferBlockIOINTEL, 5569)                  \
    X(SubgroupImageBlockIOINTEL, 5570)                   \
    X(SubgroupImageMediaBlockIOINTEL, 5579)              \
    X(AtomicFloat32MinMaxEXT, 5612)                      \
    X(AtomicFloat64MinMaxEXT, 5613)                      \
    X(AtomicFloat16MinMaxEXT, 5616)                      \
    X(ExpectAssumeKHR, 5629)                             \
    X(DotProductInputAll, 6016)                          \
    X(DotProductInput4x8Bit, 6017)                       \
    X(DotProductInput4x8BitPacked, 6018)                 \
    X(DotProduct, 6019)                                  \
    X(CooperativeMatrixKHR, 6022)                        \
    X(BitInstructions, 6025)                             \
    X(GroupNonUniformRotateKHR, 6026)                    \
    X(FloatControls2, 6029)                              \
    X(FMAKHR, 6030)                                      \
    X(AtomicFloat32AddEXT, 6033)                         \
    X(AtomicFloat64AddEXT, 6034)                         \
    X(AtomicFloat16AddEXT, 6095)                         \
    X(BFloat16ConversionINTEL, 6115)                     \
    X(SplitBarrierINTEL, 6141)                           \
    X(GroupUniformArithmeticKHR, 6400)

#define CAPABILITY_ENUMERATOR(name, number) CAPABILITY_##name = (number),
enum { CAPABILITY_LIST(CAPABILITY_ENUMERATOR) };
#undef CAPABILITY_ENUMERATOR

#endif
