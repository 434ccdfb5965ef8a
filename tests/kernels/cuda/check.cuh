// For kernels that compare values themselves: out[0] counts the checks, and out[1] is the line of the last that failed.
#define CHECK(...) (out[0]++, (__VA_ARGS__) ? 0 : out[1] = __LINE__)
