/* The instructions of OpenCL.std, which are OpenCL C's built-in functions. */
#include <string.h>

#include <spirv/unified1/OpenCL.std.h>

#include "translate/translator.h"

enum { FIRST_OPERAND = 5 };

/* ctz came only with OpenCL C 2.0. Drivers for CPUs do worse with mad than with the expression that it stands for. */
static const char *const patterns[] = {
    [OpenCLstd_Acos] = "acos($0)",
    [OpenCLstd_Acosh] = "acosh($0)",
    [OpenCLstd_Acospi] = "acospi($0)",
    [OpenCLstd_Asin] = "asin($0)",
    [OpenCLstd_Asinh] = "asinh($0)",
    [OpenCLstd_Asinpi] = "asinpi($0)",
    [OpenCLstd_Atan] = "atan($0)",
    [OpenCLstd_Atan2] = "atan2($0, $1)",
    [OpenCLstd_Atanh] = "atanh($0)",
    [OpenCLstd_Atanpi] = "atanpi($0)",
    [OpenCLstd_Atan2pi] = "atan2pi($0, $1)",
    [OpenCLstd_Cbrt] = "cbrt($0)",
    [OpenCLstd_Ceil] = "ceil($0)",
    [OpenCLstd_Copysign] = "copysign($0, $1)",
    [OpenCLstd_Cos] = "cos($0)",
    [OpenCLstd_Cosh] = "cosh($0)",
    [OpenCLstd_Cospi] = "cospi($0)",
    [OpenCLstd_Erfc] = "erfc($0)",
    [OpenCLstd_Erf] = "erf($0)",
    [OpenCLstd_Exp] = "exp($0)",
    [OpenCLstd_Exp2] = "exp2($0)",
    [OpenCLstd_Exp10] = "exp10($0)",
    [OpenCLstd_Expm1] = "expm1($0)",
    [OpenCLstd_Fabs] = "fabs($0)",
    [OpenCLstd_Fdim] = "fdim($0, $1)",
    [OpenCLstd_Floor] = "floor($0)",
    [OpenCLstd_Fma] = "fma($0, $1, $2)",
    [OpenCLstd_Fmax] = "fmax($0, $1)",
    [OpenCLstd_Fmin] = "fmin($0, $1)",
    [OpenCLstd_Fmod] = "fmod($0, $1)",
    [OpenCLstd_Fract] = "fract($0, $1)",
    [OpenCLstd_Frexp] = "frexp($0, $p1)",
    [OpenCLstd_Hypot] = "hypot($0, $1)",
    [OpenCLstd_Ilogb] = "ilogb($0)",
    [OpenCLstd_Ldexp] = "ldexp($0, $s1)",
    [OpenCLstd_Lgamma] = "lgamma($0)",
    [OpenCLstd_Lgamma_r] = "lgamma_r($0, $p1)",
    [OpenCLstd_Log] = "log($0)",
    [OpenCLstd_Log2] = "log2($0)",
    [OpenCLstd_Log10] = "log10($0)",
    [OpenCLstd_Log1p] = "log1p($0)",
    [OpenCLstd_Logb] = "logb($0)",
    [OpenCLstd_Mad] = "$0 * $1 + $2",
    [OpenCLstd_Maxmag] = "maxmag($0, $1)",
    [OpenCLstd_Minmag] = "minmag($0, $1)",
    [OpenCLstd_Modf] = "modf($0, $1)",
    [OpenCLstd_Nan] = "nan($0)",
    [OpenCLstd_Nextafter] = "nextafter($0, $1)",
    [OpenCLstd_Pow] = "pow($0, $1)",
    [OpenCLstd_Pown] = "pown($0, $s1)",
    [OpenCLstd_Powr] = "powr($0, $1)",
    [OpenCLstd_Remainder] = "remainder($0, $1)",
    [OpenCLstd_Remquo] = "remquo($0, $1, $p2)",
    [OpenCLstd_Rint] = "rint($0)",
    [OpenCLstd_Rootn] = "rootn($0, $s1)",
    [OpenCLstd_Round] = "round($0)",
    [OpenCLstd_Rsqrt] = "rsqrt($0)",
    [OpenCLstd_Sin] = "sin($0)",
    [OpenCLstd_Sincos] = "sincos($0, $1)",
    [OpenCLstd_Sinh] = "sinh($0)",
    [OpenCLstd_Sinpi] = "sinpi($0)",
    [OpenCLstd_Sqrt] = "sqrt($0)",
    [OpenCLstd_Tan] = "tan($0)",
    [OpenCLstd_Tanh] = "tanh($0)",
    [OpenCLstd_Tanpi] = "tanpi($0)",
    [OpenCLstd_Tgamma] = "tgamma($0)",
    [OpenCLstd_Trunc] = "trunc($0)",
    [OpenCLstd_Half_cos] = "half_cos($0)",
    [OpenCLstd_Half_divide] = "half_divide($0, $1)",
    [OpenCLstd_Half_exp] = "half_exp($0)",
    [OpenCLstd_Half_exp2] = "half_exp2($0)",
    [OpenCLstd_Half_exp10] = "half_exp10($0)",
    [OpenCLstd_Half_log] = "half_log($0)",
    [OpenCLstd_Half_log2] = "half_log2($0)",
    [OpenCLstd_Half_log10] = "half_log10($0)",
    [OpenCLstd_Half_powr] = "half_powr($0, $1)",
    [OpenCLstd_Half_recip] = "half_recip($0)",
    [OpenCLstd_Half_rsqrt] = "half_rsqrt($0)",
    [OpenCLstd_Half_sin] = "half_sin($0)",
    [OpenCLstd_Half_sqrt] = "half_sqrt($0)",
    [OpenCLstd_Half_tan] = "half_tan($0)",
    [OpenCLstd_Native_cos] = "native_cos($0)",
    [OpenCLstd_Native_divide] = "native_divide($0, $1)",
    [OpenCLstd_Native_exp] = "native_exp($0)",
    [OpenCLstd_Native_exp2] = "native_exp2($0)",
    [OpenCLstd_Native_exp10] = "native_exp10($0)",
    [OpenCLstd_Native_log] = "native_log($0)",
    [OpenCLstd_Native_log2] = "native_log2($0)",
    [OpenCLstd_Native_log10] = "native_log10($0)",
    [OpenCLstd_Native_powr] = "native_powr($0, $1)",
    [OpenCLstd_Native_recip] = "native_recip($0)",
    [OpenCLstd_Native_rsqrt] = "native_rsqrt($0)",
    [OpenCLstd_Native_sin] = "native_sin($0)",
    [OpenCLstd_Native_sqrt] = "native_sqrt($0)",
    [OpenCLstd_Native_tan] = "native_tan($0)",
    [OpenCLstd_SAbs] = "abs($s0)",
    [OpenCLstd_SAbs_diff] = "abs_diff($s0, $s1)",
    [OpenCLstd_SAdd_sat] = "add_sat($s0, $s1)",
    [OpenCLstd_UAdd_sat] = "add_sat($0, $1)",
    [OpenCLstd_SHadd] = "hadd($s0, $s1)",
    [OpenCLstd_UHadd] = "hadd($0, $1)",
    [OpenCLstd_SRhadd] = "rhadd($s0, $s1)",
    [OpenCLstd_URhadd] = "rhadd($0, $1)",
    [OpenCLstd_SClamp] = "clamp($s0, $s1, $s2)",
    [OpenCLstd_UClamp] = "clamp($0, $1, $2)",
    [OpenCLstd_Clz] = "clz($0)",
    [OpenCLstd_Ctz] = "popcount(($T)(~$0 & ($0 - ($T)1)))",
    [OpenCLstd_SMad_hi] = "mad_hi($s0, $s1, $s2)",
    [OpenCLstd_UMad_sat] = "mad_sat($0, $1, $2)",
    [OpenCLstd_SMad_sat] = "mad_sat($s0, $s1, $s2)",
    [OpenCLstd_SMax] = "max($s0, $s1)",
    [OpenCLstd_UMax] = "max($0, $1)",
    [OpenCLstd_SMin] = "min($s0, $s1)",
    [OpenCLstd_UMin] = "min($0, $1)",
    [OpenCLstd_SMul_hi] = "mul_hi($s0, $s1)",
    [OpenCLstd_Rotate] = "rotate($0, $1)",
    [OpenCLstd_SSub_sat] = "sub_sat($s0, $s1)",
    [OpenCLstd_USub_sat] = "sub_sat($0, $1)",
    [OpenCLstd_U_Upsample] = "upsample($0, $1)",
    [OpenCLstd_S_Upsample] = "upsample($s0, $1)",
    [OpenCLstd_Popcount] = "popcount($0)",
    [OpenCLstd_SMad24] = "mad24($s0, $s1, $s2)",
    [OpenCLstd_UMad24] = "mad24($0, $1, $2)",
    [OpenCLstd_SMul24] = "mul24($s0, $s1)",
    [OpenCLstd_UMul24] = "mul24($0, $1)",
    [OpenCLstd_UAbs] = "abs($0)",
    [OpenCLstd_UAbs_diff] = "abs_diff($0, $1)",
    [OpenCLstd_UMul_hi] = "mul_hi($0, $1)",
    [OpenCLstd_UMad_hi] = "mad_hi($0, $1, $2)",
    [OpenCLstd_FClamp] = "clamp($0, $1, $2)",
    [OpenCLstd_Degrees] = "degrees($0)",
    [OpenCLstd_FMax_common] = "max($0, $1)",
    [OpenCLstd_FMin_common] = "min($0, $1)",
    [OpenCLstd_Mix] = "mix($0, $1, $2)",
    [OpenCLstd_Radians] = "radians($0)",
    [OpenCLstd_Step] = "step($0, $1)",
    [OpenCLstd_Smoothstep] = "smoothstep($0, $1, $2)",
    [OpenCLstd_Sign] = "sign($0)",
    [OpenCLstd_Cross] = "cross($0, $1)",
    [OpenCLstd_Distance] = "distance($0, $1)",
    [OpenCLstd_Length] = "length($0)",
    [OpenCLstd_Normalize] = "normalize($0)",
    [OpenCLstd_Fast_distance] = "fast_distance($0, $1)",
    [OpenCLstd_Fast_length] = "fast_length($0)",
    [OpenCLstd_Fast_normalize] = "fast_normalize($0)",
    [OpenCLstd_Bitselect] = "bitselect($0, $1, $2)",
    [OpenCLstd_Select] = "select($0, $1, $2)",
    [OpenCLstd_Shuffle] = "shuffle($0, $1)",
    [OpenCLstd_Shuffle2] = "shuffle2($0, $1, $2)",
    [OpenCLstd_Prefetch] = "prefetch($0, (size_t)$1)",
};

