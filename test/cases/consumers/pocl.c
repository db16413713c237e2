// PoCL calls the program to list a module's specialisation constants and to set them, and runs
// the bitcode that it gets. Its LLVM is 19.
// REQUIRES: llvm19, opencl
// RUN: spirv-as --target-env spv1.1 %S/../library/Inputs/constants.spvasm -o %t.spv
// RUN: cc %s -lOpenCL -o %t
// RUN: rm -f %t.log
// RUN: env POCL_PATH_LLVM_SPIRV=%S/Inputs/logging-llvm-spirv POCL_KERNEL_CACHE=0 LOG=%t.log %t < %t.spv \
// RUN:   | FileCheck %s
// RUN: FileCheck %s --check-prefix=CALLS < %t.log
// CHECK: count 42, scale 1.5
// CALLS: --spec-const-info
// CALLS: --spec-const={{.*}} -r

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <assert.h>
#include <stdio.h>

int main(void) {
  static char spirv[4096];
  size_t size = fread(spirv, 1, sizeof spirv, stdin);
  cl_platform_id platform;
  cl_device_id device;
  assert(!clGetPlatformIDs(1, &platform, NULL));
  assert(!clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, NULL, NULL);
  cl_program program = clCreateProgramWithIL(context, spirv, size, NULL);
  assert(!clSetProgramSpecializationConstant(program, 1, 4, &(cl_uint){42}));
  assert(!clSetProgramSpecializationConstant(program, 2, 4, &(cl_float){1.5f}));
  assert(!clBuildProgram(program, 1, &device, "", NULL, NULL));

  cl_kernel kernel = clCreateKernel(program, "k", NULL);
  cl_mem buffers[2];
  for (int i = 0; i < 2; i++) {
    buffers[i] = clCreateBuffer(context, CL_MEM_WRITE_ONLY, 4, NULL, NULL);
    assert(!clSetKernelArg(kernel, i, sizeof(cl_mem), &buffers[i]));
  }
  assert(!clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){1}, NULL, 0, NULL, NULL));
  cl_uint count;
  cl_float scale;
  assert(!clEnqueueReadBuffer(queue, buffers[0], CL_TRUE, 0, 4, &count, 0, NULL, NULL));
  assert(!clEnqueueReadBuffer(queue, buffers[1], CL_TRUE, 0, 4, &scale, 0, NULL, NULL));
  printf("count %u, scale %g\n", count, scale);
  return 0;
}
