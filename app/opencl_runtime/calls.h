// What every OpenCL call has in common: how it fails, finds its objects and hands back answers.
#pragma once

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_0_APIS
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "app/cuda_runtime/gpu.h"

namespace warpwalk::opencl {

using runtime::address_of;
using runtime::Gpu;

// Thrown inside a call, which then returns the status. With a cause, it is also a finding.
struct Failure {
  cl_int status;
  std::string cause;  // Follows "fails with `CL_X`: ".
  std::string fix;
};
inline void need(bool condition, const char* cause, cl_int otherwise = CL_INVALID_VALUE) {
  if (!condition) throw Failure{otherwise, cause};
}

cl_int serve(const std::function<void(Gpu&)>& body);
// Runs one of the program's callbacks once the call that is being served is done with the GPU.
void call_back(std::function<void()> callback);

// Serves a call that returns something, and gives its status through a pointer.
template <class Make>
auto create(cl_int* status, Make make) {
  std::invoke_result_t<Make, Gpu&> made{};
  const cl_int result = serve([&](Gpu& gpu) { made = make(gpu); });
  if (status != nullptr) *status = result;
  return result == CL_SUCCESS ? made : nullptr;
}

// A handle is a number that is never used again, so a stale one is always noticed. An object lives while the
// program or another object refers to it.
struct Object {
  Object() = default;
  Object(const Object&) = delete;
  Object& operator=(const Object&) = delete;
  virtual ~Object();

  void* handle = nullptr;
  cl_uint references = 1;        // The program's.
  std::shared_ptr<Object> self;  // While there are any.
};
void* publish(const std::shared_ptr<Object>& object);
std::shared_ptr<Object> object_at(const void* handle);  // Null if there is none.
[[noreturn]] void refuse_handle(const void* handle, const char* noun, cl_int status);

template <class T>
T::Handle hand_over(const std::shared_ptr<T>& object) {
  return static_cast<T::Handle>(publish(object));
}

template <class T>
std::shared_ptr<T> get(const void* handle) {
  auto object = std::dynamic_pointer_cast<T>(object_at(handle));
  if (!object) refuse_handle(handle, T::kNoun, T::kInvalid);
  return object;
}

template <class T>
cl_int retain(const void* handle) {
  return serve([&](Gpu&) {
    const std::shared_ptr<T> object = get<T>(handle);
    ++object->references;
    object->self = object;
  });
}

template <class T>
cl_int release(const void* handle) {
  return serve([&](Gpu&) {
    const std::shared_ptr<T> object = get<T>(handle);
    if (object->references == 0) refuse_handle(handle, T::kNoun, T::kInvalid);
    if (--object->references == 0) object->self.reset();
  });
}

// One answer of a `clGet...Info`, in the type that the specification gives it.
struct Fact {
  template <class T>
    requires std::is_trivially_copyable_v<T> && (!std::is_convertible_v<T, std::string_view>)
  Fact(cl_uint known_as, const T& value)
      : name(known_as), bytes(reinterpret_cast<const char*>(&value), sizeof value) {}
  template <class T>
  Fact(cl_uint known_as, const std::vector<T>& values)
      : name(known_as), bytes(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)) {}
  Fact(cl_uint known_as, const std::string& text) : name(known_as), bytes(text + '\0') {}

  cl_uint name;
  std::string bytes;
};

struct Question {
  cl_uint name;
  std::size_t room;
  void* into;
  std::size_t* size;
};
cl_int answer(const Question& question, const std::function<std::vector<Fact>(Gpu&)>& facts);

// For the calls that list platforms, devices, kernels or formats.
template <class T>
void give_list(const std::vector<T>& all, cl_uint room, T* into, cl_uint* count) {
  need(into == nullptr || room > 0, "it is given a list with room for none");
  if (into != nullptr) std::copy_n(all.begin(), std::min<std::size_t>(room, all.size()), into);
  if (count != nullptr) *count = static_cast<cl_uint>(all.size());
}

}  // namespace warpwalk::opencl