typedef struct Transfer {
    const char *name;
    uint32_t number;
    bool is_store, is_half, has_rounding;
} Transfer;

static const Transfer transfers[] = {
    { "vload", OpenCLstd_Vloadn },
    { "vload_half", OpenCLstd_Vload_half, .is_half = true },
    { "vload_half", OpenCLstd_Vload_halfn, .is_half = true },
    { "vloada_half", OpenCLstd_Vloada_halfn, .is_half = true },
    { "vstore", OpenCLstd_Vstoren, .is_store = true },
    { "vstore_half", OpenCLstd_Vstore_half, .is_store = true, .is_half = true },
    { "vstore_half", OpenCLstd_Vstore_halfn, .is_store = true, .is_half = true },
    { "vstorea_half", OpenCLstd_Vstorea_halfn, .is_store = true, .is_half = true },
    { "vstore_half", OpenCLstd_Vstore_half_r, .is_store = true, .is_half = true, .has_rounding = true },
    { "vstore_half", OpenCLstd_Vstore_halfn_r, .is_store = true, .is_half = true, .has_rounding = true },
    { "vstorea_half", OpenCLstd_Vstorea_halfn_r, .is_store = true, .is_half = true, .has_rounding = true },
};

static const char *transfer(Translator *t, Instruction inst, const Transfer *row)
{
    uint32_t offset_word = FIRST_OPERAND + row->is_store;
    const Type *type = row->is_store ? clc_operand(t, inst, FIRST_OPERAND).type : clc_result_type(t, inst);
    Operand pointer = clc_pointer(t, inst, offset_word + 1);
    const char *name = row->is_store ? "vstore_half" : "vload_half";
    if (type->lanes > 1)
        name = clc_format(t, "%s%u", row->name, type->lanes);
    return clc_format(t, "%s%s(%s(size_t)%s, (%s %s *)%s)", name,
                      row->has_rounding ? clc_rounding_suffix(t, clc_word(t, inst, offset_word + 2)) : "",
                      row->is_store ? clc_expand(t, inst, FIRST_OPERAND, "$0, ") : "",
                      clc_operand(t, inst, offset_word).text, clc_space_name(t, pointer.type->space),
                      row->is_half ? "half" : clc_scalar(type)->name, pointer.text);
}

