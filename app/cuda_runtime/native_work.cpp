#include "app/cuda_runtime/native_work.h"

#include <cstring>

namespace warpwalk::runtime {
namespace {

Stretch reach_of(const Columns& place, std::size_t element_bytes) {
  return {address_of(place.start), ((place.columns - 1) * std::abs(place.step) + place.rows) * element_bytes};
}

}  // namespace

std::size_t NativeWork::checked_count(const Columns& place, std::size_t element_bytes) {
  require(place.rows >= 0 && place.columns >= 0, "one of its sizes is negative");
  if (place.rows == 0 || place.columns == 0) return 0;
  require(place.rows == 1 || place.columns == 1 || place.step >= place.rows,
          "a leading dimension is less than the matrix's rows; cuBLAS stores matrices by column");
  const Stretch reach = reach_of(place, element_bytes);
  const HostBlock* block = gpu_.host.find(reach.start);
  const Allocation* allocation = allocation_at(gpu_.memory, reach.start);
  if (block == nullptr && allocation == nullptr)
    throw ApiError{cudaErrorInvalidValue,
                   "it takes device memory, but is given " + gpu_.what_is(reach.start)};
  require((block != nullptr ? block->host : Stretch{allocation->pointer, allocation->bytes}).covers(reach),
          "by its sizes, an array runs past the end of its allocation");
  return place.rows * place.columns;
}

void NativeWork::move(const Columns& place, std::size_t element_bytes, std::byte* packed, bool writes) {
  const std::size_t count = checked_count(place, element_bytes);
  if (count == 0) return;
  const Stretch reach = reach_of(place, element_bytes);
  const bool is_on_host = gpu_.host.find(reach.start) != nullptr;
  const std::int64_t runs = place.step == place.rows ? 1 : place.columns;
  const std::size_t bytes = count / runs * element_bytes;
  for (std::int64_t run = 0; run < runs; ++run, packed += bytes) {
    // As in BLAS, a negative step starts from the far end.
    const Address at = reach.start + (place.step < 0 ? run + 1 - runs : run) * place.step * element_bytes;
    if (is_on_host)
      writes ? std::memcpy(reinterpret_cast<void*>(at), packed, bytes)
             : std::memcpy(packed, reinterpret_cast<void*>(at), bytes);
    else
      std::ignore = writes ? gpu_.memory.write(at, {packed, bytes}) : gpu_.memory.read(at, {packed, bytes});
    (writes ? touches_.written : touches_.read).add(at, bytes);
  }
  if (writes && !is_on_host) written_.push_back(reach);
}

void NativeWork::submit(Gpu& gpu, cudaStream_t stream, std::function<void(NativeWork&)> body) {
  const std::string name = gpu.sites.call_at(gpu.sites.here());
  gpu.submit(stream, cudaGraphNodeTypeKernel, [name, body = std::move(body)](Gpu& on, cudaStream_t in) {
    NativeWork work(on);
    body(work);
    for (const Stretch& stretch : work.written_)
      if (on.recorder) on.recorder->add_host_write(stretch, on.memory);
    on.note_native_work(name, in, std::move(work.touches_));
    if (work.waits_) on.wait({HostCall::Kind::WaitStream, "", on.stream_number(in)});
  });
}

}  // namespace warpwalk::runtime
