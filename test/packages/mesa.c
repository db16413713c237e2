// Builds OpenCL C on the installed driver, and checks what it computes. Mesa translates each such
// program with libLLVMSPIRVLib.

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <assert.h>
#include <stdio.h>
#include <string.h>

enum { ITEMS = 4 };

static const struct {
  const char *source;
  cl_int expected[ITEMS];
} programs[] = {
    {"kernel void k(global int *out) { int i = get_global_id(0); out[i] = mad24(i, i, 3); }", {3, 4, 7, 12}},
    {"kernel void k(global int *out) {\n"
     "  local int tile[4];\n"
     "  tile[get_local_id(0)] = 10 * get_local_id(0);\n"
     "  barrier(CLK_LOCAL_MEM_FENCE);\n"
     "  out[get_global_id(0)] = tile[3 - get_local_id(0)];\n"
     "}",
     {30, 20, 10, 0}},
    {"kernel void k(global int *out) { atomic_add(out, get_global_id(0)); atomic_max(out + 1, 9); }", {6, 9, 0, 0}},
    {"typedef struct { char tag; float4 lanes; } pair;\n"
     "constant pair table[] = {{1, (float4)(1.5f, 2.5f, -3.5f, 4.f)}};\n"
     "kernel void inner(global int *out) { vstore4(convert_int4_rte(table[0].lanes), 0, out); }\n"
     "kernel void k(global int *out) { if (!get_global_id(0)) inner(out); }",
     {2, 2, -4, 4}},
};

int main(void) {
  cl_platform_id platform;
  cl_device_id device;
  assert(!clGetPlatformIDs(1, &platform, NULL));
  assert(!clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, NULL, NULL);

  for (size_t n = 0; n < sizeof programs / sizeof *programs; n++) {
    const char *source = programs[n].source;
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    if (clBuildProgram(program, 1, &device, "", NULL, NULL)) {
      static char log[1 << 16];
      clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL);
      fprintf(stderr, "program %zu: %s\n", n, log);
      return 1;
    }
    cl_int out[ITEMS] = {0};
    cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof out, out, NULL);
    cl_kernel kernel = clCreateKernel(program, "k", NULL);
    size_t items = ITEMS;
    assert(!clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
    assert(!clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, &items, 0, NULL, NULL));
    assert(!clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof out, out, 0, NULL, NULL));
    printf("program %zu: %d %d %d %d\n", n, out[0], out[1], out[2], out[3]);
    assert(!memcmp(out, programs[n].expected, sizeof out));
  }
}
