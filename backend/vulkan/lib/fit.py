#!/usr/bin/env python3
"""Prints constants.h: the library's minimax polynomials and split constants. Needs mpmath; the build does not run it.

Usage: fit.py | clang-format --assume-filename=constants.h > constants.h
"""
from collections.abc import Callable
from typing import Any, NamedTuple

import mpmath as mp  # type: ignore

Number = Any
Function = Callable[[Number], Number]
GRID_POINTS = 400
PRECISIONS = {32: 24, 64: 53}

mp.mp.prec = 200


class Fit(NamedTuple):
    """A polynomial for `function` on [low, high]. `weight` turns its error into the result's relative error."""

    name: str
    meaning: str
    function: Function
    weight: Function
    low: Number
    high: Number
    tolerance: float = 0.125  # in half ulps


def odd_fit(name: str, f: Function, low: Number, high: Number, tolerance: float = 0.125) -> Fit:
    """The P of f(x) = x + x z P(z), where z = x^2."""
    return Fit(name.upper() + "_TAIL", f"{name} x = x + x z P(z)", lambda z: (f(mp.sqrt(z)) / mp.sqrt(z) - 1) / z,
               lambda z: z * mp.sqrt(z) / f(mp.sqrt(z)), low**2, high**2, tolerance)


def log_tail(z: Number) -> Number:
    return (2 * mp.atanh(mp.sqrt(z)) / mp.sqrt(z) - 2) / z


def scaled_erfc(t: Number) -> Number:
    x = 3 * (1 + t) / (1 - t)
    return mp.erfc(x) * mp.exp(x * x) * (x + 3)


def stirling_tail(z: Number) -> Number:
    x = 1 / mp.sqrt(z)
    return x * (mp.loggamma(x) - (x - 0.5) * mp.log(x) + x - mp.log(2 * mp.pi) / 2)


def fits(bits: int) -> list[Fit]:
    tiny = mp.mpf(2) ** -30
    half = mp.mpf(0.5)
    log_limit = mp.mpf(0.1716) ** 2
    erfc_limit = mp.mpf(10.2 if bits == 32 else 27.4)
    return [
        Fit("EXP_TAIL", "exp x = 1 + x + x^2 P(x)", lambda x: (mp.expm1(x) - x) / x**2,
            lambda x: x**2 / mp.expm1(x), mp.mpf(-0.3475), mp.mpf(0.3475), 0.25),
        Fit("LOG_TAIL", "log((1 + x) / (1 - x)) = 2 x + x z P(z)", log_tail, lambda z: z / 2, tiny, log_limit),
        Fit("WIDE_LOG_TAIL", "log((1 + x) / (1 - x)) = 2 x + x z (2/3 + z P(z))",
            lambda z: (log_tail(z) - mp.mpf(2) / 3) / z, lambda z: z * z / 2, tiny, log_limit, 2**-10),
        Fit("CUBE_ROOT", "cbrt x = P(x), to a third of the precision", mp.cbrt, lambda x: 1 / mp.cbrt(x), mp.mpf(1),
            mp.mpf(2), 2 ** (PRECISIONS[bits] * 2 / 3 - 1)),
        odd_fit("sin", mp.sin, tiny, mp.mpf(0.786)),
        Fit("COS_TAIL", "cos x = 1 - z / 2 + z^2 P(z)", lambda z: (mp.cos(mp.sqrt(z)) - 1 + z / 2) / z**2,
            lambda z: z * z / mp.cos(mp.sqrt(z)), tiny, mp.mpf(0.786) ** 2),
        odd_fit("asin", mp.asin, tiny, half),
        odd_fit("atan", mp.atan, tiny, mp.mpf(1), 0.3),
        odd_fit("sinh", mp.sinh, tiny, mp.mpf(1), 0.5),
        odd_fit("tanh", mp.tanh, tiny, mp.mpf(0.625)),
        Fit("ERF_TAIL", "erf x = x + x P(z)", lambda z: mp.erf(mp.sqrt(z)) / mp.sqrt(z) - 1, lambda z: 1, tiny,
            mp.mpf(1)),
        Fit("SCALED_ERFC", "erfc x = exp(-z) P((x - 3) / (x + 3)) / (x + 3)", scaled_erfc, lambda t: 1 / scaled_erfc(t),
            -half, (erfc_limit - 3) / (erfc_limit + 3), 0.5),
        Fit("LGAMMA_NEAR_TWO", "lgamma(2 + x) = x P(x)", lambda x: mp.loggamma(2 + x) / x,
            lambda x: x / mp.loggamma(2 + x), -half, half, 0.25),
        Fit("STIRLING_TAIL", "lgamma(1 / x) = Stirling's formula + x P(z)", stirling_tail, mp.sqrt, tiny,
            mp.mpf(1) / 64),
    ]


