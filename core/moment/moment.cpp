#include "core/moment/moment.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.h"
#include "core/base/yaml.h"
#include "core/moment/packed_files.h"
#include "core/moment/unpacked_folders.h"
#include "core/preset/load.h"
#include "core/scene/report_json.h"
#include "core/scene/scene_reader.h"
#include "core/scene/scene_writer.h"

namespace warpwalk {
namespace {

std::string cell_yaml(const Cell& cell) {
  return fmt::format("{{address: {}, bytes: {}{}}}", cell.address, cell.bytes,
                     cell.space == Space::Shared ? fmt::format(", shared_in_block: {}", cell.block) : "");
}

Cell read_cell(const yaml::Node& node) {
  node.allow_keys({"address", "bytes", "shared_in_block"});
  const auto block = node.find("shared_in_block");
  return {block ? Space::Shared : Space::Global, node.at("address").whole(), node.at("bytes").whole32(1, 16),
          block ? block->whole() : 0};
}

Selection read_selection(const yaml::Node& node) {
  node.allow_keys(
      {"multiprocessor", "slot", "warp", "lane", "followed_block", "line", "instruction", "cell", "finding"});
  Selection selection;
  if (const auto value = node.find("multiprocessor")) selection.seat.multiprocessor = value->whole32();
  if (const auto value = node.find("slot")) selection.seat.slot = value->whole32();
  if (const auto value = node.find("warp")) selection.seat.warp = value->whole32();
  if (const auto value = node.find("lane")) selection.lane = value->whole32(0, kMaxLanes - 1);
  if (const auto value = node.find("followed_block")) selection.followed_block = value->whole();
  if (const auto value = node.find("line")) selection.line = static_cast<int>(value->whole32(0, 1 << 30));
  if (const auto value = node.find("instruction")) selection.pc = value->whole32();
  if (const auto value = node.find("cell")) selection.cell = read_cell(*value);
  if (const auto value = node.find("finding")) selection.finding = value->whole();
  return selection;
}

std::string selection_yaml(const Selection& selection) {
  std::string text = fmt::format("selection:\n  multiprocessor: {}\n  slot: {}\n  warp: {}\n",
                                 selection.seat.multiprocessor, selection.seat.slot, selection.seat.warp);
  if (selection.lane) text += fmt::format("  lane: {}\n", *selection.lane);
  if (selection.followed_block) text += fmt::format("  followed_block: {}\n", *selection.followed_block);
  if (selection.line != 0) text += fmt::format("  line: {}\n", selection.line);
  if (selection.pc != ptx::kNoPc) text += fmt::format("  instruction: {}\n", selection.pc);
  if (selection.cell) text += fmt::format("  cell: {}\n", cell_yaml(*selection.cell));
  if (selection.finding) text += fmt::format("  finding: {}\n", *selection.finding);
  return text;
}

bool has_builtin_preset(const Setup& setup) {
  const std::string& name = setup.preset.empty() ? setup.scene.preset : setup.preset;
  const auto named = [&](const std::string& id) { return same_word(id, name); };
  return !setup.custom_preset && (name.empty() || std::ranges::any_of(builtin_preset_ids(), named));
}

std::string moment_yaml(const Moment& moment, PackedFiles carried, const std::string& file) {
  const Setup& setup = moment.setup;
  if (setup.custom_preset) pack_preset(carried, *setup.custom_preset);
  // One that carries nothing is still of the first format, which every release reads.
  std::string text = fmt::format(
      "format: {}\nname: {}\nbuild: {}\nseed: {}\ncycle: {}\nview: {}\ncamera: [{:.7g}, {:.7g}, {:.7g}]\n",
      carried.empty() ? 1 : 2, yaml::quote(setup.name), build_key(setup.build), setup.seed, moment.cycle,
      kViewKeys[static_cast<int>(moment.view)], moment.camera[0], moment.camera[1], moment.camera[2]);
  text += selection_yaml(moment.selection);
  if (!moment.stops.lines.empty()) text += "breakpoints:\n";
  for (const int line : moment.stops.lines) text += fmt::format("  - {}\n", line);
  if (!moment.stops.cells.empty()) text += "watchpoints:\n";
  for (const Cell& cell : moment.stops.cells) text += fmt::format("  - {}\n", cell_yaml(cell));

  Scene scene = setup.scene;
  if (!setup.preset.empty()) scene.preset = setup.preset;
  if (!carried.preset.empty()) scene.preset.clear();
  text += "scene:\n";
  const std::string scene_text = to_yaml(scene, file);
  for (const std::string_view line : lines_of(scene_text))
    text += fmt::format("{}{}\n", line.empty() ? "" : "  ", line);
  return carried.empty() ? text : text + "packed:" + to_yaml(carried);
}

}  // namespace

std::array<double, 3> read_camera(const yaml::Node& node) {
  const auto items = node.items();
  if (items.size() != 3) node.fail("must be `[zoom, x, y]`");
  return {items[0].real(1, 1000), items[1].real(0, 1), items[2].real(0, 1)};
}

Moment moment_of(const Frame& frame, View view) {
  Moment moment{.setup = frame.loaded->setup,
                .cycle = frame.now,
                .view = view,
                .selection = frame.selection,
                .stops = frame.stops};
  moment.setup.name = source_name(*frame.loaded);
  moment.setup.scene.code = frame.loaded->source.text;
  if (!has_builtin_preset(moment.setup))
    moment.setup.custom_preset = std::make_shared<const Preset>(frame.preset());
  return moment;
}

PackedMoment pack_moment(Moment moment, const Loaded& loaded) {
  PackedFiles carried;
  std::vector<std::string> left_out = pack_files(carried, moment.setup.scene, loaded);
  for (const std::string& file : left_out) keep_unpacked_folders(file);
  return {moment_yaml(moment, std::move(carried), ""), std::move(left_out)};
}

std::string to_yaml(const Moment& moment, const std::string& file) { return moment_yaml(moment, {}, file); }

Moment load_moment(const std::string& file, const Limits& limits) {
  const yaml::Node root = yaml::load(file, limits);
  yaml::check_format(root, 2);
  root.allow_keys({"format", "name", "build", "seed", "cycle", "view", "camera", "selection", "breakpoints",
                   "watchpoints", "scene", "packed"});
  Moment moment{.setup = {.scene = read_scene(root.at("scene")), .limits = limits}};
  if (const auto node = root.find("packed")) unpack(*node, moment.setup.scene);
  if (const auto node = root.find("name")) moment.setup.name = node->text();
  if (const auto node = root.find("build"))
    moment.setup.build = static_cast<Build>(node->choice(build_names()));
  if (const auto node = root.find("seed")) moment.setup.seed = node->whole();
  if (const auto node = root.find("cycle")) moment.cycle = node->whole();
  if (const auto node = root.find("view"))
    moment.view = static_cast<View>(node->choice({kViewKeys.begin(), kViewKeys.end()}));
  if (const auto node = root.find("camera")) moment.camera = read_camera(*node);
  if (const auto node = root.find("selection")) moment.selection = read_selection(*node);
  if (const auto node = root.find("breakpoints"))
    for (const yaml::Node& line : node->one_or_more())
      moment.stops.lines.insert(static_cast<int>(line.whole32(1, 1 << 30)));
  if (const auto node = root.find("watchpoints"))
    for (const yaml::Node& cell : node->one_or_more()) moment.stops.cells.push_back(read_cell(cell));
  return moment;
}

std::vector<Command> commands_for(const Moment& moment) {
  return {command::Load{std::make_shared<const Setup>(moment.setup), false}, command::Seek{moment.cycle},
          command::Select{moment.selection}, command::SetStops{moment.stops}};
}

}  // namespace warpwalk
