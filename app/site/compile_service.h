// Compiles strangers' parcels in turn, each in a confined process. Only that process looks inside one.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <list>
#include <mutex>
#include <string>

namespace warpwalk::site {

struct ServiceLimits {
  std::uint64_t request_bytes = 4ULL << 20;
  std::uint64_t seconds = 20;
  std::uint64_t memory_bytes = 2ULL << 30;
  unsigned jobs = 0;      // At once; 0 for one on each core.
  unsigned waiting = 64;  // Beside those.
};

struct Reply {
  int status = 200;
  std::string body;  // The encoded answer, or else a sentence for the visitor.
};

class CompileService {
 public:
  explicit CompileService(const ServiceLimits& limits);

  Reply compile(std::string_view parcel);  // From any thread.
  [[nodiscard]] unsigned capacity() const { return limits_.jobs + limits_.waiting; }

 private:
  [[nodiscard]] Reply run(std::string_view parcel) const;

  ServiceLimits limits_;
  std::mutex mutex_;
  std::condition_variable line_moved_;
  std::list<bool> line_;  // In order of arrival. The first `jobs` may run.
};

}  // namespace warpwalk::site
