// The common host calls of cuRAND, for XORWOW and Philox. Warpwalk computes them natively.
#pragma once
#define CURAND_H_

#include "cuda_runtime_api.h"

__WW_ENUM(curandStatus,
  CURAND_STATUS_SUCCESS, CURAND_STATUS_VERSION_MISMATCH = 100, CURAND_STATUS_NOT_INITIALIZED, CURAND_STATUS_ALLOCATION_FAILED,
  CURAND_STATUS_TYPE_ERROR, CURAND_STATUS_OUT_OF_RANGE, CURAND_STATUS_LENGTH_NOT_MULTIPLE, CURAND_STATUS_DOUBLE_PRECISION_REQUIRED,
  CURAND_STATUS_LAUNCH_FAILURE = 201, CURAND_STATUS_PREEXISTING_FAILURE, CURAND_STATUS_INITIALIZATION_FAILED,
  CURAND_STATUS_ARCH_MISMATCH, CURAND_STATUS_INTERNAL_ERROR = 999
);
__WW_ENUM(curandRngType, CURAND_RNG_PSEUDO_DEFAULT = 100, CURAND_RNG_PSEUDO_XORWOW, CURAND_RNG_PSEUDO_PHILOX4_32_10 = 161);
typedef curandStatus curandStatus_t;
typedef curandRngType curandRngType_t;
typedef struct curandGenerator_st* curandGenerator_t;

__WW_IN_CPP(extern "C" {)
curandStatus_t curandCreateGenerator(curandGenerator_t*, curandRngType_t);
curandStatus_t curandCreateGeneratorHost(curandGenerator_t*, curandRngType_t);
curandStatus_t curandDestroyGenerator(curandGenerator_t);
curandStatus_t curandSetStream(curandGenerator_t, cudaStream_t);
curandStatus_t curandSetPseudoRandomGeneratorSeed(curandGenerator_t, unsigned long long seed);
curandStatus_t curandSetGeneratorOffset(curandGenerator_t, unsigned long long offset);
curandStatus_t curandGenerate(curandGenerator_t, unsigned* to, size_t count);
curandStatus_t curandGenerateUniform(curandGenerator_t, float* to, size_t count);
curandStatus_t curandGenerateUniformDouble(curandGenerator_t, double* to, size_t count);
curandStatus_t curandGenerateNormal(curandGenerator_t, float* to, size_t count, float mean, float deviation);
curandStatus_t curandGenerateNormalDouble(curandGenerator_t, double* to, size_t count, double mean, double deviation);
__WW_IN_CPP(})
