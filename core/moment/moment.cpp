#include "core/moment/moment.h"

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

yaml::Value cell_yaml(const Cell& cell) {
  yaml::Value map = yaml::Value::map(yaml::Style::Flow).set("address", cell.address).set("bytes", cell.bytes);
  return cell.space == Space::Shared ? map.set("shared_in_block", cell.block) : map;
}

Cell read_cell(const yaml::Node& node) {
  node.allow_keys({"address", "bytes", "shared_in_block"});
  const auto block = node.find("shared_in_block");
  return {block ? Space::Shared : Space::Global, node.at("address").whole(), node.at("bytes").whole32(1, 16),
          block ? block->whole() : 0};
}

Selection read_selection(const yaml::Node& node) {
  node.allow_keys({"multiprocessor", "slot", "warp", "lane", "followed_block", "line", "instruction", "cell",
                   "finding", "by_instruction", "held_back"});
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
  if (const auto value = node.find("by_instruction")) selection.by_instruction = value->boolean();
  if (const auto value = node.find("held_back")) selection.held_back = value->whole32();
  return selection;
}

yaml::Value selection_yaml(const Selection& selection) {
  yaml::Value map = yaml::Value::map().set("multiprocessor", selection.seat.multiprocessor);
  map.set("slot", selection.seat.slot).set("warp", selection.seat.warp);
  if (selection.lane) map.set("lane", *selection.lane);
  if (selection.followed_block) map.set("followed_block", *selection.followed_block);
  if (selection.line != 0) map.set("line", selection.line);
  if (selection.pc != ptx::kNoPc) map.set("instruction", selection.pc);
  if (selection.cell) map.set("cell", cell_yaml(*selection.cell));
  if (selection.finding) map.set("finding", *selection.finding);
  if (selection.by_instruction) map.set("by_instruction", true);
  if (selection.held_back != 0) map.set("held_back", selection.held_back);
  return map;
}

yaml::Value data_look_yaml(const DataLook& look) {
  const auto by_name = [](const std::map<std::string, std::uint32_t>& numbers) {
    yaml::Value map = yaml::Value::map(yaml::Style::Flow);
    for (const auto& [name, number] : numbers) map.set(name, number);
    return map;
  };
  yaml::Value map = yaml::Value::map().set("colour_by", kOwnerGrainKeys[static_cast<int>(look.grain)]);
  if (look.picture) map.set("show", kDataPictureKeys[static_cast<int>(*look.picture)]);
  if (look.of_launches) map.set("launches", *look.of_launches);
  if (look.picked)
    map.set("step_value", yaml::Value::list_of(std::array{look.picked->row, look.picked->column}));
  if (!look.columns.empty()) map.set("columns", by_name(look.columns));
  if (!look.slices.empty()) map.set("slices", by_name(look.slices));
  if (!look.unfolded.empty()) map.set("unfolded", yaml::Value::list_of(look.unfolded));
  return map;
}

bool has_builtin_preset(const Setup& setup) {
  const std::string& name = setup.preset.empty() ? setup.scene.preset : setup.preset;
  const auto named = [&](const std::string& id) { return same_word(id, name); };
  return !setup.custom_preset && (name.empty() || std::ranges::any_of(builtin_preset_ids(), named));
}

std::string moment_yaml(const Moment& moment, PackedFiles carried, const std::string& file) {
  const Setup& setup = moment.setup;
  if (setup.custom_preset) pack_preset(carried, *setup.custom_preset);
  // A moment takes the earliest format that can hold it, so that earlier releases read all that they can.
  const int format = moment.comparison ? 4 : moment.view == View::Data ? 3 : carried.empty() ? 1 : 2;
  yaml::Value root = yaml::Value::map().set("format", format);
  root.set("name", setup.name).set("build", build_key(setup.build)).set("seed", setup.seed);
  write_place(root, moment);
  Scene scene = setup.scene;
  if (!setup.preset.empty()) scene.preset = setup.preset;
  if (!carried.preset.empty()) scene.preset.clear();
  root.set("scene", yaml_of(scene, file));
  if (!carried.empty()) root.set("packed", yaml_of(carried));
  return root.text();
}

Moment read_moment(const yaml::Node& root, const Limits& limits) {
  yaml::check_format(root, 4);
  std::vector<std::string> keys = place_keys();
  keys.insert(keys.end(), {"format", "name", "build", "seed", "scene", "packed"});
  root.allow_keys(keys);
  Moment moment{.setup = {.scene = read_scene(root.at("scene")), .limits = limits}};
  if (const auto node = root.find("packed")) unpack(*node, moment.setup.scene);
  if (const auto node = root.find("name")) moment.setup.name = node->text();
  if (const auto node = root.find("build"))
    moment.setup.build = static_cast<Build>(node->choice(build_names()));
  if (const auto node = root.find("seed")) moment.setup.seed = node->whole();
  read_place(root, moment);
  return moment;
}

}  // namespace

