// The calls of cuBLAS that courses use as a reference. The system's BLAS does the products of matrices.
#include <cmath>
#include <numeric>

#include "app/cuda_runtime/native_work.h"
#include "core/base/os_native.h"
#include "core/base/small_float.h"

#define __WW_IN_RUNTIME
#include "assets/prelude/cuda/cublas_v2.h"

using namespace warpwalk;
using namespace warpwalk::runtime;

struct cublasContext {
  cudaStream_t stream = nullptr;
  bool scalars_on_device = false;
};

namespace {

std::set<cublasHandle_t>& blas_handles() {
  static auto& all =
      *new std::set<cublasHandle_t>;  // Never destroyed, since the program's destructors may call.
  return all;
}

cublasStatus_t serve_blas(const std::function<void(Gpu&)>& body) {
  const cudaError_t error = Gpu::serve_library(body);
  return error == cudaSuccess                    ? CUBLAS_STATUS_SUCCESS
         : error == cudaErrorInvalidValue        ? CUBLAS_STATUS_INVALID_VALUE
         : error == cudaErrorInitializationError ? CUBLAS_STATUS_NOT_INITIALIZED
         : error == cudaErrorNotSupported        ? CUBLAS_STATUS_NOT_SUPPORTED
                                                 : CUBLAS_STATUS_EXECUTION_FAILED;
}

cublasContext& context_of(cublasHandle_t handle) {
  require(blas_handles().contains(handle), "the handle is not one from `cublasCreate`",
          cudaErrorInitializationError);
  return *handle;
}

// `body` gets the two scalars. Those on the host are read at the call, and those on the device when the work
// runs.
template <class T, class Body>
cublasStatus_t compute(cublasHandle_t handle, const T* alpha, const T* beta, Body body) {
  return serve_blas([&](Gpu& gpu) {
    const cublasContext context = context_of(handle);
    const auto now = [&](const T* scalar) {
      if (scalar == nullptr || context.scalars_on_device) return T{};
      require(gpu.host.find(address_of(scalar)) != nullptr ||
                  allocation_at(gpu.memory, address_of(scalar)) == nullptr,
              "`alpha` and `beta` must be on the host, unless `cublasSetPointerMode` says otherwise");
      return *scalar;
    };
    NativeWork::submit(gpu, context.stream, [=, first = now(alpha), second = now(beta)](NativeWork& work) {
      const auto then = [&](const T* scalar, T known) {
        return scalar != nullptr && context.scalars_on_device ? work.read<T>({scalar, 1})[0] : known;
      };
      body(work, then(alpha, first), then(beta, second));
    });
  });
}

struct Factor {
  const void* start;
  int step;
  cublasOperation_t op = CUBLAS_OP_N;
  std::optional<SmallFloat> format;  // Where its elements have 16 bits.

