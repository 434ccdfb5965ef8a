/* The little of LLVM's bitcode that is read before LLVM sees it. */
#ifndef KILN_COMPILE_BITCODE_H
#define KILN_COMPILE_BITCODE_H

#include "driver/file.h"

bool bitcode_has_magic(Bytes content);
/* The major version of the LLVM that wrote it, or 0 if it does not say so plainly. */
unsigned bitcode_producer_version(Bytes content);

#endif