DataLook read_data_look(const yaml::Node& node) {
  node.allow_keys({"show", "colour_by", "launches", "step_value", "columns", "slices", "unfolded"});
  DataLook look;
  if (const auto value = node.find("show"))
    look.picture =
        static_cast<DataPicture>(value->choice({kDataPictureKeys.begin(), kDataPictureKeys.end()}));
  if (const auto value = node.find("colour_by"))
    look.grain = static_cast<OwnerGrain>(value->choice({kOwnerGrainKeys.begin(), kOwnerGrainKeys.end()}));
  if (const auto value = node.find("launches")) look.of_launches = value->boolean();
  if (const auto value = node.find("step_value")) {
    const auto items = value->items();
    if (items.size() != 2) value->fail("must be `[row, column]`");
    look.picked = {items[0].whole32(), items[1].whole32()};
  }
  if (const auto value = node.find("columns"))
    for (const yaml::Entry& entry : value->entries()) look.columns[entry.key] = entry.value.whole32();
  if (const auto value = node.find("slices"))
    for (const yaml::Entry& entry : value->entries()) look.slices[entry.key] = entry.value.whole32();
  if (const auto value = node.find("unfolded"))
    for (const yaml::Node& name : value->one_or_more()) look.unfolded.push_back(name.text());
  return look;
}

std::array<double, 3> read_camera(const yaml::Node& node) {
  const auto items = node.items();
  if (items.size() != 3) node.fail("must be `[zoom, x, y]`");
  return {items[0].real(1, 1000), items[1].real(0, 1), items[2].real(0, 1)};
}

Moment start_of(const Loaded& loaded) {
  Moment moment{loaded.setup};
  moment.setup.name = source_name(loaded);
  moment.setup.scene.code = loaded.source.text;
  if (!has_builtin_preset(moment.setup))
    moment.setup.custom_preset = std::make_shared<const Preset>(loaded.plan->preset());
  return moment;
}

Moment moment_of(const Frame& frame, View view) {
  return {.setup = start_of(*frame.loaded).setup,
          .cycle = frame.now,
          .view = view,
          .selection = frame.selection,
          .stops = frame.stops};
}

PackedMoment pack_moment(Moment moment, const Loaded& loaded) {
  if (moment.comparison) pack_scenes(*moment.comparison, moment.setup.limits);
  PackedFiles carried;
  PackingList list = pack_files(carried, moment.setup, loaded);
  for (const std::string& file : list.too_large) keep_unpacked_folders(file);
  return {moment_yaml(moment, std::move(carried), ""), std::move(list)};
}

std::string to_yaml(const Moment& moment, const std::string& file) { return moment_yaml(moment, {}, file); }

std::vector<std::string> place_keys() {
  return {"cycle",     "view",        "camera",      "data",      "proposed",
          "selection", "breakpoints", "watchpoints", "comparison"};
}

void write_place(yaml::Value& map, const Moment& moment) {
  const bool of_data = moment.view == View::Data;
  map.set("cycle", moment.cycle).set("view", kViewKeys[static_cast<int>(moment.view)]);
  map.set("camera", yaml::Value::list_of(std::vector<float>(moment.camera.begin(), moment.camera.end())));
  if (of_data) map.set("data", data_look_yaml(moment.data));
  if (of_data && moment.setup.scene.proposed) map.set("proposed", true);  // Its shapes are only guesses.
  map.set("selection", selection_yaml(moment.selection));
  if (!moment.stops.lines.empty()) map.set("breakpoints", yaml::Value::list_of(moment.stops.lines));
  yaml::Value watchpoints = yaml::Value::list();
  for (const Cell& cell : moment.stops.cells) watchpoints.add(cell_yaml(cell));
  if (!watchpoints.empty()) map.set("watchpoints", std::move(watchpoints));
  if (moment.comparison) map.set("comparison", yaml_of(*moment.comparison));
}

void read_place(const yaml::Node& map, Moment& moment) {
  if (const auto node = map.find("cycle")) moment.cycle = node->whole();
  if (const auto node = map.find("view"))
    moment.view = static_cast<View>(node->choice({kViewKeys.begin(), kViewKeys.end()}));
  if (const auto node = map.find("camera")) moment.camera = read_camera(*node);
  if (const auto node = map.find("data")) moment.data = read_data_look(*node);
  if (const auto node = map.find("proposed")) moment.setup.scene.proposed = node->boolean();
  if (const auto node = map.find("selection")) moment.selection = read_selection(*node);
  if (const auto node = map.find("breakpoints"))
    for (const yaml::Node& line : node->one_or_more())
      moment.stops.lines.insert(static_cast<int>(line.whole32(1, 1 << 30)));
  if (const auto node = map.find("watchpoints"))
    for (const yaml::Node& cell : node->one_or_more()) moment.stops.cells.push_back(read_cell(cell));
  if (const auto node = map.find("comparison"))
    moment.comparison = read_comparison(*node, moment.setup.limits);
}

Moment load_moment(const std::string& file, const Limits& limits) {
  return read_moment(yaml::load(file, limits), limits);
}

Moment parse_moment(std::string_view text, const std::string& file, const Limits& limits) {
  return read_moment(yaml::parse(text, file, limits), limits);
}

Moment read_inner_moment(const yaml::Node& text, const Limits& limits) try {
  return parse_moment(text.text(), text.place().file + std::string(kInnerMoment), limits);
} catch (const InputError& error) {
  const Diagnostic& inner = error.diagnostics().front();
  throw InputError({text.place().file, text.first_line_of_text() + std::max(inner.place.line, 1) - 1},
                   inner.cause);
}

std::vector<Command> commands_for(const Moment& moment) {
  return {command::Load{std::make_shared<const Setup>(moment.setup), false}, command::Seek{moment.cycle},
          command::Select{moment.selection}, command::SetStops{moment.stops}};
}

}  // namespace warpwalk
