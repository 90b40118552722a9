// An access to device memory: its transactions with their wasted bytes, and each one's trip through the
// caches.
#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/session/access_cost.h"
#include "render/stage/memory/access_parts.h"

namespace warpwalk {
namespace {

struct Parcel {
  Transaction transaction;
  Rect box;
  const Trip* trip = nullptr;
};

// The member of a struct that holds this byte of an array of them; -1 for padding.
int member_at(const DataType& type, std::int64_t offset) {
  const auto size = static_cast<std::int64_t>(type.bytes);
  const std::uint64_t inside = (offset % size + size) % size;
  for (int i = 0; i < std::ssize(type.members); ++i)
    if (inside - type.members[i].offset < type.members[i].type->bytes) return i;
  return -1;
}

class TransactionsPicture {
 public:
  explicit TransactionsPicture(const AccessScene& scene)
      : scene_(scene),
        canvas_(scene.stage.canvas),
        theme_(scene.stage.theme),
        footprint_(scene.access.footprint),
        location_(scene.location_of(footprint_.active.lowest())),
        array_start_(footprint_.address[footprint_.active.lowest()] - location_.offset) {
    const DataType* element = location_.element.get();
    if (scene.access.space == Space::Global && element != nullptr &&
        element->kind == DataType::Kind::Struct && element->bytes > 0)
      fields_ = element;
  }

  void draw(Rect area) {
    const Space space = scene_.access.space;
    place_parcels({scene_.lanes.x, area.y, scene_.lanes.w, area.h});
    const bool has_middle = space == Space::Local || space == Space::Texture;
    const float wanted = std::max(has_middle ? 70.F : 120.F, 64 * static_cast<float>(levels_.size()));
    const Rect path = area.cut_bottom(std::min(wanted, area.h * (has_middle ? 0.36F : 0.56F)));
    const Rect labels = area.cut_bottom(20);
    const Rect row = area.cut_bottom(has_middle ? 30 : std::min(56.F, area.h * 0.4F));
    for (Parcel& parcel : parcels_) parcel.box = {parcel.box.x, row.y, parcel.box.w, row.h};
    if (space == Space::Local) draw_interleaving(scene_, area.inset(0, 10));
    if (space == Space::Texture) draw_texels(scene_, area.inset(0, 10));
    draw_levels(path);
    float free_from = 0;
    for (std::size_t i = 0; i < parcels_.size(); ++i) {
      draw_parcel(parcels_[i], i, !has_middle);
      const std::string label = label_of(parcels_[i], i);
      const Rect place = Rect::around({parcels_[i].box.centre().x, labels.centre().y + 1},
                                      canvas_.measure(label, {11.5F, {}, Face::Mono}), 14);
      if (place.x < free_from || place.right() > area.right()) continue;
      canvas_.text(place, label, {11.5F, theme_.muted, Face::Mono});
      free_from = place.right() + 9;
    }
    draw_key({area.x, row.y - 4, kLevelLabelWidth - 6, labels.bottom() - row.y + 4});
  }

 private:
  void place_parcels(Rect row) {
    std::uint32_t bytes = 0;
    for (const Transaction& transaction : transactions_of(scene_.record)) {
      bytes += transaction.bytes;
      Parcel& parcel = parcels_.emplace_back(Parcel{transaction});
      for (const Trip& trip : scene_.record.trips) {
        const bool overlaps = trip.address < transaction.address + transaction.bytes &&
                              transaction.address < trip.address + trip.bytes;
        if (overlaps && (trip.lanes & transaction.lanes).any() &&
            (parcel.trip == nullptr ||
             std::pair(trip.served_by, trip.done) > std::pair(parcel.trip->served_by, parcel.trip->done)))
          parcel.trip = &trip;
      }
    }
    std::ranges::stable_sort(parcels_, {}, [](const Parcel& parcel) { return parcel.transaction.address; });
    const auto count = static_cast<float>(parcels_.size());
    const float gap = count > 64 ? 0.5F : count > 32 ? 2 : count > 16 ? 3 : 5;
    if (count <= 2)
      row = row.with_width(std::min(row.w, count * (scene_.access.space == Space::Constant ? 150 : 440)));
    const float per_byte = (row.w - gap * (count - 1)) / static_cast<float>(std::max(1U, bytes));
    unsigned visited = 0;
    for (Parcel& parcel : parcels_) {
      parcel.box = row.cut_left(per_byte * static_cast<float>(parcel.transaction.bytes), gap);
      if (parcel.trip != nullptr)
        visited |= parcel.trip->missed | 1U << static_cast<unsigned>(parcel.trip->served_by);
    }
    for (unsigned level = 0; level < kLevels; ++level)
      if ((visited >> level & 1) != 0) levels_.push_back(static_cast<Level>(level));
  }

