#include "render/stage/anatomy/anatomy.h"

#include <fmt/core.h>

#include "core/base/phrases.h"
#include "render/stage/anatomy/chip_diagram.h"
#include "render/stage/anatomy/multiprocessor_diagram.h"

namespace warpwalk {
namespace {

constexpr float kSheetGap = 10;

// In another vendor's words, the parts of the floor plan take that vendor's names too.
Preset in_words_of(Preset preset, Vocabulary vocabulary) {
  if (vocabulary == vocabulary_for(preset)) return preset;
  struct Names {
    const char *cluster, *group, *dispatcher, *partition;
  };
  Names names{"cluster", "group", "", ""};
  if (vocabulary == Vocabulary::Nvidia) names = {"GPC", "TPC", "GigaThread engine", ""};
  if (vocabulary == Vocabulary::Amd) names = {"shader engine", "shader array", "command processor", "SIMD"};
  preset.cluster_name = names.cluster;
  if (!preset.group_name.empty()) preset.group_name = names.group;
  preset.floor.dispatcher_name = names.dispatcher;
  preset.floor.partition_name = names.partition;
  preset.floor.die_name = "die";
  return preset;
}

// "8 GPCs › 66 TPCs › 132 SMs › 16,896 CUDA cores"
std::string hierarchy_text(const Preset& preset) {
  std::string text;
  const auto add = [&](std::uint64_t count, const std::string& name) {
    if (count > 1 && !name.empty()) text += counted(count, name) + "  ›  ";
  };
  add(preset.dies, preset.floor.die_name);
  add(preset.clusters, preset.cluster_name);
  if (preset.group_size > 1) add(divide_up(preset.multiprocessors, preset.group_size), preset.group_name);
  return fmt::format("{}{}  ›  {}", text, counted(preset.multiprocessors, "SM"),
                     counted(preset.cores(), "CUDA core"));
}

void draw_title(Canvas& canvas, Rect& area, const Preset& preset) {
  const Color muted = canvas.theme().muted;
  Rect line = area.cut_top(tall::kControl);
  line.cut_left(canvas.text(line, preset.name, verbatim({font::kTitle, {}, Face::Bold})), 14);
  if (!preset.made_up)
    canvas.text_if_fits(line.moved(0, 2),
                        {fmt::format("{} · {} · {}", preset.family, preset.chip, preset.year), preset.family},
                        verbatim({font::kLead, muted}));
  const std::string parts = hierarchy_text(preset);
  canvas.text_if_fits(area.cut_top(tall::kRow, 10),
                      {parts, parts.substr(0, parts.rfind("  ›")), counted(preset.multiprocessors, "SM")},
                      {14, muted});
}

// A beam from one multiprocessor on the chip to its enlargement.
void draw_magnifier(Canvas& canvas, Rect tile, Rect enlarged, bool beside) {
  const Color ink = canvas.theme().text, beam = ink.faded(0.07F);
  if (beside)
    canvas.polygon({tile.at(1, 0), enlarged.at(0, 0.01F), enlarged.at(0, 0.99F), tile.at(1, 1)}, beam);
  else
    canvas.polygon({tile.at(0, 1), tile.at(1, 1), enlarged.at(0.99F, 0), enlarged.at(0.01F, 0)}, beam);
  canvas.outline(tile.inset(-1.5F), ink, 3, 1.5F);
  canvas.outline(enlarged, ink, corner::kPanel, 1.5F);
}

void draw_anatomy(Canvas& canvas, Rect area, const Preset& preset, AnatomyPart part) {
  canvas.box(area, canvas.theme().panel, corner::kPanel);
  area = area.inset(18, 14);
  draw_title(canvas, area, preset);
  const bool has_spares = preset.floor.cluster_places * preset.clusters > preset.multiprocessors ||
                          preset.floor.spare_clusters > 0;
  const bool explains_spares = has_spares && part != AnatomyPart::Multiprocessor;
  canvas.text(
      area.cut_bottom(14, gap::kUsual),
      explains_spares
          ? "Hatched parts are switched off; which ones differs from card to card.  ~ marks an estimate."
          : "~ marks an estimate.",
      {font::kFine, canvas.theme().muted});
  if (part == AnatomyPart::Multiprocessor) return draw_multiprocessor_diagram(canvas, area, preset);
  if (part == AnatomyPart::Chip) {
    draw_chip_diagram(canvas, area, preset);
    return;
  }
  const bool beside = area.w > area.h;
  const Rect enlarged = beside ? area.cut_right(area.w * 0.35F, 22) : area.cut_bottom(area.h * 0.42F, 18);
  const std::vector<Rect> tiles = draw_chip_diagram(canvas, area, preset);
  const auto distance = [&](Rect tile) {
    const Point to = tile.centre() - (beside ? enlarged.at(0, 0.2F) : enlarged.at(0.5F, 0));
    return std::hypot(to.x, to.y);
  };
  draw_multiprocessor_diagram(canvas, enlarged, preset);
  draw_magnifier(canvas, std::ranges::min(tiles, {}, distance), enlarged, beside);
}

}  // namespace

Point anatomy_size(std::size_t presets, AnatomyPart part) {
  Point each = presets == 1 ? Point{1260, 700} : Point{680, 1060};
  if (part == AnatomyPart::Chip) each = presets == 1 ? Point{1000, 640} : Point{620, 560};
  if (part == AnatomyPart::Multiprocessor) each = {presets == 1 ? 700.F : 400.F, 560};
  return {(each.x + kSheetGap) * static_cast<float>(presets) - kSheetGap, each.y};
}

void draw_anatomies(Canvas& canvas, Rect area, std::span<const Preset> presets, AnatomyPart part,
                    std::optional<Vocabulary> pinned) {
  const Point wanted = anatomy_size(presets.size(), part);
  const float zoom = std::min(area.w / wanted.x, area.h / wanted.y);
  const auto placed = canvas.transformed({area.x, area.y}, zoom);
  const Rect room{0, 0, area.w / zoom, area.h / zoom};
  for (std::size_t i = 0; i < presets.size(); ++i) {
    const Vocabulary vocabulary = vocabulary_for(presets[i], pinned);
    const Typesetter::Rewrite words = [vocabulary](std::string_view text) {
      return rewrite(text, vocabulary);
    };
    const auto reworded = canvas.reworded(words);
    draw_anatomy(canvas, room.column(i, presets.size(), kSheetGap), in_words_of(presets[i], vocabulary),
                 part);
  }
}

}  // namespace warpwalk
