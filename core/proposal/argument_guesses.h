// A first guess at a kernel's arguments, from its parameters' names and types.
#pragma once

#include <cstdint>
#include <vector>

#include "core/proposal/launch_shapes.h"
#include "core/scene/scene.h"

namespace warpwalk {

// What the signature leaves open.
struct Reading {
  bool struct_is_alone = false;     // A `Matrix*` points to one struct with buffers, not to an array.
  bool other_integers = false;      // They all differ, as places to store at must, and a `char` is a letter.
  bool unknowns_are_small = false;  // Numbers whose names say nothing are no sides of the data.
  bool floats_stay_small = false;
};
bool is_struct_pointer(const Parameter& parameter);  // To a struct that holds pointers.

std::vector<Argument> guess_arguments(const KernelSignature& signature, const LaunchShape& shape,
                                      Reading reading);

// Takes the numbers that the file's own launch passes, but for the sizes unless `with_sizes`. Returns whether
// it knew every whole number.
bool take_written_numbers(const WrittenLaunch& written, const KernelSignature& signature, bool with_sizes,
                          std::vector<Argument>& arguments);

}  // namespace warpwalk
