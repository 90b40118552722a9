#include "core/proposal/argument_guesses.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/text.h"
#include "core/scene/implied_arguments.h"
#include "core/scene/layout.h"

namespace warpwalk {
namespace {

// "numRows_2" has "num" and "rows".
std::vector<std::string> words_of_name(std::string_view name) {
  std::vector<std::string> words;
  for (std::size_t i = 0; i < name.size(); ++i) {
    if (!is_letter(name[i])) continue;
    const bool starts_word = i == 0 || !is_letter(name[i - 1]) || (name[i] <= 'Z' && name[i - 1] >= 'a');
    if (starts_word) words.emplace_back();
    words.back() += lower_case(name.substr(i, 1));
  }
  return words;
}

// `wanted` has words between spaces.
bool has_word(std::string_view name, std::string_view wanted) {
  const std::vector<std::string> words = words_of_name(name);
  return std::ranges::find_first_of(words, split(wanted, ' ')) != words.end();
}

constexpr std::string_view kSideWords =
    "width height rows cols columns w h m k nx ny ld lda ldb ldc wa wb ha hb dimx dimy dim";
constexpr std::string_view kLengthWords =
    "n size count len length num elements total numel nelem isize end last limit upper";
constexpr std::string_view kRepeatWords =
    "iterations iters iter niters steps rounds repeats reps times passes";
constexpr std::string_view kRadiusWords = "radius r taps filter mask window kernel ksize";

bool names_size(std::string_view name) {
  return (has_word(name, kSideWords) || has_word(name, kLengthWords)) && !has_word(name, kRadiusWords);
}

double real_for(const std::string& name) {
  if (has_word(name, "min minimum lo low lower")) return 0;
  if (has_word(name, "max maximum hi high upper")) return 256;
  if (has_word(name, "eps epsilon tol tolerance")) return 1e-5;
  return has_word(name, "dt rate lr") ? 0.125 : 2;
}

Fill letters(std::string_view word) {
  Fill fill;
  for (const char letter : word) fill.pattern.push_back(Number::of(letter));
  return fill;
}

class ArgumentGuesser {
 public:
  ArgumentGuesser(const KernelSignature& signature, const LaunchShape& shape, Reading reading)
      : shape_(shape), reading_(reading) {
    for (const Parameter& parameter : signature.parameters) {
      if (parameter.type->kind != DataType::Kind::Scalar || is_float(parameter.type->scalar)) continue;
      has_length_ |= names_size(parameter.name);
      has_window_ |= has_word(parameter.name, kRadiusWords);
      has_columns_ |= has_word(parameter.name, "cols columns width");
    }
  }

  Argument argument_for(const std::string& name, const Parameter& parameter) {
    const DataType& type =
        parameter.by_reference && parameter.type->element ? *parameter.type->element : *parameter.type;
    const bool may_be_ptx_pointer =
        parameter.name.empty() && type.kind == DataType::Kind::Scalar && type.scalar == Scalar::U64;
    Argument argument{name};
    if (type.kind == DataType::Kind::Sampler) {
      argument.kind = Argument::Kind::Sampler;
    } else if (type.kind == DataType::Kind::Texture || contains(type.name, "TextureObject")) {
      argument.kind = Argument::Kind::Texture;
      argument.texture = {shape_.extent.x, shape_.flat() ? 0 : shape_.extent.y};
      argument.fill = Fill::iota();
    } else if (type.kind == DataType::Kind::Pointer && type.element &&
               type.element->kind == DataType::Kind::Pointer && parameter.space != Space::Shared) {
      make_rows(argument, parameter, type.element->element);
    } else if (type.kind == DataType::Kind::Pointer || may_be_ptx_pointer) {
      make_buffer(argument, parameter, type.element);
    } else if (type.kind == DataType::Kind::Scalar) {
      const double number = is_float(type.scalar) ? real_for(name) : integer_for(name, type.scalar);
      argument.values = {Number::of(number)};
      has_length_ = has_length_ || number == shape_.extent.x;
    } else if (type.kind == DataType::Kind::Opaque) {
      argument.type = Scalar::U8;
      argument.values.resize(type.bytes);
    } else {
      add_members(argument, type);
    }
    return argument;
  }

 private:
  [[nodiscard]] double integer_for(const std::string& name, Scalar scalar) const {
    if (size_of(scalar) == 1) return 1;
    const double side = shape_.side;
    if (has_word(name, "offset start first begin shift base seed lower")) return 0;
    if (has_word(name, "pad padding") && !has_word(name, "n num")) return 0;
    if (has_word(name, kRepeatWords)) return 4;
    if (has_word(name, kRadiusWords)) return has_word(name, "radius r") ? 2 : 3;
    if (has_word(name, "bins buckets nbins")) return 16;
    if (has_word(name, "channels channel level dilation")) return 1;
    if (has_word(name, "batch batches heads")) return 2;
    if (has_word(name, "stride step spacing inc incx incy"))
      return has_window_ || (shape_.flat() && !has_columns_) ? 1 : side;
    if (has_word(name, "pitch")) return 4 * side;
    if (has_word(name, "nz depth dimz")) return shape_.extent.z > 1 ? shape_.extent.z : side;
    // The inner side of a product, or the step that an elimination has come to.
    if (name == "k" || name == "K") return reading_.unknowns_are_small ? 2 : std::min(side, 64.0);
    if (has_word(name, kSideWords)) return side;
    if (has_word(name, kLengthWords)) return shape_.extent.x;
    if (has_word(name, "idx index id lane i j")) return 1;
    return !has_length_ ? shape_.extent.x : reading_.unknowns_are_small ? 2 : side;
  }

