// A library's call that is computed on the host, on packed copies of what it takes from the device.
#pragma once

#include "app/cuda_runtime/gpu.h"

namespace warpwalk::runtime {

// Columns of a matrix, or the elements of a vector as columns of one row. All counts are of elements.
struct Columns {
  const void* start = nullptr;
  std::int64_t rows = 0, columns = 1, step = 0;
};

class NativeWork {
 public:
  explicit NativeWork(Gpu& gpu) : gpu_(gpu) {}

  template <class T>
  std::vector<T> read(const Columns& place) {
    std::vector<T> values(checked_count(place, sizeof(T)));
    move(place, sizeof(T), reinterpret_cast<std::byte*>(values.data()), /*writes=*/false);
    return values;
  }
  template <class T>
  void write(const Columns& place, std::vector<T> values) {
    move(place, sizeof(T), reinterpret_cast<std::byte*>(values.data()), /*writes=*/true);
  }
  // The number of elements. Throws ApiError unless the GPU can reach them all.
  std::size_t checked_count(const Columns& place, std::size_t element_bytes);

  // Runs `body` in the stream, or has a graph capture it. The work is named after the call that is being
  // served.
  static void submit(Gpu& gpu, cudaStream_t stream, std::function<void(NativeWork&)> body);

  void wait() { waits_ = true; }  // For a result that goes to the host.

 private:
  void move(const Columns& place, std::size_t element_bytes, std::byte* packed, bool writes);

  Gpu& gpu_;
  UsedBytes touches_;
  std::vector<Stretch> written_;
  bool waits_ = false;
};

}  // namespace warpwalk::runtime