  // As it is stored, given its sides once `op` is applied.
  [[nodiscard]] Columns stored(int rows, int columns) const {
    return op == CUBLAS_OP_N ? Columns{start, rows, columns, step} : Columns{start, columns, rows, step};
  }
};

template <class T>
std::vector<T> read_factor(NativeWork& work, const Factor& factor, int rows, int columns) {
  if (!factor.format) return work.read<T>(factor.stored(rows, columns));
  std::vector<T> values;
  for (const std::uint16_t bits : work.read<std::uint16_t>(factor.stored(rows, columns)))
    values.push_back(static_cast<T>(widen(bits, *factor.format)));
  return values;
}

// c = alpha a b + beta c, on packed matrices.
template <class T>
void multiply_packed(bool turns_a, bool turns_b, int m, int n, int k, T alpha, const T* a, const T* b, T beta,
                     T* c) {
  constexpr int kByColumn = 102, kAsItIs = 111;  // As in cblas.h, where the next number means transposed.
  std::string problem;
  static void* const kBlas = os::load_library("libblas.so.3", problem);
  if (kBlas == nullptr)
    throw InputError({}, "cuBLAS's products need a BLAS; install Debian's package `libblas3`");
  using Gemm = void (*)(int, int, int, int, int, int, T, const T*, int, const T*, int, T, T*, int);
  reinterpret_cast<Gemm>(os::find_symbol(kBlas, sizeof(T) == 4 ? "cblas_sgemm" : "cblas_dgemm"))(
      kByColumn, kAsItIs + turns_a, kAsItIs + turns_b, m, n, k, alpha, a, std::max(1, turns_a ? k : m), b,
      std::max(1, turns_b ? n : k), beta, c, std::max(1, m));
}

template <class T>
void multiply(NativeWork& work, int m, int n, int k, T alpha, const Factor& a, const Factor& b, T beta,
              const Factor& c) {
  const std::vector<T> left = read_factor<T>(work, a, m, k), right = read_factor<T>(work, b, k, n);
  const Columns place = c.stored(m, n);
  std::vector<T> sums = beta != 0 ? read_factor<T>(work, c, m, n)
                                  : std::vector<T>(work.checked_count(place, c.format ? 2 : sizeof(T)));
  multiply_packed(a.op != CUBLAS_OP_N, b.op != CUBLAS_OP_N, m, n, k, alpha, left.data(), right.data(), beta,
                  sums.data());
  if (!c.format) return work.write(place, std::move(sums));
  std::vector<std::uint16_t> narrowed;
  for (const T sum : sums) narrowed.push_back(narrow(sum, *c.format));
  work.write(place, std::move(narrowed));
}

// c = alpha a + beta b. What is multiplied by 0 is not read.
template <class T>
void add_scaled(NativeWork& work, int m, int n, T alpha, const Factor& a, T beta, const Factor& b,
                const Columns& c) {
  std::vector<T> sums(work.checked_count(c, sizeof(T)));
  for (const auto& [scale, term] : {std::pair(alpha, a), std::pair(beta, b)}) {
    if (scale == 0) continue;
    const std::vector<T> values = read_factor<T>(work, term, m, n);
    for (std::size_t at = 0; at < sums.size(); ++at)
      sums[at] += scale * values[term.op == CUBLAS_OP_N ? at : at % m * n + at / m];
  }
  work.write(c, std::move(sums));
}

// A vector is a matrix of one row.
template <class T>
cublasStatus_t dot(cublasHandle_t handle, const Columns& x, const Columns& y, T* result, bool takes_root) {
  return compute<T>(handle, nullptr, nullptr, [=](NativeWork& work, T, T) {
    require_result(result);
    const std::vector<T> left = work.read<T>(x), right = work.read<T>(y);
    const double sum = std::inner_product(left.begin(), left.end(), right.begin(), 0.0);
    const auto value = static_cast<T>(takes_root ? std::sqrt(sum) : sum);
    if (handle->scalars_on_device) return work.write({result, 1}, std::vector{value});
    *result = value;
    work.wait();
  });
}

cublasStatus_t copy_columns(int rows, int columns, int bytes, const void* from, int from_step, void* to,
                            int to_step) {
  return serve_blas([&](Gpu& gpu) {
    require(std::min(rows, columns) >= 0 && std::min({bytes, from_step, to_step}) > 0,
            "a size is negative, or a step is not positive");
    const auto times = [&](std::uint64_t count) { return count * bytes; };
    if (from_step == rows && to_step == rows)
      return gpu.copy({address_of(to), address_of(from), times(rows) * columns, cudaMemcpyDefault});
    gpu.copy({address_of(to), address_of(from), times(rows), cudaMemcpyDefault, std::nullopt,
              static_cast<std::uint64_t>(columns), times(to_step), times(from_step)});
  });
}

std::optional<SmallFloat> format_of(cudaDataType type) {
  return type == CUDA_R_16F ? kHalf : type == CUDA_R_16BF ? std::optional(kBrainFloat) : std::nullopt;
}

}  // namespace