/* Returns the letter of the next conversion in a format, or 0 at its end. */
static char next_conversion(const char **format)
{
    for (const char *at; (at = strchr(*format, '%'));) {
        at += 1 + strspn(at + 1, "-+ #0123456789.vhl");
        *format = at + (*at != '\0');
        if (*at != '%')
            return *at;
    }
    return '\0';
}

/* The format and the strings must be literals. */
static const char *print(Translator *t, Instruction inst)
{
    const char *format = clc_string_literal(t, clc_pointer(t, inst, FIRST_OPERAND));
    if (!format)
        clc_refuse(t, "gives printf a format that is not a string literal");
    t->function->prints = true;
    Lines call = { 0 };
    clc_print(t, &call, "printf(%s", format);
    for (uint32_t i = FIRST_OPERAND + 1; i < inst.count; i++) {
        Operand argument = clc_operand(t, inst, i);
        char conversion = next_conversion(&format);
        const char *text = conversion == 'd' || conversion == 'i' ? clc_signed(t, argument) : argument.text;
        if (conversion == 's' && argument.type->op == SpvOpTypePointer && !(text = clc_string_literal(t, argument)))
            text = clc_format(t, "(%s char *)%s", clc_space_name(t, argument.type->space), argument.text);
        clc_print(t, &call, ", %s", text);
    }
    return clc_format(t, "%s)", clc_text(&call));
}