def alternating_peaks(errors: list[Number], count: int) -> list[int]:
    """The indexes of `count` extremes of alternating sign."""
    peaks = [0]
    for index, error in enumerate(errors):
        if (error < 0) != (errors[peaks[-1]] < 0):
            peaks.append(index)
        elif abs(error) > abs(errors[peaks[-1]]):
            peaks[-1] = index
    while len(peaks) > count:
        peaks.pop(0 if abs(errors[peaks[0]]) < abs(errors[peaks[-1]]) else -1)
    return peaks


def remez(samples: list[tuple[Number, Number, Number]], terms: int) -> tuple[list[Number], Number]:
    """The best coefficients for samples of (argument, value, weight), and their largest weighted error."""
    peaks = [round((i + 0.5) * (len(samples) - 1) / (terms + 1)) for i in range(terms + 1)]
    while True:
        chosen = [samples[peak] for peak in peaks]
        rows = [[x**k for k in range(terms)] + [(-1) ** i / weight] for i, (x, _, weight) in enumerate(chosen)]
        *coefficients, level = mp.lu_solve(rows, [value for _, value, _ in chosen])
        errors = [(mp.polyval(coefficients[::-1], x) - value) * weight for x, value, weight in samples]
        worst = max(abs(error) for error in errors)
        if worst < 1.02 * abs(level):
            return coefficients, worst
        peaks = alternating_peaks(errors, terms + 1)


def shortest_polynomial(fit: Fit, precision: int) -> list[Number]:
    middle, radius = (fit.low + fit.high) / 2, (fit.high - fit.low) / 2
    grid = [middle - radius * mp.cospi(mp.mpf(i) / (GRID_POINTS - 1)) for i in range(GRID_POINTS)]
    samples = [(x, fit.function(x), abs(fit.weight(x))) for x in grid]
    terms = 2
    while True:
        coefficients, error = remez(samples, terms)
        if error <= fit.tolerance * mp.mpf(2) ** -precision:
            return coefficients
        terms += 1


def rounded(value: Number, precision: int) -> Number:
    with mp.workprec(precision):
        return +value


def literal(value: Number, precision: int) -> str:
    digits, exponent = float(rounded(value, precision)).hex().split("p")
    return f"{digits.rstrip('0').rstrip('.')}p{exponent}"


def split_constants(bits: int) -> list[tuple[str, Number]]:
    """Each leading piece is short enough that its product with the integers that meet it is exact."""
    precision = PRECISIONS[bits]
    short = precision - (8 if bits == 32 else 11)
    constants = []
    for name, value, length in [("LN2", mp.log(2), short), ("LOG10_2", mp.log10(2), short), ("PI", mp.pi, precision),
                                ("TWO_THIRDS", mp.mpf(2) / 3, precision),
                                ("HALF_LOG_TWO_PI", mp.log(2 * mp.pi) / 2, precision)]:
        high = rounded(value, length)
        constants += [(name + "_HIGH", high), (name + "_LOW", value - high)]

    quadrant_bits = 10 if bits == 32 else 20
    first = rounded(mp.pi / 2, precision - quadrant_bits)
    second = mp.ldexp(mp.nint(mp.ldexp(mp.pi / 2 - first, precision)), -precision)
    third = rounded(mp.pi / 2 - first - second, precision - quadrant_bits)
    pieces = [first, second, third, mp.pi / 2 - first - second - third]
    constants += [(f"HALF_PI_{index + 1}", piece) for index, piece in enumerate(pieces)]
    return constants + [("SHORT_REDUCTION_LIMIT", mp.mpf(2) ** quadrant_bits)]


def two_over_pi_words(bits: int) -> list[str]:
    """The bits of 2 / pi, after a word of zeros."""
    count = 8 if bits == 32 else 20
    with mp.workprec(bits * count):
        whole = int(mp.floor(mp.ldexp(2 / mp.pi, bits * (count - 1))))
    return [hex(whole >> bits * (count - 1 - index) & (1 << bits) - 1) for index in range(count)]


def main() -> None:
    print("/* Written by fit.py. In the polynomials z stands for x^2. */")
    print("#ifndef KILN_VULKAN_LIB_CONSTANTS_H\n#define KILN_VULKAN_LIB_CONSTANTS_H\n")
    for bits, precision in PRECISIONS.items():
        print(f"#if BITS == {bits}")
        for name, value in split_constants(bits):
            print(f"#define {name} ({literal(value, precision)})")
        print(f"#define TWO_OVER_PI_WORDS {', '.join(two_over_pi_words(bits))}")
        for fit in fits(bits):
            coefficients = ", ".join(literal(c, precision) for c in shortest_polynomial(fit, precision))
            print(f"/* {fit.meaning} */\n#define {fit.name} {coefficients}")
        print("#endif\n")
    print("#endif")


if __name__ == "__main__":
    main()
