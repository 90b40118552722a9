// Khronos's C++ bindings under their first name, with a kernel from a file.
#define __CL_ENABLE_EXCEPTIONS
#include <CL/cl.hpp>
#include <fstream>
#include <iostream>

int main(int, char** words) {
  std::ifstream file(words[1]);
  const cl::Program program(std::string(std::istreambuf_iterator<char>(file), {}), true);
  std::vector<float> numbers = {1, 2, 3, 4};
  const cl::Buffer buffer(numbers.begin(), numbers.end(), false);
  cl::make_kernel<cl::Buffer, cl::LocalSpaceArg>(program, "reverse")(
      cl::EnqueueArgs(cl::NDRange(4), cl::NDRange(4)), buffer, cl::Local(4 * sizeof(float)));
  cl::copy(buffer, numbers.begin(), numbers.end());
  std::cout << numbers[0] << ' ' << numbers[3] << '\n';
}
