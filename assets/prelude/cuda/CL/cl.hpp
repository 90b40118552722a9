// Khronos no longer ships its first C++ bindings, which many courses include. Today's can take their place.
#pragma once

#ifndef CL_HPP_TARGET_OPENCL_VERSION
#define CL_HPP_TARGET_OPENCL_VERSION 120
#endif
#ifndef CL_HPP_MINIMUM_OPENCL_VERSION
#define CL_HPP_MINIMUM_OPENCL_VERSION 110
#endif
#define CL_HPP_ENABLE_SIZE_T_COMPATIBILITY
#define CL_HPP_ENABLE_PROGRAM_CONSTRUCTION_FROM_ARRAY_COMPATIBILITY
#undef __NO_STD_VECTOR
#undef __NO_STD_STRING
#include <CL/opencl.hpp>

namespace cl {
using compatibility::make_kernel;
}