  [[nodiscard]] std::string label_of(const Parcel& parcel, std::size_t index) const {
    const unsigned lane = parcel.transaction.lanes.lowest();
    if (scene_.access.space == Space::Constant) return scene_.location_of(lane).text();
    if (scene_.access.space != Space::Global) return fmt::format("#{}", index + 1);
    return fmt::format("{:+}", static_cast<std::int64_t>(parcel.transaction.address - array_start_));
  }

  // A narrow transaction stands on end, with its bytes from top to bottom.
  void draw_parcel(const Parcel& parcel, std::size_t index, bool wired) {
    const Transaction& transaction = parcel.transaction;
    const unsigned word = std::min({footprint_.bytes, 4U, transaction.bytes});
    const unsigned words = transaction.bytes / word;
    const Rect inside = parcel.box.inset(parcel.box.w > 30 ? 4 : 2, 4);
    const bool upright = inside.w / static_cast<float>(words) < 3.5F && inside.w < inside.h;
    const auto span_of = [&](unsigned first, unsigned count) {
      const float gap = (upright ? inside.h : inside.w) / static_cast<float>(words) > 7 ? 2 : 0.8F;
      const Rect a = upright ? inside.row(first, words, gap) : inside.column(first, words, gap);
      const Rect b =
          upright ? inside.row(first + count - 1, words, gap) : inside.column(first + count - 1, words, gap);
      return Rect{a.x, a.y, b.right() - a.x, b.bottom() - a.y};
    };
    canvas_.card(parcel.box, theme_.well, scene_.color.faded(0.85F), parcel.box.w > 30 ? 6 : 3);
    scene_.stage.explain(
        "transaction", index, parcel.box,
        {fmt::format("{} for {}.", counted(transaction.bytes, "byte"), lanes_text(transaction.lanes)),
         "memory transaction"});
    std::vector<bool> used(words);
    for (const unsigned lane : transaction.lanes) {
      const Address first = (footprint_.address[lane] - transaction.address) / word;
      if (first >= words) continue;
      const unsigned count = std::min<unsigned>(footprint_.bytes / word, words - first);
      std::fill_n(used.begin() + static_cast<std::ptrdiff_t>(first), count, true);
      if (wired) scene_.draw_wire(lane, {span_of(first, count).centre().x, parcel.box.y}, scene_.color);
    }
    for (const Access& corner : scene_.record.accesses)
      for (const unsigned lane : corner.space == Space::Texture ? corner.footprint.active : LaneMask{})
        for (Address at = corner.footprint.address[lane];
             at < corner.footprint.address[lane] + corner.footprint.bytes; at += word)
          if (at - transaction.address < transaction.bytes) used[(at - transaction.address) / word] = true;
    for (unsigned i = 0; i < words; ++i) {
      const Rect cell = span_of(i, 1);
      const int member =
          fields_ == nullptr
              ? -1
              : member_at(*fields_,
                          static_cast<std::int64_t>(transaction.address + Address{i} * word - array_start_));
      const Color color = member >= 0 ? theme_.nth(member) : used[i] ? scene_.color : theme_.bad;
      const Rect stub = upright ? cell.with_width(cell.w * 0.45F) : cell.with_height(cell.h * 0.4F);
      canvas_.box(used[i] ? cell : stub, used[i] ? color : mix(theme_.well, color, 0.42F), 2);
      if (member >= 0 && used[i] && !upright)
        canvas_.text_if_fits(cell, {fields_->members[member].name},
                             {11, theme_.on_accent, Face::MonoBold, Align::Centre});
    }
    if (!upright && fields_ == nullptr) draw_values(transaction, word, span_of);
  }

  // What a load brings, where its words are wide enough to say.
  template <class SpanOf>
  void draw_values(const Transaction& transaction, unsigned word, const SpanOf& span_of) {
    const Frame& frame = scene_.stage.frame;
    const ptx::Instruction& instruction = frame.instruction(scene_.record.pc);
    if (scene_.access.kind != AccessKind::Load || scene_.access.space == Space::Texture ||
        instruction.result_count != 1)
      return;
    std::set<Address> shown;
    for (const unsigned lane : transaction.lanes) {
      const Address offset = footprint_.address[lane] - transaction.address;
      if (offset + footprint_.bytes > transaction.bytes || !shown.insert(offset).second) continue;
      const Rect cell = span_of(offset / word, footprint_.bytes / word);
      if (cell.w < 30) return;
      const std::string text = value_text(frame, instruction.operands[0].type, scene_.record.values[0][lane],
                                          static_cast<unsigned>(std::min(cell.w / 9, 12.F)));
      canvas_.text_if_fits(cell, {text},
                           {cell.w > 100 ? 17.F : 13, theme_.on_accent, Face::MonoBold, Align::Centre});
    }
  }

