#include "core/scene/argument_reader.h"

#include <algorithm>

#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/exec/texture.h"
#include "core/scene/scene_words.h"

namespace warpwalk {
namespace {

using scene_words::Words;
using yaml::Node;

bool is_truth(const Node& node) {
  return node.is_scalar() && (same_word(node.text(), "true") || same_word(node.text(), "false"));
}

void collect_numbers(const Node& node, std::vector<Number>& numbers) {
  if (!node.is_list()) return numbers.push_back(is_truth(node) ? Number::of(node.boolean()) : node.number());
  const std::vector<Node> items = node.items();
  if (items.empty()) node.fail("is an empty list; it needs at least one number");
  for (const Node& item : items) collect_numbers(item, numbers);
}

void read_values(const Node& node, Argument& argument) {
  collect_numbers(node, argument.values);
  argument.bracketed = node.is_list();
}

Sampler read_sampler(const Node& node, const char* filter_key) {
  Sampler sampler;
  if (const auto edge = node.find("edge")) {
    const std::vector<Node> axes = edge->one_or_more();
    if (axes.empty() || axes.size() > 3) edge->fail("must be one word, or a list of one for each axis");
    for (std::size_t axis = 0; axis < sampler.addressing.size(); ++axis)
      sampler.addressing[axis] =
          static_cast<Addressing>(axes[std::min(axis, axes.size() - 1)].choice(scene_words::edges()));
  }
  if (const auto filter = node.find(filter_key)) sampler.linear = filter->choice({"nearest", "linear"}) == 1;
  if (const auto flag = node.find("normalised")) sampler.normalised = flag->boolean();
  return sampler;
}

void read_texture(const Node& node, Argument& argument) {
  node.allow_keys(
      {"texture", "type", "channels", "edge", "filter", "normalised", "normalised_values", "fill"});
  argument.kind = Argument::Kind::Texture;
  TextureSpec& texture = argument.texture;
  const Node size = node.at("texture");
  const auto fill = node.find("fill");
  if (size.is_scalar() && !size.is_number()) {
    if (fill) fill->fail("cannot be given, since `texture` already names a file");
    argument.fill = {.kind = Fill::Kind::File, .file = size.text()};
  } else {
    const std::vector<Node> sides = size.one_or_more();
    if (sides.empty() || sides.size() > 3)
      size.fail("must be a width, `[width, height]`, `[width, height, depth]` or a file's name");
    texture.width = sides[0].whole32(1, 1 << 30);
    texture.height = sides.size() > 1 ? sides[1].whole32(1, 1 << 30) : 0;
    texture.depth = sides.size() > 2 ? sides[2].whole32(1, std::max(1U, (1U << 30) / texture.height)) : 0;
    if (fill) argument.fill = read_fill(*fill);
  }
  if (const auto channels = node.find("channels")) {
    texture.channels = channels->whole32(1, 4);
    if (texture.channels == 3) channels->fail("must be 1, 2 or 4");
  }
  texture.sampler = read_sampler(node, "filter");
  if (const auto flag = node.find("normalised_values")) texture.normalised_values = flag->boolean();
}

void read_mapped_argument(const Node& node, Argument& argument) {
  if (node.find("texture")) {
    read_texture(node, argument);
  } else if (node.find("sampler")) {
    node.allow_keys({"sampler", "edge", "normalised"});
    argument.kind = Argument::Kind::Sampler;
    argument.texture.sampler = read_sampler(node, "sampler");
  } else if (const auto value = node.find("value")) {
    node.allow_keys({"type", "value"});
    read_values(*value, argument);
  } else if (const auto target = node.find("buffer")) {
    node.allow_keys({"buffer", "offset"});
    argument.kind = Argument::Kind::Reference;
    argument.target = target->text();
    if (const auto offset = node.find("offset")) argument.offset = offset->whole();
  } else {
    node.allow_keys({"count", "type", "fill", "columns", "row_pointers", "pinned", "value", "texture",
                     "sampler", "buffer", "offset"});
    argument.kind = Argument::Kind::Buffer;
    if (const auto count = node.find("count")) argument.count = count->whole(1);
    if (const auto fill = node.find("fill")) argument.fill = read_fill(*fill);
    if (const auto columns = node.find("columns")) argument.columns = columns->whole32(1);
    if (const auto flag = node.find("row_pointers")) argument.row_pointers = flag->boolean();
    if (const auto offset = node.find("offset")) argument.offset = offset->whole();
    if (const auto pinned = node.find("pinned")) argument.pinned = pinned->boolean();
  }
  if (const auto type = node.find("type")) argument.type = read_scalar_type(*type);
}

void collect_members(const Node& list, std::vector<Argument>& members) {
  const std::vector<Node> items = list.items();
  if (items.empty()) list.fail("is an empty list; it needs at least one value");
  for (const Node& item : items)
    if (item.is_list())
      collect_members(item, members);
    else
      members.push_back(read_argument("", item));
}

// What YAML makes of `{n: 1,000}` or `{n:4}`.
bool is_punctuation_slip(const yaml::Entry& entry) {
  return entry.value.is_null() && (parse_number(entry.key) || contains(entry.key, ":"));
}

// The message for an unknown key names the likely cause.
void refuse_key(const Node& map, const std::string& key) {
  Words others;
  for (const yaml::Entry& other : map.entries())
    if (other.key != key) others.push_back(other.key);
  map.allow_keys(others);
}

bool holds_only_numbers(const Node& node) {
  return node.is_list() ? std::ranges::all_of(node.items(), holds_only_numbers)
                        : node.is_number() || is_truth(node);
}

}  // namespace

Argument read_argument(const std::string& name, const Node& node) {
  Argument argument{.name = name, .place = node.place()};
  if (node.is_null()) node.fail("is empty; give a number, or a buffer such as `{count: 256}`");
  if (node.is_map()) {
    read_mapped_argument(node, argument);
  } else if (holds_only_numbers(node) || (node.is_scalar() && node.text().find(',') != std::string::npos)) {
    read_values(node, argument);
  } else if (node.is_list()) {
    argument.kind = Argument::Kind::Struct;
    collect_members(node, argument.members);
  } else {
    argument.kind = Argument::Kind::Reference;
    argument.target = node.text();
  }
  return argument;
}

std::vector<Argument> read_named_arguments(const Node& map) {
  std::vector<Argument> arguments;
  for (const yaml::Entry& entry : map.entries()) {
    if (is_punctuation_slip(entry)) refuse_key(map, entry.key);
    arguments.push_back(read_argument(entry.key, entry.value));
    arguments.back().place = entry.place;
  }
  return arguments;
}

Fill read_fill(const Node& node) {
  Fill fill;
  if (node.is_map()) {
    node.allow_keys({"file", "random", "seed"});
    if (const auto file = node.find("file")) {
      if (node.entries().size() > 1) node.fail("takes either `file`, or `random` and `seed`");
      return {.kind = Fill::Kind::File, .file = file->text()};
    }
    const auto seed = node.find("seed");
    return Fill::random(node.at("random").whole32(1), seed ? seed->whole32() : 0);
  }
  if (node.is_scalar() && !node.is_number() && !is_truth(node) &&
      node.text().find(',') == std::string::npos) {
    if (same_word(node.text(), "iota")) return Fill::iota();
    node.fail("must be a number, `iota`, a list, `{file: x.npy}` or `{random: 100, seed: 1}`, not " +
              ticked(node.text()));
  }
  collect_numbers(node, fill.pattern);
  return fill;
}

Scalar read_scalar_type(const Node& node) {
  static constexpr std::pair<std::string_view, Scalar> kSpellings[] = {
      {"char", Scalar::I8},   {"uchar", Scalar::U8}, {"short", Scalar::I16},    {"ushort", Scalar::U16},
      {"int", Scalar::I32},   {"uint", Scalar::U32}, {"unsigned", Scalar::U32}, {"long", Scalar::I64},
      {"ulong", Scalar::U64}, {"half", Scalar::F16}, {"float", Scalar::F32},    {"double", Scalar::F64},
      {"int32", Scalar::I32}, {"uint8", Scalar::U8}, {"float32", Scalar::F32},  {"float64", Scalar::F64}};
  for (const auto& [spelling, scalar] : kSpellings)
    if (node.is_scalar() && same_word(node.text(), spelling)) return scalar;
  Words names;
  for (unsigned i = 0; i <= static_cast<unsigned>(Scalar::BF16); ++i)
    names.emplace_back(name_of(static_cast<Scalar>(i)));
  return static_cast<Scalar>(node.choice(names));
}

}  // namespace warpwalk
