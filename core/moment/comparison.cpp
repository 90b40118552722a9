#include "core/moment/comparison.h"

#include "core/moment/moment.h"
#include "core/preset/load.h"

namespace warpwalk {
namespace {

std::vector<std::string> compare_tab_keys() {
  return {"table", "side_by_side", "what_if", "sweep", "anatomy"};
}

yaml::Value gpu_yaml(const Preset& gpu) {
  const std::vector<std::string> builtin = builtin_preset_ids();
  PackedFiles carried, original;
  pack_preset(carried, gpu);
  if (std::ranges::count(builtin, gpu.id) > 0) pack_preset(original, load_preset(gpu.id));
  return carried.files == original.files ? yaml::Value(gpu.id) : yaml_of(carried);
}

Preset read_gpu(const yaml::Node& node, const Limits& limits) {
  if (node.is_scalar()) {
    const std::vector<std::string> builtin = builtin_preset_ids();
    return load_preset(builtin[node.choice(builtin)]);
  }
  Scene holder;
  unpack(node, holder);
  return load_preset(holder.preset, limits, node.place());
}

ComparedKernel read_compared_kernel(const yaml::Node& node, const Limits& limits) {
  node.allow_keys({"name", "moment"});
  ComparedKernel kernel{node.at("name").text()};
  if (const auto packed = node.find("moment")) {
    kernel.packed = packed->text();
    kernel.scene = std::make_shared<const Scene>(read_inner_moment(*packed, limits).setup.scene);
  }
  return kernel;
}

SideBySide read_side_by_side(const yaml::Node& node) {
  node.allow_keys({"left", "right", "view", "by_line", "left_cycle", "right_cycle"});
  return {{node.at("left").text(), node.at("right").text()},
          static_cast<View>(node.at("view").choice({kViewKeys.begin(), kViewKeys.end()})),
          node.at("by_line").boolean(),
          {node.at("left_cycle").whole(), node.at("right_cycle").whole()}};
}

}  // namespace

void pack_scenes(Comparison& comparison, const Limits& limits) {
  for (ComparedKernel& kernel : comparison.kernels) {
    if (!kernel.scene || !kernel.packed.empty()) continue;
    const std::shared_ptr<const Loaded> loaded = load_setup({.scene = *kernel.scene, .limits = limits});
    kernel.packed = pack_moment(start_of(*loaded), *loaded).text;
  }
}

yaml::Value yaml_of(const Comparison& comparison) {
  yaml::Value gpus = yaml::Value::list(), kernels = yaml::Value::list();
  for (const auto& gpu : comparison.gpus) gpus.add(gpu_yaml(*gpu));
  for (const ComparedKernel& kernel : comparison.kernels) {
    yaml::Value entry = yaml::Value::map().set("name", kernel.name);
    kernels.add(kernel.scene ? entry.set("moment", yaml::Value::lines(kernel.packed)) : entry);
  }
  yaml::Value map = yaml::Value::map().set("tab", compare_tab_keys()[static_cast<int>(comparison.tab)]);
  map.set("build", build_names()[static_cast<int>(comparison.build)]);
  if (!gpus.empty()) map.set("gpus", gpus);
  if (!kernels.empty()) map.set("kernels", kernels);
  if (const SideBySide& pair = comparison.side_by_side; pair != SideBySide{}) {
    yaml::Value sides = yaml::Value::map().set("left", pair.labels[0]).set("right", pair.labels[1]);
    sides.set("view", kViewKeys[static_cast<int>(pair.view)]).set("by_line", pair.by_line);
    map.set("side_by_side", sides.set("left_cycle", pair.cycles[0]).set("right_cycle", pair.cycles[1]));
  }
  if (const SweepChoice& sweep = comparison.sweep; sweep != SweepChoice{})
    map.set("sweep",
            yaml::Value::map().set("vary", sweep.knob).set("values", sweep.values).set("plot", sweep.metric));
  if (!comparison.unchanged_gpu.empty()) map.set("unchanged_gpu", comparison.unchanged_gpu);
  return map;
}

Comparison read_comparison(const yaml::Node& node, const Limits& limits) {
  node.allow_keys({"tab", "build", "gpus", "kernels", "side_by_side", "sweep", "unchanged_gpu"});
  Comparison comparison;
  if (const auto tab = node.find("tab"))
    comparison.tab = static_cast<CompareTab>(tab->choice(compare_tab_keys()));
  if (const auto build = node.find("build"))
    comparison.build = static_cast<Build>(build->choice(build_names()));
  if (const auto gpus = node.find("gpus"))
    for (const yaml::Node& gpu : gpus->items())
      comparison.gpus.push_back(std::make_shared<const Preset>(read_gpu(gpu, limits)));
  if (const auto kernels = node.find("kernels"))
    for (const yaml::Node& kernel : kernels->items())
      comparison.kernels.push_back(read_compared_kernel(kernel, limits));
  if (const auto pair = node.find("side_by_side")) comparison.side_by_side = read_side_by_side(*pair);
  if (const auto sweep = node.find("sweep")) {
    sweep->allow_keys({"vary", "values", "plot"});
    comparison.sweep = {sweep->at("vary").text(), sweep->at("values").text(), sweep->at("plot").text()};
  }
  if (const auto gpu = node.find("unchanged_gpu")) comparison.unchanged_gpu = gpu->text();
  return comparison;
}

}  // namespace warpwalk
