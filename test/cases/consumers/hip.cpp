// clang's HIP driver finds the program on PATH, and gets a valid module from it.
// REQUIRES: llvm-at-least-22, recent-spirv-tools
// DEFINE: %{hip} = clang -x hip --offload=spirv64 --offload-device-only -nogpuinc -nogpulib \
// DEFINE:   --no-gpu-bundle-output %s
// RUN: %{hip} -O0 -o %t.spv && spirv-val %t.spv
// RUN: %{hip} -O2 -o %t.spv && spirv-val %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s
// CHECK: OpEntryPoint Kernel {{.*}} "_Z5saxpyPfPKffi"
// CHECK: OpVariable {{.*}} Workgroup

#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __shared__ __attribute__((shared))
struct dim3 { unsigned x, y, z; };
extern "C" int hipLaunchKernel(const void *, dim3, dim3, void **, unsigned long, void *);
__device__ int table[4] = {1, 2, 3, 4};
template <class T> __device__ T twice(T x) { return x + x; }
__global__ void saxpy(float *y, const float *x, float a, int n) {
  __shared__ float t[64];
  for (int i = 0; i < n; i++) { t[i & 63] = x[i]; y[i] = twice(a) * t[(i + 1) & 63] + table[i & 3]; }
}
