// Wrong calls, each of which prints its status, and mistakes that no status shows.
#include "set_up.h"

static void show(cl_int status) { printf("%d ", status); }

int main(void) {
  set_up(0);
  cl_int status;
  char log[200];
  cl_program broken = built("kernel void fine() {}\nkernel void f(global int* p) { p[0] = q; }", "");
  clGetProgramBuildInfo(broken, device, CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL);
  printf("%d ", strstr(log, ":2:39: error: use of undeclared identifier") != NULL);
  clCreateKernel(broken, "fine", &status), show(status);
  show(clBuildProgram(broken, 0, NULL, "-O9", NULL, NULL));

  cl_program program = built("kernel void fill(global int* out, int value) {\n  out[get_global_id(0)] = value;\n}", "");
  clCreateKernel(program, "fil", &status), show(status);
  cl_kernel fill = clCreateKernel(program, "fill", NULL);
  enum { kCount = 8192 };
  int *host = malloc(kCount * sizeof(int)), value = 7;
  clCreateBuffer(context, 0, kCount, host, &status), show(status);
  cl_mem buffer = clCreateBuffer(context, 0, kCount * sizeof(int), NULL, NULL);
  const size_t all = kCount, odd = 100, too_many = kCount + 1;
  show(clSetKernelArg(fill, 0, kCount, &buffer));
  show(clSetKernelArg(fill, 0, sizeof buffer, buffer));
  show(clSetKernelArg(fill, 2, sizeof value, &value));
  clSetKernelArg(fill, 0, sizeof buffer, &buffer);
  show(clEnqueueNDRangeKernel(queue, fill, 1, NULL, &all, NULL, 0, NULL, NULL));
  clSetKernelArg(fill, 1, sizeof value, &value);
  show(clEnqueueNDRangeKernel(queue, fill, 1, NULL, &all, &odd, 0, NULL, NULL));
  show(clEnqueueNDRangeKernel(queue, fill, 1, NULL, &all, &all, 0, NULL, NULL));
  show(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 4, kCount * sizeof(int), host, 0, NULL, NULL));
  show(clEnqueueCopyBuffer(queue, buffer, buffer, 0, 4, 8, 0, NULL, NULL));
  clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, kCount * sizeof(int), host, 0, NULL, NULL);

  cl_event event;
  cl_ulong time;
  clEnqueueNDRangeKernel(queue, fill, 1, NULL, &too_many, NULL, 0, NULL, &event);
  show(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof time, &time, NULL));
  cl_command_queue other = clCreateCommandQueue(context, device, 0, NULL);
  clEnqueueReadBuffer(other, buffer, CL_FALSE, 0, kCount * sizeof(int), host, 0, NULL, NULL);
  show(host[kCount / 2]);
  clReleaseMemObject(buffer);
  show(clReleaseMemObject(buffer));
  show(clEnqueueNDRangeKernel(queue, fill, 1, NULL, &all, NULL, 0, NULL, NULL));
}