cublasStatus_t cublasCreate(cublasHandle_t* handle) {
  return serve_blas([&](Gpu&) {
    require_result(handle);
    blas_handles().insert(*handle = new cublasContext);
  });
}
// A graph may still hold the handle, so its few bytes stay.
cublasStatus_t cublasDestroy(cublasHandle_t handle) {
  return serve_blas([&](Gpu&) { blas_handles().erase(&context_of(handle)); });
}
cublasStatus_t cublasSetStream(cublasHandle_t handle, cudaStream_t stream) {
  return serve_blas([&](Gpu&) { context_of(handle).stream = stream; });
}
cublasStatus_t cublasSetPointerMode(cublasHandle_t handle, cublasPointerMode_t mode) {
  return serve_blas([&](Gpu&) { context_of(handle).scalars_on_device = mode == CUBLAS_POINTER_MODE_DEVICE; });
}
cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t) {
  return serve_blas([&](Gpu&) { context_of(handle); });
}
const char* cublasGetStatusName(cublasStatus_t status) {
#define WARPWALK_NAME(name, code) \
  if (status == name) return #name;
  __WW_CUBLAS_STATUSES(WARPWALK_NAME)
#undef WARPWALK_NAME
  return "<unknown>";
}

cublasStatus_t cublasSetMatrix(int rows, int columns, int bytes, const void* from, int from_step, void* to,
                               int to_step) {
  return copy_columns(rows, columns, bytes, from, from_step, to, to_step);
}
cublasStatus_t cublasGetMatrix(int rows, int columns, int bytes, const void* from, int from_step, void* to,
                               int to_step) {
  return cublasSetMatrix(rows, columns, bytes, from, from_step, to, to_step);
}
cublasStatus_t cublasSetVector(int n, int bytes, const void* from, int from_step, void* to, int to_step) {
  return cublasSetMatrix(1, n, bytes, from, from_step, to, to_step);
}
cublasStatus_t cublasGetVector(int n, int bytes, const void* from, int from_step, void* to, int to_step) {
  return cublasSetMatrix(1, n, bytes, from, from_step, to, to_step);
}

// clang-format off
#define WARPWALK_BLAS(P, T)                                                                                  \
  cublasStatus_t cublas##P##gemmStridedBatched(__WW_GEMM_SHAPE, const T* alpha, const T* a, int lda,         \
      long long a_step, const T* b, int ldb, long long b_step, const T* beta, T* c, int ldc,                 \
      long long c_step, int count) {                                                                         \
    return compute(handle, alpha, beta, [=](NativeWork& work, T scale, T kept) {                             \
      for (int at = 0; at < count; ++at)                                                                     \
        multiply(work, m, n, k, scale, {a + at * a_step, lda, op_a}, {b + at * b_step, ldb, op_b}, kept,     \
                 {c + at * c_step, ldc});                                                                    \
    });                                                                                                      \
  }                                                                                                          \
  cublasStatus_t cublas##P##gemm(__WW_GEMM_SHAPE, const T* alpha, const T* a, int lda, const T* b, int ldb,  \
      const T* beta, T* c, int ldc) {                                                                        \
    return cublas##P##gemmStridedBatched(handle, op_a, op_b, m, n, k, alpha, a, lda, 0, b, ldb, 0, beta, c,  \
                                         ldc, 0, 1);                                                         \
  }                                                                                                          \
  cublasStatus_t cublas##P##gemmBatched(__WW_GEMM_SHAPE, const T* alpha, const T* const* a, int lda,         \
      const T* const* b, int ldb, const T* beta, T* const* c, int ldc, int count) {                          \
    return compute(handle, alpha, beta, [=](NativeWork& work, T scale, T kept) {                             \
      const auto nth = [&](const void* list, int at) {                                                       \
        return work.read<const void*>({static_cast<const void* const*>(list) + at, 1})[0];                   \
      };                                                                                                     \
      for (int at = 0; at < count; ++at)                                                                     \
        multiply(work, m, n, k, scale, {nth(a, at), lda, op_a}, {nth(b, at), ldb, op_b}, kept,               \
                 {nth(c, at), ldc});                                                                         \
    });                                                                                                      \
  }                                                                                                          \
  cublasStatus_t cublas##P##gemv(cublasHandle_t handle, cublasOperation_t op, int m, int n, const T* alpha,  \
      const T* a, int lda, const T* x, int incx, const T* beta, T* y, int incy) {                            \
    const bool turns = op != CUBLAS_OP_N;                                                                    \
    return cublas##P##gemm(handle, CUBLAS_OP_N, turns ? CUBLAS_OP_N : CUBLAS_OP_T, 1, turns ? n : m,         \
                           turns ? m : n, alpha, x, incx, a, lda, beta, y, incy);                            \
  }                                                                                                          \
  cublasStatus_t cublas##P##geam(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b,      \
      int m, int n, const T* alpha, const T* a, int lda, const T* beta, const T* b, int ldb, T* c, int ldc) {\
    return compute(handle, alpha, beta, [=](NativeWork& work, T first, T second) {                           \
      add_scaled(work, m, n, first, {a, lda, op_a}, second, {b, ldb, op_b}, {c, m, n, ldc});                 \
    });                                                                                                      \
  }                                                                                                          \
  cublasStatus_t cublas##P##axpy(cublasHandle_t handle, int n, const T* alpha, const T* x, int incx, T* y,   \
      int incy) {                                                                                            \
    return compute<T>(handle, alpha, nullptr, [=](NativeWork& work, T scale, T) {                            \
      add_scaled<T>(work, 1, n, scale, {x, incx}, 1, {y, incy}, {y, 1, n, incy});                            \
    });                                                                                                      \
  }                                                                                                          \
  cublasStatus_t cublas##P##scal(cublasHandle_t handle, int n, const T* alpha, T* x, int incx) {             \
    return cublas##P##geam(handle, CUBLAS_OP_N, CUBLAS_OP_N, 1, n, alpha, x, incx, nullptr, x, incx, x, incx);\
  }                                                                                                          \
  cublasStatus_t cublas##P##copy(cublasHandle_t handle, int n, const T* x, int incx, T* y, int incy) {       \
    return compute<T>(handle, nullptr, nullptr, [=](NativeWork& work, T, T) {                                \
      work.write({y, 1, n, incy}, work.read<T>({x, 1, n, incx}));                                            \
    });                                                                                                      \
  }                                                                                                          \
  cublasStatus_t cublas##P##dot(cublasHandle_t handle, int n, const T* x, int incx, const T* y, int incy,    \
      T* result) {                                                                                           \
    return dot(handle, {x, 1, n, incx}, {y, 1, n, incy}, result, /*takes_root=*/false);                      \
  }                                                                                                          \
  cublasStatus_t cublas##P##nrm2(cublasHandle_t handle, int n, const T* x, int incx, T* result) {            \
    return dot(handle, {x, 1, n, incx}, {x, 1, n, incx}, result, /*takes_root=*/true);                       \
  }