  // `element` may be null.
  void make_buffer(Argument& argument, const Parameter& parameter, const DataTypePtr& element) {
    constexpr std::string_view kResults =
        "out output odata dst dest destination result results res c sum sums total hist histo histogram bins "
        "counter count counts lock mutex flag flags";
    argument.kind = Argument::Kind::Buffer;
    if (!element) argument.type = Scalar::F32;
    argument.count = parameter.space == Space::Shared ? shape_.block.volume() : shape_.extent.volume();
    if (parameter.space == Space::Shared) return;
    if (!shape_.flat()) argument.columns = shape_.extent.x;
    if (parameter.read_only || !has_word(argument.name, kResults))
      argument.fill = next_input(argument.name, element ? Layout(*element).stored : Scalar::F32);
  }

  // A square, since either subscript may be the one that the threads spread over.
  void make_rows(Argument& argument, const Parameter& parameter, const DataTypePtr& element) {
    constexpr std::uint32_t kLongestSide = 512;
    make_buffer(argument, parameter, element);
    argument.row_pointers = true;
    argument.columns = std::min(shape_.extent.x, kLongestSide);
    argument.count = std::uint64_t{argument.columns} * argument.columns;
  }

  Fill next_input(const std::string& name, Scalar scalar) {
    const std::uint32_t seed = ++inputs_;
    if (scalar == Scalar::I8 && reading_.other_integers) return letters("parallel");
    if (size_of(scalar) == 1) return Fill::random(scalar == Scalar::U8 ? 256 : 128, seed);
    const bool counts_up = is_float(scalar)
                               ? inputs_ == 1 && size_of(scalar) > 2 && !reading_.floats_stay_small
                               : reading_.other_integers || has_word(name, "ptr ptrs rowptr offsets starts");
    return counts_up ? Fill::iota() : Fill::random(10, seed);
  }

  void add_members(Argument& argument, const DataType& type) {
    for (const Leaf& leaf : Layout(type).leaves) {
      has_length_ = false;
      const std::string name = argument.name + leaf.path;
      argument.members.push_back(argument_for(name, {name, std::make_shared<DataType>(*leaf.type)}));
      if (argument.members.back().kind != Argument::Kind::Value) argument.kind = Argument::Kind::Struct;
    }
    if (argument.kind == Argument::Kind::Struct) return;
    for (const Argument& member : std::exchange(argument.members, {}))
      argument.values.push_back(member.values[0]);
  }

  LaunchShape shape_;
  Reading reading_;
  std::uint32_t inputs_ = 0;
  bool has_length_ = false, has_columns_ = false, has_window_ = false;  // Some number gives these.
};

}  // namespace

bool is_struct_pointer(const Parameter& parameter) {
  return leads_to_pointers(*parameter.type) && parameter.type->element->kind == DataType::Kind::Struct &&
         parameter.space != Space::Shared;
}

std::vector<Argument> guess_arguments(const KernelSignature& signature, const LaunchShape& shape,
                                      Reading reading) {
  ArgumentGuesser guesser(signature, shape, reading);
  std::vector<Argument> arguments;
  for (std::size_t at = 0; at < signature.parameters.size(); ++at) {
    const Parameter& parameter = signature.parameters[at];
    if (is_implied(parameter)) continue;
    const std::string name = parameter.name.empty() ? fmt::format("arg{}", arguments.size()) : parameter.name;
    const bool is_one_struct = reading.struct_is_alone && is_struct_pointer(parameter);
    arguments.push_back(
        guesser.argument_for(name, is_one_struct ? Parameter{name, parameter.type->element} : parameter));
    if (is_matrix(signature.parameters, at)) arguments.back().columns = shape.extent.x;
  }
  return arguments;
}

bool take_written_numbers(const WrittenLaunch& written, const KernelSignature& signature, bool with_sizes,
                          std::vector<Argument>& arguments) {
  constexpr double kSmall = 16;
  if (written.arguments.size() != arguments.size()) return false;
  // A size that stays small beside a large one is no size of the data.
  const bool has_large = std::ranges::any_of(
      written.arguments, [&](const WrittenLaunch::Given& given) { return given.value > 4 * kSmall; });
  bool knows_all = true;
  for (std::size_t at = 0; at < arguments.size(); ++at) {
    const DataType& type = *signature.parameters[at].type;
    if (type.kind != DataType::Kind::Scalar || !arguments[at].is_one_number()) continue;
    const std::string& name = arguments[at].name;
    const double value = written.arguments[at].value.value_or(NAN);
    const bool is_size = names_size(name) && !has_large;
    std::array<std::byte, sizeof value> bytes{};
    const bool fits = !std::isnan(value) && write_number(type.scalar, Number::of(value), bytes.data());
    if (fits && (is_float(type.scalar) || with_sizes || (!is_size && std::abs(value) <= kSmall)))
      arguments[at].values = {Number::of(value)};
    knows_all &= fits || is_float(type.scalar);
  }
  return knows_all;
}

}  // namespace warpwalk
