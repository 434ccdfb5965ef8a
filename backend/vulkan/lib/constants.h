/* Written by fit.py. In the polynomials z stands for x^2. */
#ifndef KILN_VULKAN_LIB_CONSTANTS_H
#define KILN_VULKAN_LIB_CONSTANTS_H

#if BITS == 32
#define LN2_HIGH (0x1.62e4p-1)
#define LN2_LOW (0x1.7f7d1cp-20)
#define LOG10_2_HIGH (0x1.3442p-2)
#define LOG10_2_LOW (-0x1.95ec1p-19)
#define PI_HIGH (0x1.921fb6p+1)
#define PI_LOW (-0x1.777a5cp-24)
#define TWO_THIRDS_HIGH (0x1.555556p-1)
#define TWO_THIRDS_LOW (-0x1.555556p-26)
#define HALF_LOG_TWO_PI_HIGH (0x1.d67f1cp-1)
#define HALF_LOG_TWO_PI_LOW (0x1.0c97d6p-26)
#define HALF_PI_1 (0x1.922p+0)
#define HALF_PI_2 (-0x1.2cp-18)
#define HALF_PI_3 (0x1.1108p-26)
#define HALF_PI_4 (0x1.a308d4p-41)
#define SHORT_REDUCTION_LIMIT (0x1p+10)
#define TWO_OVER_PI_WORDS 0x0, 0xa2f9836e, 0x4e441529, 0xfc2757d1, 0xf534ddc0, 0xdb629599, 0x3c439041, 0xfe5163ab
/* exp x = 1 + x + x^2 P(x) */
#define EXP_TAIL 0x1.fffffep-2, 0x1.5554aep-3, 0x1.555676p-5, 0x1.1228e6p-7, 0x1.6bebbcp-10
/* log((1 + x) / (1 - x)) = 2 x + x z P(z) */
#define LOG_TAIL 0x1.55557ap-1, 0x1.995ebp-2, 0x1.31e40ap-2
/* log((1 + x) / (1 - x)) = 2 x + x z (2/3 + z P(z)) */
#define WIDE_LOG_TAIL 0x1.999ap-2, 0x1.24529p-2, 0x1.df9e7ap-3
/* cbrt x = P(x), to a third of the precision */
#define CUBE_ROOT 0x1.3e3702p-1, 0x1.c1fd1ap-2, -0x1.ee2318p-5
/* sin x = x + x z P(z) */
#define SIN_TAIL -0x1.555546p-3, 0x1.110734p-7, -0x1.994138p-13
/* cos x = 1 - z / 2 + z^2 P(z) */
#define COS_TAIL 0x1.55554ap-5, -0x1.6c0c2cp-10, 0x1.99e94ap-16
/* asin x = x + x z P(z) */
#define ASIN_TAIL 0x1.5555c8p-3, 0x1.3301e4p-4, 0x1.747e66p-5, 0x1.8c272ap-6, 0x1.596e1p-5
/* atan x = x + x z P(z) */
#define ATAN_TAIL                                                                                               \
    -0x1.5554dcp-2, 0x1.9978f4p-3, -0x1.230ad8p-3, 0x1.b4e118p-4, -0x1.355694p-4, 0x1.61fd92p-5, -0x1.0c2bcp-6, \
        0x1.7ed18ep-9
/* sinh x = x + x z P(z) */
#define SINH_TAIL 0x1.555598p-3, 0x1.10f77cp-7, 0x1.ab3c62p-13
/* tanh x = x + x z P(z) */
#define TANH_TAIL -0x1.555532p-2, 0x1.110726p-3, -0x1.b83c56p-5, 0x1.52268ap-6, -0x1.75e18ap-8
/* erf x = x + x P(z) */
#define ERF_TAIL \
    0x1.06eba8p-3, -0x1.81273ep-2, 0x1.ce2d2p-4, -0x1.b7fbb4p-6, 0x1.5419f4p-8, -0x1.a485eap-11, 0x1.4ae4ccp-14
/* erfc x = exp(-z) P((x - 3) / (x + 3)) / (x + 3) */
#define SCALED_ERFC                                                                                              \
    0x1.12f21ep+0, -0x1.c44c3cp-1, 0x1.2e322ap-1, -0x1.3dee02p-2, 0x1.e9be7p-4, -0x1.b5d844p-6, -0x1.80cdfep-10, \
        0x1.62b33p-9
/* lgamma(2 + x) = x P(x) */
#define LGAMMA_NEAR_TWO                                                                                        \
    0x1.b0ee6p-2, 0x1.4a34ccp-2, -0x1.13dfecp-4, 0x1.51358p-6, -0x1.e42472p-8, 0x1.795d0ep-9, -0x1.34c40ap-10, \
        0x1.2ac0a8p-11, -0x1.1af288p-12
