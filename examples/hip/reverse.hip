// A HIP kernel that needs none of HIP's headers: it takes its built-ins from OpenCL.
#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __shared__ __attribute__((shared))

__device__ unsigned long get_local_id(unsigned dimension);
__device__ unsigned long get_local_size(unsigned dimension);
__device__ void barrier(unsigned flags);
constexpr unsigned LOCAL_FENCE = 1;

template <class T, class F> __device__ void reverse(T *data, T *tile, F change) {
  unsigned long i = get_local_id(0);
  tile[i] = change(data[i]);
  barrier(LOCAL_FENCE);
  data[i] = tile[get_local_size(0) - 1 - i];
}

extern "C" __global__ void scale_and_reverse(int *data, int factor) {
  __shared__ int tile[64];
  reverse(data, tile, [=](int x) { return x * factor; });
}
