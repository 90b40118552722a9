#include "core/proposal/argument_guesses.h"

#include <fmt/core.h>

#include <algorithm>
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

double real_for(const std::string& name) {
  if (has_word(name, "eps epsilon tol tolerance")) return 1e-5;
  return has_word(name, "dt rate lr") ? 0.125 : 2;
}

class ArgumentGuesser {
 public:
  explicit ArgumentGuesser(const LaunchShape& shape) : shape_(shape) {}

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
    const double side = shape_.flat() ? std::min(shape_.extent.x, 64U) : shape_.extent.x;
    if (has_word(name, "offset start first begin shift base seed")) return 0;
    if (has_word(name, "iterations iters iter steps rounds repeats reps times passes radius r taps"))
      return 4;
    if (has_word(name, "filter mask window")) return 3;
    if (has_word(name, "bins buckets")) return 256;
    if (has_word(name, "channels level")) return 1;
    if (has_word(name, "stride step spacing inc incx incy")) return shape_.flat() ? 1 : side;
    if (has_word(name, "pitch")) return 4 * side;
    if (has_word(name, "nz depth")) return shape_.extent.z;
    if (has_word(name, "width height rows cols columns w h m k nx ny ld lda ldb ldc")) return side;
    if (has_word(name, "n size count len length num elements total dim")) return shape_.extent.x;
    return has_length_ ? 4 : shape_.extent.x;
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
      argument.fill = next_input(element ? Layout(*element).stored : Scalar::F32);
  }

  // A square, since either subscript may be the one that the threads spread over.
  void make_rows(Argument& argument, const Parameter& parameter, const DataTypePtr& element) {
    constexpr std::uint32_t kLongestSide = 512;
    make_buffer(argument, parameter, element);
    argument.row_pointers = true;
    argument.columns = std::min(shape_.extent.x, kLongestSide);
    argument.count = std::uint64_t{argument.columns} * argument.columns;
  }

  Fill next_input(Scalar scalar) {
    const std::uint32_t seed = ++inputs_;
    if (size_of(scalar) == 1) return Fill::random(scalar == Scalar::U8 ? 256 : 128, seed);
    return inputs_ == 1 && is_float(scalar) && size_of(scalar) > 2 ? Fill::iota() : Fill::random(10, seed);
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
  std::uint32_t inputs_ = 0;
  bool has_length_ = false;  // An earlier number is the length of the data.
};

}  // namespace

bool is_struct_pointer(const Parameter& parameter) {
  return leads_to_pointers(*parameter.type) && parameter.type->element->kind == DataType::Kind::Struct &&
         parameter.space != Space::Shared;
}

std::vector<Argument> guess_arguments(const KernelSignature& signature, const LaunchShape& shape,
                                      StructPointer struct_pointer) {
  ArgumentGuesser guesser(shape);
  std::vector<Argument> arguments;
  for (std::size_t at = 0; at < signature.parameters.size(); ++at) {
    const Parameter& parameter = signature.parameters[at];
    if (is_implied(parameter)) continue;
    const std::string name = parameter.name.empty() ? fmt::format("arg{}", arguments.size()) : parameter.name;
    const bool is_one_struct =
        struct_pointer == StructPointer::ToOneWithBuffers && is_struct_pointer(parameter);
    arguments.push_back(
        guesser.argument_for(name, is_one_struct ? Parameter{name, parameter.type->element} : parameter));
    if (is_matrix(signature.parameters, at)) arguments.back().columns = shape.extent.x;
  }
  return arguments;
}

}  // namespace warpwalk
