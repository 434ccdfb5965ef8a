/* The vector types that fewer kernels use. */
#pragma once

__KILN_VECTORS(char, signed char)
__KILN_VECTORS(short, short)
__KILN_VECTORS(ushort, unsigned short)
__KILN_VECTORS(long, long)
__KILN_VECTORS(ulong, unsigned long)
__KILN_VECTORS(longlong, long long)
__KILN_VECTORS(ulonglong, unsigned long long)
__KILN_VECTORS(double, double)
