// Every family of OpenCL's calls, used rightly.
#include "set_up.h"

static const char* kText =
    "kernel void sums(global int* out, global const int* in, local int* part, int bias) {\n"
    "  part[get_local_id(0)] = in[get_global_id(0)];\n"
    "  barrier(CLK_LOCAL_MEM_FENCE);\n"
    "  int sum = bias * SCALE;\n"
    "  for (int i = 0; i < get_local_size(0); ++i) sum += part[i];\n"
    "  if (get_local_id(0) == 0) out[get_group_id(0)] = sum;\n"
    "}\n"
    "kernel void place(global int* out) { out[get_global_id(0)] = 10 * get_global_id(0) + get_work_dim(); }\n"
    "kernel void halve(read_only image2d_t in, write_only image2d_t out, sampler_t sampler) {\n"
    "  int2 at = (int2)(get_global_id(0), get_global_id(1));\n"
    "  write_imagef(out, at, read_imagef(in, sampler, at + (int2)(1, 0)) / 2);\n"
    "}\n";

static void CL_CALLBACK count_call(cl_event event, cl_int status, void* calls) { ++*(int*)calls; }

static void buffers_and_events(cl_program program) {
  int in[64], out[4], bias = 100, calls = 0;
  for (int i = 0; i < 64; ++i) in[i] = i;
  cl_mem input = clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, sizeof in, in, NULL);
  cl_mem output = clCreateBuffer(context, CL_MEM_WRITE_ONLY, sizeof out, NULL, NULL);
  cl_kernel sums = clCreateKernel(program, "sums", NULL);
  clSetKernelArg(sums, 0, sizeof output, &output);
  clSetKernelArg(sums, 1, sizeof input, &input);
  clSetKernelArg(sums, 2, 16 * sizeof(int), NULL);
  clSetKernelArg(sums, 3, sizeof bias, &bias);
  const size_t global = 64, local = 16;
  cl_event gate = clCreateUserEvent(context, NULL), ran, read;
  clEnqueueNDRangeKernel(queue, sums, 1, NULL, &global, &local, 1, &gate, &ran);
  bias = 0;
  clSetKernelArg(sums, 3, sizeof bias, &bias);
  cl_command_queue other = clCreateCommandQueue(context, device, 0, NULL);
  clEnqueueReadBuffer(other, output, CL_FALSE, 0, sizeof out, out, 1, &ran, &read);
  clSetEventCallback(read, CL_COMPLETE, count_call, &calls);
  printf("held %d", calls);
  clSetUserEventStatus(gate, CL_COMPLETE);
  clWaitForEvents(1, &read);
  cl_ulong start, end;
  clGetEventProfilingInfo(ran, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL);
  clGetEventProfilingInfo(ran, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL);
  printf(" called %d sums %d %d timed %d\n", calls, out[0], out[3], end > start);
  clReleaseMemObject(input);
  clReleaseMemObject(output);
}

static void images(cl_program program) {
  unsigned char pixels[2][4][4] = {{{0}, {200, 100}}, {{0}, {0}, {0}, {40}}}, back[4];
  const cl_image_format format = {CL_RGBA, CL_UNORM_INT8};
  const cl_image_desc shape = {CL_MEM_OBJECT_IMAGE2D, 4, 2};
  cl_mem in = clCreateImage(context, CL_MEM_COPY_HOST_PTR, &format, &shape, pixels, NULL);
  cl_mem out = clCreateImage(context, CL_MEM_WRITE_ONLY, &format, &shape, NULL, NULL);
  cl_sampler sampler = clCreateSampler(context, CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST, NULL);
  cl_kernel halve = clCreateKernel(program, "halve", NULL);
  clSetKernelArg(halve, 0, sizeof in, &in);
  clSetKernelArg(halve, 1, sizeof out, &out);
  clSetKernelArg(halve, 2, sizeof sampler, &sampler);
  const size_t all[] = {4, 2, 1}, one[] = {1, 1, 1}, corner[] = {0, 0, 0}, last[] = {3, 1, 0};
  clEnqueueNDRangeKernel(queue, halve, 2, NULL, all, NULL, 0, NULL, NULL);
  clEnqueueReadImage(queue, out, CL_TRUE, corner, all, 0, 0, pixels, 0, NULL, NULL);
  const float colour[] = {1, 0.2f, 0, 2};
  clEnqueueFillImage(queue, in, colour, last, one, 0, NULL, NULL);
  clEnqueueReadImage(queue, in, CL_TRUE, last, one, 0, 0, back, 0, NULL, NULL);
  printf("pixels %d %d %d filled %d %d %d\n", pixels[0][0][0], pixels[0][0][1], pixels[1][3][0], back[0], back[1], back[3]);
}

static void maps_and_parts(cl_program program) {
  cl_mem whole = clCreateBuffer(context, CL_MEM_ALLOC_HOST_PTR, 64 * sizeof(int), NULL, NULL);
  int* mapped = clEnqueueMapBuffer(queue, whole, CL_TRUE, CL_MAP_WRITE, 0, 64 * sizeof(int), 0, NULL, NULL, NULL);
  for (int i = 0; i < 64; ++i) mapped[i] = -i;
  clEnqueueUnmapMemObject(queue, whole, mapped, 0, NULL, NULL);
  const cl_buffer_region region = {32 * sizeof(int), 32 * sizeof(int)};
  cl_mem half = clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, NULL);
  cl_kernel place = clCreateKernel(program, "place", NULL);
  clSetKernelArg(place, 0, sizeof half, &half);
  const size_t offset[] = {2, 0}, range[] = {3, 1};
  clEnqueueNDRangeKernel(queue, place, 2, offset, range, NULL, 0, NULL, NULL);
  const int pattern = 258;
  clEnqueueFillBuffer(queue, whole, &pattern, sizeof pattern, 0, 2 * sizeof pattern, 0, NULL, NULL);
  clEnqueueCopyBuffer(queue, whole, half, sizeof(int), 0, sizeof(int), 0, NULL, NULL);
  int column[2];
  const size_t origin[] = {3 * sizeof(int), 3, 0}, corner[] = {0, 0, 0}, size[] = {sizeof(int), 2, 1};
  clEnqueueReadBufferRect(queue, whole, CL_TRUE, origin, corner, size, 8 * sizeof(int), 0, 0, 0, column, 0, NULL, NULL);
  clReleaseMemObject(whole);
  mapped = clEnqueueMapBuffer(queue, half, CL_TRUE, CL_MAP_READ, 0, region.size, 0, NULL, NULL, NULL);
  printf("mapped %d %d %d column %d %d\n", mapped[0], mapped[1], mapped[2], column[0], column[1]);
}

static cl_program from_binary_of(cl_program program) {
  size_t size;
  clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL);
  const unsigned char* binary = malloc(size);
  clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL);
  cl_program again = clCreateProgramWithBinary(context, 1, &device, &size, &binary, NULL, NULL);
  clBuildProgram(again, 0, NULL, NULL, NULL, NULL);
  return again;
}

int main(void) {
  set_up(CL_QUEUE_PROFILING_ENABLE);
  cl_uint units, cpus = 1;
  clGetDeviceInfo(device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof units, &units, NULL);
  printf("units %u no CPU %d\n", units, clGetDeviceIDs(NULL, CL_DEVICE_TYPE_CPU, 0, NULL, &cpus));
  cl_program program = built(kText, "-cl-mad-enable -D SCALE=\"(1 + 1)\"");
  buffers_and_events(from_binary_of(program));
  images(program);
  maps_and_parts(program);
}
