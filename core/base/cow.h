// A value that its copies share until one of them changes it, which makes a checkpoint cheap.
#pragma once

#include <atomic>
#include <memory>

namespace warpwalk {

template <class T>
class Cow {
 public:
  Cow() : value_(std::make_shared<T>()) {}
  explicit Cow(T value) : value_(std::make_shared<T>(std::move(value))) {}

  const T& operator*() const { return *value_; }
  const T* operator->() const { return value_.get(); }

  // The reference is good until this is next copied.
  T& edit() {
    if (value_.use_count() > 1) value_ = std::make_shared<T>(*value_);
    std::atomic_thread_fence(std::memory_order_acquire);  // Another thread may just have dropped its copy.
    return *value_;
  }

  [[nodiscard]] long owners() const { return value_.use_count(); }

 private:
  std::shared_ptr<T> value_;
};

}  // namespace warpwalk
