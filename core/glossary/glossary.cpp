#include "core/glossary/glossary.h"

#include <algorithm>

#include "core/base/os.h"
#include "core/base/yaml.h"

namespace warpwalk {
namespace {

constexpr TermColumn kColumns[] = {
    {"nvidia", "NVIDIA, CUDA", &Concept::nvidia},   {"amd", "AMD, HIP", &Concept::amd},
    {"apple", "Apple, Metal", &Concept::apple},     {"opencl", "OpenCL", &Concept::opencl},
    {"vulkan", "Vulkan, WebGPU", &Concept::vulkan}, {"cpu", "On a CPU", &Concept::cpu}};

std::vector<std::string> texts_at(const yaml::Node& parent, std::string_view key) {
  std::vector<std::string> texts;
  if (const auto node = parent.find(key))
    for (const yaml::Node& item : node->one_or_more()) texts.push_back(item.text());
  return texts;
}

Sighting read_sighting(const yaml::Node& node) {
  node.allow_keys({"example", "view", "preset", "part", "step", "steps"});
  Sighting show{node.at("example").text(), node.at("view").text()};
  if (const auto preset = node.find("preset")) show.preset = preset->text();
  if (const auto part = node.find("part")) show.part = part->text();
  if (const auto step = node.find("step")) show.step = step->text();
  if (const auto steps = node.find("steps")) show.steps = steps->whole32(0, 1000);
  return show;
}

Concept read_concept(const yaml::Entry& item, const yaml::Node& section, const yaml::Node& sources) {
  const yaml::Node& node = item.value;
  node.allow_keys({"name", "nvidia", "amd", "apple", "opencl", "vulkan", "cpu", "definition", "also",
                   "related", "sources", "show"});
  Concept entry{item.key, node.at("name").text(), section.at("title").text()};
  for (const TermColumn& column : kColumns) entry.*column.text = node.at(column.key).text();
  entry.definition = node.at("definition").text();
  entry.also = texts_at(node, "also");
  entry.related = texts_at(node, "related");
  for (const std::string& key : texts_at(node.find("sources") ? node : section, "sources"))
    entry.sources.push_back(sources.at(key).text());
  if (const auto show = node.find("show")) entry.show = read_sighting(*show);
  return entry;
}

FalseFriend read_false_friend(const yaml::Node& node) {
  FalseFriend word{texts_at(node, "words"), {}, node.at("advice").text()};
  for (const yaml::Node& meaning : node.at("meanings").items()) {
    const auto id = meaning.find("see");
    word.meanings.push_back({meaning.at("text").text(), id ? id->text() : ""});
  }
  return word;
}

}  // namespace

std::span<const TermColumn> term_columns() { return kColumns; }

std::string first_name(std::string_view term) {
  if (term.starts_with('`')) return std::string(term.substr(0, term.find('`', 1) + 1));
  return std::string(term.substr(0, std::min(term.find_first_of(",;:"), term.find(" ("))));
}

Glossary::Glossary(const std::string& folder) {
  const auto load = [&](const std::string& name) {
    yaml::Node root = yaml::load(folder + "/" + name + ".yaml");
    yaml::check_format(root);
    return root;
  };
  const yaml::Node index = load("index");
  for (const std::string& name : texts_at(index, "sections")) {
    const yaml::Node section = load(name);
    for (const yaml::Entry& item : section.at("concepts").entries())
      concepts_.push_back(read_concept(item, section, index.at("sources")));
  }
  for (const yaml::Node& item : load("false_friends").at("false_friends").items())
    false_friends_.push_back(read_false_friend(item));
  index_names();
}

const Glossary& glossary() {
  static const Glossary builtin((os::data_folder() / "assets" / "glossary").string());
  return builtin;
}

}  // namespace warpwalk