/* lgamma(1 / x) = Stirling's formula + x P(z) */
#define STIRLING_TAIL 0x1.555546p-4, -0x1.6a152ep-9
#endif

#if BITS == 64
#define LN2_HIGH (0x1.62e42fefa38p-1)
#define LN2_LOW (0x1.ef35793c7673p-45)
#define LOG10_2_HIGH (0x1.34413509f78p-2)
#define LOG10_2_LOW (0x1.fef311f12b358p-46)
#define PI_HIGH (0x1.921fb54442d18p+1)
#define PI_LOW (0x1.1a62633145c07p-53)
#define TWO_THIRDS_HIGH (0x1.5555555555555p-1)
#define TWO_THIRDS_LOW (0x1.5555555555555p-55)
#define HALF_LOG_TWO_PI_HIGH (0x1.d67f1c864beb5p-1)
#define HALF_LOG_TWO_PI_LOW (-0x1.65b5a1b7ff5dfp-55)
#define HALF_PI_1 (0x1.921fb544p+0)
#define HALF_PI_2 (0x1.0b462p-34)
#define HALF_PI_3 (-0x1.cb3b399dp-55)
#define HALF_PI_4 (-0x1.d1fc8f8cbb5bfp-89)
#define SHORT_REDUCTION_LIMIT (0x1p+20)
#define TWO_OVER_PI_WORDS                                                                                    \
    0x0, 0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561, 0xb7246e3a424dd2e0, \
        0x6492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484, 0xe99c7026b45f7e41, 0x3991d639835339f4,   \
        0x9c845f8bbdf9283b, 0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d,  \
        0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab
/* exp x = 1 + x + x^2 P(x) */
#define EXP_TAIL                                                                                                   \
    0x1.0000000000005p-1, 0x1.5555555555539p-3, 0x1.55555555521a9p-5, 0x1.1111111119173p-7, 0x1.6c16c17f27b03p-10, \
        0x1.a01a0174c986fp-13, 0x1.a019a67b572ep-16, 0x1.71de87e3df1dp-19, 0x1.28a2df2dc6ca3p-22,                  \
        0x1.ae6d43ac9c0e1p-26
/* log((1 + x) / (1 - x)) = 2 x + x z P(z) */
#define LOG_TAIL                                                                                                  \
    0x1.5555555555592p-1, 0x1.999999997fceap-2, 0x1.24924941fd5dbp-2, 0x1.c71c51febfc96p-3, 0x1.7466413865155p-3, \
        0x1.39a17bb85af37p-3, 0x1.2f07fe7cb308dp-3
/* log((1 + x) / (1 - x)) = 2 x + x z (2/3 + z P(z)) */
#define WIDE_LOG_TAIL                                                                                            \
    0x1.9999999999b31p-2, 0x1.2492492457bfp-2, 0x1.c71c722d878d9p-3, 0x1.745ce9d7888c8p-3, 0x1.3b1eee419e5a3p-3, \
        0x1.0f7fb422ef0b9p-3, 0x1.0e44adb23be95p-3
/* cbrt x = P(x), to a third of the precision */
#define CUBE_ROOT                                                                                                  \
    0x1.e4b0bbae1fdbp-2, 0x1.ad2367a2d3b1ap-1, -0x1.e07db13ce2cb3p-2, 0x1.9f49dbc748907p-3, -0x1.9cc46136fca8bp-5, \
        0x1.5e85c8fb1f0bbp-8
/* sin x = x + x z P(z) */
#define SIN_TAIL                                                                                \
    -0x1.5555555555548p-3, 0x1.111111110f79ep-7, -0x1.a01a019bf7722p-13, 0x1.71de3561ffec8p-19, \
        -0x1.ae5e55dc74bdcp-26, 0x1.5d8e6a1efd827p-33
/* cos x = 1 - z / 2 + z^2 P(z) */
#define COS_TAIL                                                                                                       \
    0x1.555555555554bp-5, -0x1.6c16c16c14f59p-10, 0x1.a01a019c7e9c3p-16, -0x1.27e4f7e68b5ep-22, 0x1.1ee9d4c3fdfc3p-29, \
        -0x1.8fa30b4434c68p-37
/* asin x = x + x z P(z) */
#define ASIN_TAIL                                                                                                     \
    0x1.5555555555577p-3, 0x1.333333332e103p-4, 0x1.6db6db721420dp-5, 0x1.f1c71a946991ep-6, 0x1.6e8bdeed33305p-6,     \
        0x1.1c49ef910f54fp-6, 0x1.ca1f9e728e95ep-7, 0x1.75850c00917e9p-7, 0x1.613f0ed787d1ap-7, 0x1.e5d2aba2c8299p-9, \
        0x1.63a6424103766p-6, -0x1.580a6810fa04fp-6, 0x1.0b4a846b03e92p-5
