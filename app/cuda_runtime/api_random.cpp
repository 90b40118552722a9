// The common host calls of cuRAND, which give the numbers that cuRAND's default ordering does.
#include <utility>

#include "app/cuda_runtime/native_work.h"
#include "assets/prelude/cuda/curand.h"
#include "assets/prelude/cuda/warpwalk/random.h"

using namespace warpwalk;
using namespace warpwalk::runtime;

namespace warpwalk::runtime {

// Deals out numbers from many subsequences in turn, `Run` from each.
template <class Bits, std::uint64_t Subsequences, std::uint64_t Run>
class Dealer {
 public:
  Dealer(std::uint64_t seed, std::uint64_t offset) : position_(offset) {
    Bits bits{};
    bits.seed(seed);
    bits.skip(offset / Run / Subsequences * Run);
    for (; all_.size() < Subsequences; bits.skip_subsequences(1)) all_.push_back(bits);
    for (std::uint64_t at = 0; at < offset % (Run * Subsequences); ++at) all_[at / Run].next();
  }

  // The bits for one number, or for a pair, which is never parted.
  Bits& deal(std::uint64_t numbers) {
    return all_[std::exchange(position_, position_ + std::min(numbers, Run)) / Run % Subsequences];
  }

 private:
  std::vector<Bits> all_;
  std::uint64_t position_;
};

}  // namespace warpwalk::runtime

struct curandGenerator_st {
  bool is_philox = false, on_host = false;
  cudaStream_t stream = nullptr;
  std::uint64_t seed = 0, offset = 0;
  std::optional<Dealer<__ww::random::Xorwow, 4096, 1>> xorwow;  // Each is made on first use.
  std::optional<Dealer<__ww::random::Philox, 65536, 4>> philox;

  void restart() {
    xorwow.reset();
    philox.reset();
  }

  template <class Draw>
  auto deal(Draw draw, std::uint64_t numbers) {
    const auto from = [&](auto& dealer) {
      return draw((dealer ? *dealer : dealer.emplace(seed, offset)).deal(numbers));
    };
    return is_philox ? from(philox) : from(xorwow);
  }
};

namespace {

std::map<curandGenerator_t, std::shared_ptr<curandGenerator_st>>& generators() {
  static auto& all =
      *new std::map<curandGenerator_t, std::shared_ptr<curandGenerator_st>>;  // Never destroyed.
  return all;
}

curandStatus_t serve_random(const std::function<void(Gpu&)>& body) {
  const cudaError_t error = Gpu::serve_library(body);
  return error == cudaSuccess                     ? CURAND_STATUS_SUCCESS
         : error == cudaErrorInitializationError  ? CURAND_STATUS_NOT_INITIALIZED
         : error == cudaErrorInvalidConfiguration ? CURAND_STATUS_LENGTH_NOT_MULTIPLE
                                                  : CURAND_STATUS_LAUNCH_FAILURE;
}

std::shared_ptr<curandGenerator_st> generator_of(curandGenerator_t handle) {
  require(generators().contains(handle), "the generator was never created, or has been destroyed",
          cudaErrorInitializationError);
  return generators()[handle];
}

curandStatus_t create_generator(curandGenerator_t* handle, curandRngType_t type, bool on_host) {
  return serve_random([&](Gpu&) {
    require_result(handle);
    auto made = std::make_shared<curandGenerator_st>(
        curandGenerator_st{type == CURAND_RNG_PSEUDO_PHILOX4_32_10, on_host});
    generators()[*handle = made.get()] = made;
  });
}

// `draw` gives one number, or a pair.
template <class T, class Draw>
curandStatus_t generate(curandGenerator_t handle, T* to, std::size_t count, Draw draw) {
  return serve_random([&](Gpu& gpu) {
    using Drawn = decltype(handle->deal(draw, 1));
    const std::shared_ptr<curandGenerator_st> generator = generator_of(handle);
    require(count * sizeof(T) % sizeof(Drawn) == 0,
            "normal numbers come in pairs, so their count must be even", cudaErrorInvalidConfiguration);
    const auto numbers = [=] {
      std::vector<Drawn> all(count * sizeof(T) / sizeof(Drawn));
      for (Drawn& each : all) each = generator->deal(draw, sizeof(Drawn) / sizeof(T));
      return all;
    };
    if (generator->on_host) {
      std::ranges::copy(std::as_bytes(std::span<const Drawn>(numbers())), reinterpret_cast<std::byte*>(to));
      return;
    }
    NativeWork::submit(gpu, generator->stream, [=](NativeWork& work) {
      const Columns place{to, static_cast<std::int64_t>(count * sizeof(T) / sizeof(Drawn))};
      work.checked_count(place, sizeof(Drawn));
      work.write(place, numbers());
    });
  });
}

}  // namespace

curandStatus_t curandCreateGenerator(curandGenerator_t* handle, curandRngType_t type) {
  return create_generator(handle, type, /*on_host=*/false);
}
curandStatus_t curandCreateGeneratorHost(curandGenerator_t* handle, curandRngType_t type) {
  return create_generator(handle, type, /*on_host=*/true);
}
curandStatus_t curandDestroyGenerator(curandGenerator_t handle) {
  return serve_random([&](Gpu&) { generators().erase(generator_of(handle).get()); });
}
curandStatus_t curandSetStream(curandGenerator_t handle, cudaStream_t stream) {
  return serve_random([&](Gpu&) { generator_of(handle)->stream = stream; });
}
curandStatus_t curandSetGeneratorOffset(curandGenerator_t handle, unsigned long long offset) {
  return serve_random([&](Gpu&) {
    generator_of(handle)->offset = offset;
    handle->restart();
  });
}
curandStatus_t curandSetPseudoRandomGeneratorSeed(curandGenerator_t handle, unsigned long long seed) {
  return serve_random([&](Gpu&) {
    generator_of(handle)->seed = seed;
    handle->restart();
  });
}

curandStatus_t curandGenerate(curandGenerator_t handle, unsigned* to, size_t count) {
  return generate(handle, to, count, [](auto& bits) { return bits.next(); });
}
curandStatus_t curandGenerateUniform(curandGenerator_t handle, float* to, size_t count) {
  return generate(handle, to, count, [](auto& bits) { return __ww::random::uniform(bits); });
}
curandStatus_t curandGenerateUniformDouble(curandGenerator_t handle, double* to, size_t count) {
  return generate(handle, to, count, [](auto& bits) { return __ww::random::uniform_double(bits); });
}
curandStatus_t curandGenerateNormal(curandGenerator_t handle, float* to, size_t count, float mean,
                                    float deviation) {
  return generate(handle, to, count, [=](auto& bits) {
    const float2 pair = __ww::random::normals(bits);
    return float2{mean + deviation * pair.x, mean + deviation * pair.y};
  });
}
curandStatus_t curandGenerateNormalDouble(curandGenerator_t handle, double* to, size_t count, double mean,
                                          double deviation) {
  return generate(handle, to, count, [=](auto& bits) {
    const double2 pair = __ww::random::normal_doubles(bits);
    return double2{mean + deviation * pair.x, mean + deviation * pair.y};
  });
}