  void draw_key(Rect area) {
    const auto clip = canvas_.cropped(area);
    if (fields_ != nullptr) {
      const std::size_t count = std::min<std::size_t>(fields_->members.size(), 10);
      const Grid grid{area, count > 5 ? 2U : 1U, std::min<std::size_t>(count, 5), 0};
      for (std::size_t i = 0; i < count; ++i)
        canvas_.text(grid.cell(i), "." + fields_->members[i].name, {11.5F, theme_.nth(i), Face::MonoBold});
      return;
    }
    area.cut_top(4);
    canvas_.text(area.cut_top(17), location_.name, {14, scene_.color, Face::MonoBold});
    if (const AccessCost cost = cost_of(scene_.stage.frame.preset(), scene_.record);
        cost.bytes_wanted >= cost.bytes_moved)
      return;
    Rect line = area.cut_top(18);
    canvas_.box(line.cut_left(8, 5).with_height(7), mix(theme_.well, theme_.bad, 0.42F), 2);
    canvas_.text(line, "unused", {12, theme_.muted});
  }

  void draw_levels(Rect area) {
    if (levels_.empty()) return;
    const float pitch = area.h / static_cast<float>(levels_.size());
    const float height = std::min(34.F, pitch * 0.6F);
    const auto bar_of = [&](Level level) {
      const auto index = static_cast<float>(std::ranges::find(levels_, level) - levels_.begin());
      return Rect{area.x, area.y + pitch * (index + 1) - height, area.w, height};
    };
    for (const Parcel& parcel : parcels_)
      if (parcel.trip != nullptr)
        canvas_.box(Rect{parcel.box.x, area.y + 2, parcel.box.w, bar_of(parcel.trip->served_by).y - area.y}
                        .with_width(3),
                    theme_.line, 1.5F);
    for (const Level level : levels_) {
      const Rect bar = bar_of(level);
      const std::string name = capitalised(level_name(scene_.stage.frame.preset(), level));
      canvas_.card(bar, theme_.raised, theme_.line, 6);
      canvas_.text_if_fits({bar.x + 10, bar.y, kLevelLabelWidth - 12, bar.h},
                           {name, name.ends_with(" L2") ? "L2" : name.substr(0, name.find_first_of(" -"))},
                           {13, scene_.color, Face::Bold});
      scene_.stage.explain("level", static_cast<unsigned>(level), bar,
                           {"", level == Level::Dram ? "device memory"
                                : name.size() <= 3   ? name + " cache"
                                                     : name});
    }
    const bool stores = scene_.access.kind == AccessKind::Store;
    for (const Parcel& parcel : parcels_) {
      if (parcel.trip == nullptr) continue;
      for (const Level level : levels_) {
        const bool served = level == parcel.trip->served_by;
        if (!served && (parcel.trip->missed >> static_cast<unsigned>(level) & 1) == 0) continue;
        const Rect chip = Rect{parcel.box.x, bar_of(level).y, parcel.box.w, height}
                              .inset(0, height * 0.17F)
                              .with_width(std::min(parcel.box.w, 76.F));
        const Color color = !served ? theme_.warning : level == Level::Dram ? scene_.color : theme_.good;
        const std::string_view word = !served                ? "miss"
                                      : stores               ? "write"
                                      : level == Level::Dram ? "read"
                                                             : "hit";
        canvas_.box(chip, theme_.tint(color, 0.24F), 4);
        if (!canvas_.text_if_fits(chip.inset(2, 0), {word}, {12, color, Face::Regular, Align::Centre}))
          canvas_.icon(served ? Icon::Check : Icon::Cross, chip.centre(), std::min(8.F, chip.w * 0.7F),
                       color);
      }
      const float t = scene_.stage.progress(scene_.record.when, parcel.trip->done);
      if (t <= 0 || t >= 1 || scene_.stage.frame.ended()) continue;
      const float y = mix(area.y + 8, bar_of(parcel.trip->served_by).y, stores ? t : 1 - std::abs(2 * t - 1));
      draw_traveller(scene_.stage, {parcel.box.centre().x, y}, stores || t > 0.5F, scene_.color,
                     std::min(4.5F, parcel.box.w * 0.3F));
    }
  }

  const AccessScene& scene_;
  Canvas& canvas_;
  const Theme& theme_;
  const Footprint& footprint_;
  Location location_;
  Address array_start_;
  const DataType* fields_ = nullptr;
  std::vector<Parcel> parcels_;
  std::vector<Level> levels_;
};

}  // namespace

void draw_transactions(const AccessScene& scene, Rect area) { TransactionsPicture(scene).draw(area); }

}  // namespace warpwalk
