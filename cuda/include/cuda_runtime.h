#pragma once
typedef enum cudaError { cudaSuccess } cudaError_t;
cudaError_t cudaMalloc(...), cudaDeviceSynchronize();
const char *cudaGetErrorString(cudaError_t);
