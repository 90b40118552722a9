// The parameters that Numba and Triton add to a kernel's own, which a scene may leave out.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/compile/compile.h"
#include "core/ptx/module.h"
#include "core/scene/buffer.h"

namespace warpwalk {

// Gives those among the parameters of a kernel in PTX a type that says so, and Numba's others their own.
void mark_implied(const ptx::FunctionText& kernel, std::vector<Parameter>& parameters);

bool is_implied(const Parameter& parameter);
// The index of the array that an implied parameter describes, if it describes one.
std::optional<std::size_t> array_described_by(std::span<const Parameter> parameters, std::size_t index);
// Whether the parameter is an array with rows and columns.
bool is_matrix(std::span<const Parameter> parameters, std::size_t index);
std::uint64_t implied_value(const Parameter& parameter, const Buffer& array);

}  // namespace warpwalk
