#include "app/opencl_runtime/calls.h"

#include <fmt/core.h>

#include <cstring>
#include <utility>

#include "app/opencl_runtime/commands.h"
#include "core/base/phrases.h"
#include "core/base/text.h"

namespace warpwalk::opencl {
namespace {

constexpr Address kFirstHandle = 0xc1'0000'0000, kHandleStep = 16;

// Never destroyed, since the program's own destructors may still release objects.
struct Registry {
  std::map<const void*, std::weak_ptr<Object>> objects;
  Address next_handle = kFirstHandle;
  cl_int failing = CL_SUCCESS;  // What the call that is being served has thrown.
};
Registry& registry() {
  static auto* const kOnly = new Registry;
  return *kOnly;
}

thread_local std::vector<std::function<void()>>* due_callbacks = nullptr;

std::string name_of_status(cl_int status) {
#define WARPWALK_NAMED(name) {name, #name}
  // clang-format off
  constexpr std::pair<cl_int, const char*> kNames[] = {
      WARPWALK_NAMED(CL_DEVICE_NOT_FOUND), WARPWALK_NAMED(CL_MEM_OBJECT_ALLOCATION_FAILURE),
      WARPWALK_NAMED(CL_OUT_OF_RESOURCES), WARPWALK_NAMED(CL_OUT_OF_HOST_MEMORY),
      WARPWALK_NAMED(CL_PROFILING_INFO_NOT_AVAILABLE), WARPWALK_NAMED(CL_MEM_COPY_OVERLAP),
      WARPWALK_NAMED(CL_IMAGE_FORMAT_MISMATCH), WARPWALK_NAMED(CL_IMAGE_FORMAT_NOT_SUPPORTED),
      WARPWALK_NAMED(CL_BUILD_PROGRAM_FAILURE), WARPWALK_NAMED(CL_MISALIGNED_SUB_BUFFER_OFFSET),
      WARPWALK_NAMED(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST),
      WARPWALK_NAMED(CL_KERNEL_ARG_INFO_NOT_AVAILABLE), WARPWALK_NAMED(CL_INVALID_VALUE),
      WARPWALK_NAMED(CL_INVALID_DEVICE_TYPE), WARPWALK_NAMED(CL_INVALID_PLATFORM),
      WARPWALK_NAMED(CL_INVALID_DEVICE), WARPWALK_NAMED(CL_INVALID_CONTEXT),
      WARPWALK_NAMED(CL_INVALID_COMMAND_QUEUE), WARPWALK_NAMED(CL_INVALID_HOST_PTR),
      WARPWALK_NAMED(CL_INVALID_MEM_OBJECT), WARPWALK_NAMED(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR),
      WARPWALK_NAMED(CL_INVALID_IMAGE_SIZE), WARPWALK_NAMED(CL_INVALID_SAMPLER),
      WARPWALK_NAMED(CL_INVALID_BINARY), WARPWALK_NAMED(CL_INVALID_BUILD_OPTIONS),
      WARPWALK_NAMED(CL_INVALID_PROGRAM), WARPWALK_NAMED(CL_INVALID_PROGRAM_EXECUTABLE),
      WARPWALK_NAMED(CL_INVALID_KERNEL_NAME), WARPWALK_NAMED(CL_INVALID_KERNEL),
      WARPWALK_NAMED(CL_INVALID_ARG_INDEX), WARPWALK_NAMED(CL_INVALID_ARG_VALUE),
      WARPWALK_NAMED(CL_INVALID_ARG_SIZE), WARPWALK_NAMED(CL_INVALID_KERNEL_ARGS),
      WARPWALK_NAMED(CL_INVALID_WORK_DIMENSION), WARPWALK_NAMED(CL_INVALID_WORK_GROUP_SIZE),
      WARPWALK_NAMED(CL_INVALID_WORK_ITEM_SIZE), WARPWALK_NAMED(CL_INVALID_EVENT_WAIT_LIST),
      WARPWALK_NAMED(CL_INVALID_EVENT), WARPWALK_NAMED(CL_INVALID_OPERATION),
      WARPWALK_NAMED(CL_INVALID_BUFFER_SIZE), WARPWALK_NAMED(CL_INVALID_GLOBAL_WORK_SIZE),
      WARPWALK_NAMED(CL_INVALID_PROPERTY)};
  // clang-format on
#undef WARPWALK_NAMED
  const auto* found = std::ranges::find(kNames, status, &std::pair<cl_int, const char*>::first);
  return found != std::end(kNames) ? found->second : std::to_string(status);
}

// As on NVIDIA's cards, a kernel that fails leaves every later call out of resources.
cl_int status_for(cudaError_t error) {
  if (error == cudaSuccess) return CL_SUCCESS;
  if (error == cudaErrorInvalidValue) return CL_INVALID_VALUE;
  if (error == cudaErrorInvalidConfiguration) return CL_INVALID_WORK_GROUP_SIZE;
  return error == cudaErrorMemoryAllocation ? CL_MEM_OBJECT_ALLOCATION_FAILURE : CL_OUT_OF_RESOURCES;
}

// The GPU words its findings for CUDA.
void reword(Finding& finding) {
  constexpr std::pair<std::string_view, std::string_view> kWords[] = {
      {"`cudaDeviceSynchronize`, or wait for that stream,", "`clFinish`, or wait for its event,"},
      {"record an event after the first and make the second's stream wait for it",
       "give the first one's event to the second in its wait list"},
      {"Give it back with `cudaFree` or `cudaFreeHost`", "Unmap it, and release its buffer"},
      {"a pinned buffer", "a host array"},
      {" stream", " queue"}};
  if (const std::size_t at = finding.message.find("`cudaError"); at != std::string::npos)
    finding.message.replace(at, finding.message.find('`', at + 1) + 1 - at,
                            ticked(name_of_status(registry().failing)));
  for (const auto& [cuda, own] : kWords)
    for (std::string* text : {&finding.message, &finding.fix}) replace_all(*text, cuda, own);
}

}  // namespace

cl_int serve(const std::function<void(Gpu&)>& body) {
  cl_int status = CL_SUCCESS;
  std::vector<std::function<void()>> callbacks;
  const cudaError_t error = Gpu::serve([&](Gpu& gpu) {
    gpu.reword = reword;
    due_callbacks = &callbacks;
    std::optional<runtime::ApiError> failed;
    try {
      body(gpu);
    } catch (const Failure& failure) {
      status = failure.status;
      if (!failure.cause.empty()) failed = {cudaErrorInvalidValue, failure.cause, failure.fix};
    } catch (const runtime::ApiError& of_gpu) {
      status = status_for(of_gpu.error);
      failed = of_gpu;
    }
    stop_watching_arrived(gpu);
    if (gpu.sticky_error != cudaSuccess) status = CL_OUT_OF_RESOURCES;
    registry().failing = status != CL_SUCCESS ? status : CL_OUT_OF_HOST_MEMORY;
    if (failed) throw *failed;
  });
  for (const auto& callback : callbacks) callback();
  return status != CL_SUCCESS ? status : status_for(error);
}

void call_back(std::function<void()> callback) { due_callbacks->push_back(std::move(callback)); }

Object::~Object() { registry().objects.erase(handle); }

void* publish(const std::shared_ptr<Object>& object) {
  object->handle = reinterpret_cast<void*>(registry().next_handle += kHandleStep);
  object->self = object;
  registry().objects[object->handle] = object;
  return object->handle;
}

std::shared_ptr<Object> object_at(const void* handle) {
  const auto found = registry().objects.find(handle);
  return found == registry().objects.end() ? nullptr : found->second.lock();
}

void refuse_handle(const void* handle, const char* noun, cl_int status) {
  const Address number = address_of(handle);
  const std::shared_ptr<Object> other = object_at(handle);
  if (handle == nullptr)
    throw Failure{status, fmt::format("its {} is null", noun), "Check the status of the call that made it."};
  if (number > kFirstHandle && number <= registry().next_handle && (!other || other->references == 0))
    throw Failure{status, fmt::format("its {} has been released", noun)};
  throw Failure{status, fmt::format("what it is given as its {} is not one", noun)};
}

cl_int answer(const Question& question, const std::function<std::vector<Fact>(Gpu&)>& facts) {
  return serve([&](Gpu& gpu) {
    const std::vector<Fact> all = facts(gpu);
    const auto fact = std::ranges::find(all, question.name, &Fact::name);
    // Programs ask for what a later version or a vendor might know, so that is no mistake.
    if (fact == all.end()) throw Failure{CL_INVALID_VALUE};
    if (question.size != nullptr) *question.size = fact->bytes.size();
    if (question.into == nullptr) return;
    if (question.room < fact->bytes.size())
      throw Failure{CL_INVALID_VALUE, fmt::format("the answer takes {}, but it is given room for {}",
                                                  counted(fact->bytes.size(), "byte"), question.room)};
    fact->bytes.copy(static_cast<char*>(question.into), fact->bytes.size());
  });
}

}  // namespace warpwalk::opencl