// clang-format on
WARPWALK_BLAS(S, float)
WARPWALK_BLAS(D, double)
#undef WARPWALK_BLAS

// The sums are always at least of single precision.
cublasStatus_t cublasGemmEx(__WW_GEMM_SHAPE, const void* alpha, const void* a, cudaDataType a_type, int lda,
                            const void* b, cudaDataType b_type, int ldb, const void* beta, void* c,
                            cudaDataType c_type, int ldc, cublasComputeType_t sums, cublasGemmAlgo_t) {
  const auto with_scalars = [&]<class Stored, class T>(Stored, T (*widened)(Stored)) {
    return compute(
        handle, static_cast<const Stored*>(alpha), static_cast<const Stored*>(beta),
        [=](NativeWork& work, Stored scale, Stored kept) {
          for (const cudaDataType type : {a_type, b_type, c_type})
            require(sizeof(T) == 8 ? type == CUDA_R_64F : type == CUDA_R_32F || format_of(type),
                    "Warpwalk multiplies only floating-point matrices, in their own precision or in single",
                    cudaErrorNotSupported);
          multiply(work, m, n, k, widened(scale), {a, lda, op_a, format_of(a_type)},
                   {b, ldb, op_b, format_of(b_type)}, widened(kept),
                   {c, ldc, CUBLAS_OP_N, format_of(c_type)});
        });
  };
  if (sums == CUBLAS_COMPUTE_16F)
    return with_scalars(
        std::uint16_t{}, +[](std::uint16_t bits) { return static_cast<float>(widen(bits, kHalf)); });
  if (sums == CUBLAS_COMPUTE_64F) return with_scalars(0.0, +[](double value) { return value; });
  return with_scalars(0.0F, +[](float value) { return value; });
}
