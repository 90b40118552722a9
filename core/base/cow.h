// A value that its copies share until one of them changes it, which makes a checkpoint cheap.
#pragma once

#include <atomic>
#include <utility>

namespace warpwalk {

// Copies may live on different threads. It counts them itself, since reading a shared_ptr's count does not
// order an edit after what another thread read through the copy that it has just dropped.
template <class T>
class Cow {
 public:
  Cow() : shared_(new Shared()) {}
  explicit Cow(T value) : shared_(new Shared(std::move(value))) {}
  Cow(const Cow& other) : shared_(other.shared_) {
    if (shared_ != nullptr) shared_->owners.fetch_add(1, std::memory_order_relaxed);
  }
  Cow(Cow&& other) noexcept : shared_(std::exchange(other.shared_, nullptr)) {}
  Cow& operator=(Cow other) noexcept {
    std::swap(shared_, other.shared_);
    return *this;
  }
  ~Cow() {
    if (shared_ != nullptr && shared_->owners.fetch_sub(1, std::memory_order_acq_rel) == 1) delete shared_;
  }

  const T& operator*() const { return shared_->value; }
  const T* operator->() const { return &shared_->value; }
  // The reference is good until this is next copied.
  T& edit() {
    if (owners() > 1) *this = Cow(new Shared(shared_->value));
    return shared_->value;
  }
  [[nodiscard]] long owners() const { return shared_->owners.load(std::memory_order_acquire); }

 private:
  struct Shared {
    template <class... From>
    explicit Shared(From&&... from) : value(std::forward<From>(from)...) {}

    T value;
    std::atomic<long> owners = 1;
  };
  explicit Cow(Shared* shared) : shared_(shared) {}

  Shared* shared_;
};

}  // namespace warpwalk
