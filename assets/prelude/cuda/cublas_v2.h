// The calls of cuBLAS that courses use as a reference. Warpwalk computes them natively.
#pragma once
#define CUBLAS_API_H_
#define CUBLAS_V2_H_

#include <math.h>  // Programs count on getting this through cuComplex.h.

#include "cuda_runtime_api.h"
#if defined __cplusplus && !defined __WW_IN_RUNTIME
#include "cuda_fp16.h"
#endif
#ifdef __CUDACC__
#include "cuda_bf16.h"
#endif

// X(name, code)
#define __WW_CUBLAS_STATUSES(X)                                                                                 \
  X(CUBLAS_STATUS_SUCCESS, 0) X(CUBLAS_STATUS_NOT_INITIALIZED, 1) X(CUBLAS_STATUS_ALLOC_FAILED, 3)              \
  X(CUBLAS_STATUS_INVALID_VALUE, 7) X(CUBLAS_STATUS_ARCH_MISMATCH, 8) X(CUBLAS_STATUS_MAPPING_ERROR, 11)        \
  X(CUBLAS_STATUS_EXECUTION_FAILED, 13) X(CUBLAS_STATUS_INTERNAL_ERROR, 14) X(CUBLAS_STATUS_NOT_SUPPORTED, 15)  \
  X(CUBLAS_STATUS_LICENSE_ERROR, 16)
__WW_ENUM(cublasStatus_t, __WW_CUBLAS_STATUSES(__WW_ENUMERATOR));
__WW_ENUM(cublasOperation_t, CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C);
__WW_ENUM(cublasPointerMode_t, CUBLAS_POINTER_MODE_HOST, CUBLAS_POINTER_MODE_DEVICE);
__WW_ENUM(cublasMath_t, CUBLAS_DEFAULT_MATH, CUBLAS_TENSOR_OP_MATH, CUBLAS_PEDANTIC_MATH, CUBLAS_TF32_TENSOR_OP_MATH);
__WW_ENUM(cublasGemmAlgo_t, CUBLAS_GEMM_DFALT = -1, CUBLAS_GEMM_DEFAULT = -1, CUBLAS_GEMM_DEFAULT_TENSOR_OP = 99, CUBLAS_GEMM_DFALT_TENSOR_OP = 99);
__WW_ENUM(cublasComputeType_t, CUBLAS_COMPUTE_16F = 64, CUBLAS_COMPUTE_32F = 68, CUBLAS_COMPUTE_32F_PEDANTIC, CUBLAS_COMPUTE_64F,
                           CUBLAS_COMPUTE_32F_FAST_16F = 74, CUBLAS_COMPUTE_32F_FAST_16BF, CUBLAS_COMPUTE_32F_FAST_TF32 = 77);
typedef struct cublasContext* cublasHandle_t;

#define __WW_GEMM_SHAPE cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, int m, int n, int k
#define __WW_BLAS(P, T)                                                                                         \
  cublasStatus_t cublas##P##gemm(__WW_GEMM_SHAPE, const T* alpha, const T* a, int lda, const T* b, int ldb, const T* beta, T* c, int ldc); \
  cublasStatus_t cublas##P##gemmBatched(__WW_GEMM_SHAPE, const T* alpha, const T* const* a, int lda, const T* const* b, int ldb, const T* beta, T* const* c, int ldc, int count); \
  cublasStatus_t cublas##P##gemmStridedBatched(__WW_GEMM_SHAPE, const T* alpha, const T* a, int lda, long long a_step, const T* b, int ldb, long long b_step, const T* beta, T* c, int ldc, long long c_step, int count); \
  cublasStatus_t cublas##P##geam(cublasHandle_t, cublasOperation_t op_a, cublasOperation_t op_b, int m, int n, const T* alpha, const T* a, int lda, const T* beta, const T* b, int ldb, T* c, int ldc); \
  cublasStatus_t cublas##P##gemv(cublasHandle_t, cublasOperation_t op, int m, int n, const T* alpha, const T* a, int lda, const T* x, int incx, const T* beta, T* y, int incy); \
  cublasStatus_t cublas##P##axpy(cublasHandle_t, int n, const T* alpha, const T* x, int incx, T* y, int incy);  \
  cublasStatus_t cublas##P##scal(cublasHandle_t, int n, const T* alpha, T* x, int incx);                        \
  cublasStatus_t cublas##P##copy(cublasHandle_t, int n, const T* x, int incx, T* y, int incy);                  \
  cublasStatus_t cublas##P##dot(cublasHandle_t, int n, const T* x, int incx, const T* y, int incy, T* result);  \
  cublasStatus_t cublas##P##nrm2(cublasHandle_t, int n, const T* x, int incx, T* result);

__WW_IN_CPP(extern "C" {)
cublasStatus_t cublasCreate(cublasHandle_t*);
cublasStatus_t cublasDestroy(cublasHandle_t);
cublasStatus_t cublasSetStream(cublasHandle_t, cudaStream_t);
cublasStatus_t cublasSetPointerMode(cublasHandle_t, cublasPointerMode_t);
cublasStatus_t cublasSetMathMode(cublasHandle_t, cublasMath_t);
const char* cublasGetStatusName(cublasStatus_t);
cublasStatus_t cublasSetVector(int n, int element_bytes, const void* from, int from_step, void* to, int to_step);
cublasStatus_t cublasGetVector(int n, int element_bytes, const void* from, int from_step, void* to, int to_step);
cublasStatus_t cublasSetMatrix(int rows, int columns, int element_bytes, const void* from, int from_step, void* to, int to_step);
cublasStatus_t cublasGetMatrix(int rows, int columns, int element_bytes, const void* from, int from_step, void* to, int to_step);
__WW_BLAS(S, float)
__WW_BLAS(D, double)
cublasStatus_t cublasGemmEx(__WW_GEMM_SHAPE, const void* alpha, const void* a, cudaDataType a_type, int lda, const void* b, cudaDataType b_type, int ldb,
                            const void* beta, void* c, cudaDataType c_type, int ldc, cublasComputeType_t, cublasGemmAlgo_t);
__WW_IN_CPP(})
#define cublasGetStatusString cublasGetStatusName

#if defined __cplusplus && !defined __WW_IN_RUNTIME
inline cublasStatus_t cublasGemmEx(__WW_GEMM_SHAPE, const void* alpha, const void* a, cudaDataType a_type, int lda, const void* b, cudaDataType b_type, int ldb,
                                   const void* beta, void* c, cudaDataType c_type, int ldc, cudaDataType sums, cublasGemmAlgo_t algorithm) {
  return cublasGemmEx(handle, op_a, op_b, m, n, k, alpha, a, a_type, lda, b, b_type, ldb, beta, c, c_type, ldc,
                      sums == CUDA_R_16F ? CUBLAS_COMPUTE_16F : sums == CUDA_R_64F ? CUBLAS_COMPUTE_64F : CUBLAS_COMPUTE_32F, algorithm);
}
inline cublasStatus_t cublasHgemm(__WW_GEMM_SHAPE, const __half* alpha, const __half* a, int lda, const __half* b, int ldb, const __half* beta, __half* c, int ldc) {
  return cublasGemmEx(handle, op_a, op_b, m, n, k, alpha, a, CUDA_R_16F, lda, b, CUDA_R_16F, ldb, beta, c, CUDA_R_16F, ldc, CUBLAS_COMPUTE_16F, CUBLAS_GEMM_DEFAULT);
}
#endif