/* atan x = x + x z P(z) */
#define ATAN_TAIL                                                                                                    \
    -0x1.555555555544cp-2, 0x1.99999999840e4p-3, -0x1.2492491fa19b6p-3, 0x1.c71c709e0432ap-4, -0x1.745d022fd2c46p-4, \
        0x1.3b12b2ddc68afp-4, -0x1.11089cbb07cf1p-4, 0x1.e1781495f5eaep-5, -0x1.ad32b134af9a1p-5,                    \
        0x1.7ee3de64a9276p-5, -0x1.4f44f27f035c9p-5, 0x1.1715934881f3ap-5, -0x1.a72603dff776fp-6,                    \
        0x1.162baebd39dc4p-6, -0x1.2cf6b6a0ac65ep-7, 0x1.f96b81ffc1aacp-9, -0x1.31297e3afcd7cp-10,                   \
        0x1.d3ba06fdeabfdp-13, -0x1.53e52cc947c13p-16
/* sinh x = x + x z P(z) */
#define SINH_TAIL                                                                                                    \
    0x1.5555555555556p-3, 0x1.11111111110a6p-7, 0x1.a01a01a028999p-13, 0x1.71de3a465b4b9p-19, 0x1.ae64671af64cep-26, \
        0x1.611a562a9fc97p-33, 0x1.b4c756d35d6d6p-41
/* tanh x = x + x z P(z) */
#define TANH_TAIL                                                                                                   \
    -0x1.55555555554ffp-2, 0x1.111111110accfp-3, -0x1.ba1ba1b50652ap-5, 0x1.664f477adbb5p-6, -0x1.226e162c09eb7p-7, \
        0x1.d6cf2810a349ap-9, -0x1.7d68a33f89812p-10, 0x1.3366133b9c514p-11, -0x1.df557c0f02aafp-13,                \
        0x1.4391260ae58dcp-14, -0x1.0da72fe4f2483p-16
/* erf x = x + x P(z) */
#define ERF_TAIL                                                                                                    \
    0x1.06eba8214db68p-3, -0x1.812746b0379c2p-2, 0x1.ce2f21a041018p-4, -0x1.b82ce312062c6p-6, 0x1.565bccfa9a932p-8, \
        -0x1.c02db072f7022p-11, 0x1.f9a2bf744da34p-14, -0x1.f4ca949fee34dp-17, 0x1.b9827b67ed1dap-20,               \
        -0x1.5c16e52fa5858p-23, 0x1.d784a34cfe40ep-27, -0x1.ace02b271e474p-31
/* erfc x = exp(-z) P((x - 3) / (x + 3)) / (x + 3) */
#define SCALED_ERFC                                                                                                 \
    0x1.12f21ddd9f5e2p+0, -0x1.c44c471baa37ap-1, 0x1.2e326945de2c6p-1, -0x1.3deb21415d7b7p-2, 0x1.e995f11b13da9p-4, \
        -0x1.b78993d78b09cp-6, -0x1.3dd3e6f08dac6p-10, 0x1.8dae3aa8a4852p-9, -0x1.1f78e6301cd2ap-11,                \
        -0x1.22392560cc052p-12, 0x1.c326e33f405ffp-14, 0x1.fe0bf815d0379p-16, -0x1.2544b7f72bd77p-16,               \
        -0x1.3f272048f58ecp-18, 0x1.77c80aa300028p-19, 0x1.0b452876ed15cp-20, -0x1.fb01e2e695902p-22,               \
        -0x1.a1c5cfff3ed5fp-23, 0x1.9230570fcf33ap-24
/* lgamma(2 + x) = x P(x) */
#define LGAMMA_NEAR_TWO                                                                                            \
    0x1.b0ee6072093cep-2, 0x1.4a34cc4a60fa8p-2, -0x1.13e001a55755ep-4, 0x1.51322ac7d6f9p-6, -0x1.e404fc21d6194p-8, \
        0x1.7add6eb0229eep-9, -0x1.38ac5bfe55edcp-10, 0x1.0b36ae816aa63p-11, -0x1.d3fd69db2bec9p-13,               \
        0x1.a1282797c0512p-14, -0x1.78d91092cae3ep-15, 0x1.57fe0b2f17dbfp-16, -0x1.3d4b1dafb3c6ap-17,              \
        0x1.26d839cfcf98bp-18, -0x1.090e5afb1e5ffp-19, 0x1.e31fac21d132dp-21, -0x1.37b764e1fffe4p-21,              \
        0x1.3fac022c4f9e2p-22
/* lgamma(1 / x) = Stirling's formula + x P(z) */
#define STIRLING_TAIL                                                                                                 \
    0x1.5555555555545p-4, -0x1.6c16c16b2ac79p-9, 0x1.a019fa29d2dfp-11, -0x1.380d01d29d812p-11, 0x1.b68b95007a486p-11, \
        -0x1.ac31e347384dp-10
#endif

#endif
