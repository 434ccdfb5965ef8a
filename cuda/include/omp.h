/* Host code often includes this, and clang has it only where LLVM's OpenMP library is installed. */
#pragma once

#if __has_include_next(<omp.h>)
#include_next <omp.h>
#else
int omp_get_max_threads(), omp_get_num_procs(), omp_get_num_threads(), omp_get_thread_num();
void omp_set_num_threads(int);
double omp_get_wtime();
#endif