static const char *call(Translator *t, Instruction inst, uint32_t number)
{
    if (number < CLC_COUNT(patterns) && patterns[number])
        return clc_expand(t, inst, FIRST_OPERAND, patterns[number]);
    if (number == OpenCLstd_Printf)
        return print(t, inst);
    for (size_t i = 0; i < CLC_COUNT(transfers); i++)
        if (transfers[i].number == number)
            return transfer(t, inst, &transfers[i]);
    clc_refuse(t, "uses instruction %u of OpenCL.std", number);
}

/* A mad may be fused, even where nothing else may. */
static void write_mad(Translator *t, Instruction inst)
{
    clc_line(t, "{");
    clc_line(t, "#pragma OPENCL FP_CONTRACT ON");
    clc_result(t, inst, call(t, inst, OpenCLstd_Mad));
    clc_line(t, "}");
}

static bool is_commentary(const char *set)
{
    return strncmp(set, "NonSemantic.", strlen("NonSemantic.")) == 0 || strcmp(set, "OpenCL.DebugInfo.100") == 0 ||
           strcmp(set, "DebugInfo") == 0 || strcmp(set, "SPIRV.debug") == 0;
}

bool clc_extended(Translator *t, Instruction inst)
{
    if (inst.op != SpvOpExtInst)
        return false;
    const Value *set = clc_value(t, clc_word(t, inst, 3));
    if (set->definition.op != SpvOpExtInstImport)
        clc_invalid(t, "an instruction is of no set");
    const char *name = set->decorations.name;
    if (is_commentary(name))
        return true;
    if (strcmp(name, "OpenCL.std") != 0)
        clc_refuse(t, "uses the instruction set %s", name);
    if (clc_word(t, inst, 4) == OpenCLstd_Mad && t->forbids_contraction)
        write_mad(t, inst);
    else
        clc_result(t, inst, call(t, inst, clc_word(t, inst, 4)));
    return true;
}
