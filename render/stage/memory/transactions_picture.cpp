#include "render/stage/memory/transactions_picture.h"

#include <fmt/core.h>

#include <set>

#include "core/base/phrases.h"
#include "core/narration/words.h"
#include "core/session/access_cost.h"
#include "render/stage/memory/layout_pictures.h"
#include "render/stage/memory/trips_picture.h"
#include "render/stage/parts/looks.h"

namespace warpwalk {
namespace {

// The member of a struct that holds this byte of an array of them; nothing for padding.
std::optional<std::size_t> member_at(const DataType& type, std::int64_t offset) {
  const auto size = static_cast<std::int64_t>(type.bytes);
  const std::uint64_t inside = (offset % size + size) % size;
  for (std::size_t i = 0; i < type.members.size(); ++i)
    if (inside - type.members[i].offset < type.members[i].type->bytes) return i;
  return std::nullopt;
}

// Where a transaction's words lie in its box. A narrow one stands on end, with its words from top to bottom.
struct WordCells {
  Rect area;
  unsigned bytes, count;  // Of a word, and of words.

  [[nodiscard]] bool upright() const { return area.w / static_cast<float>(count) < 3.5F && area.w < area.h; }
  [[nodiscard]] Rect cell(unsigned word) const {
    const float gap = (upright() ? area.h : area.w) / static_cast<float>(count) > 7 ? 2 : 0.8F;
    return upright() ? area.row(word, count, gap) : area.column(word, count, gap);
  }
  [[nodiscard]] Rect cells(unsigned first, unsigned words) const {
    const Rect start = cell(first), end = cell(first + words - 1);
    return {start.x, start.y, end.right() - start.x, end.bottom() - start.y};
  }
  // What is left of the cell of a word that no lane wants.
  [[nodiscard]] Rect stub(unsigned word) const {
    const Rect whole = cell(word);
    return upright() ? whole.with_width(whole.w * 0.45F) : whole.with_height(whole.h * 0.4F);
  }
};

float transaction_gap(std::size_t count) {
  if (count > 64) return 0.5F;
  if (count > 32) return 2;
  return count > 16 ? 3 : 5;
}

class TransactionsPicture {
 public:
  explicit TransactionsPicture(const AccessContext& context)
      : context_(context),
        canvas_(context.stage.canvas),
        theme_(context.stage.theme),
        space_(context.access.space),
        footprint_(context.access.footprint),
        array_(context.first_location()),
        array_start_(footprint_.address[footprint_.active.lowest()] - array_.offset),
        transactions_(transactions_with_trips(context.record)) {
    const DataType* element = array_.element.get();
    if (space_ == Space::Global && element != nullptr && element->kind == DataType::Kind::Struct &&
        element->bytes > 0)
      struct_ = element;
  }

  void draw(Rect area) {
    constexpr float kLevelHeight = 64;
    const float for_levels = kLevelHeight * static_cast<float>(levels_reached(transactions_).size());
    const Rect trips =
        area.cut_bottom(has_layout_picture() ? std::min(std::max(70.F, for_levels), area.h * 0.36F)
                                             : std::min(std::max(120.F, for_levels), area.h * 0.56F));
    const Rect labels = area.cut_bottom(tall::kRow);
    const Rect row = area.cut_bottom(has_layout_picture() ? 30 : std::min(56.F, area.h * 0.4F));
    place_transactions({context_.lanes.x, row.y, context_.lanes.w, row.h});
    if (space_ == Space::Local) draw_interleaving(context_, area.inset(0, 10));
    if (space_ == Space::Texture) draw_texels(context_, area.inset(0, 10));
    draw_trips(context_, trips, transactions_);
    for (std::size_t i = 0; i < transactions_.size(); ++i) draw_transaction(i);
    draw_labels(labels);
    draw_key({area.x, row.y - 4, kLevelLabelWidth - 6, labels.bottom() - row.y + 4});
  }

 private:
  // It takes the place of the wires from the lanes.
  [[nodiscard]] bool has_layout_picture() const { return space_ == Space::Local || space_ == Space::Texture; }
  [[nodiscard]] std::int64_t offset_of(Address address) const {
    return static_cast<std::int64_t>(address - array_start_);
  }
  [[nodiscard]] Color unused(Color color) const { return mix(theme_.well, color, 0.42F); }

  // Each is as wide as its bytes.
  void place_transactions(Rect row) {
    std::uint32_t bytes = 0;
    for (const PlacedTransaction& one : transactions_) bytes += one.transaction.bytes;
    const auto count = static_cast<float>(transactions_.size());
    const float gap = transaction_gap(transactions_.size());
    const float widest = space_ == Space::Constant ? 150 : 440;
    if (count <= 2) row = row.with_width(std::min(row.w, count * widest));
    const float per_byte = (row.w - gap * (count - 1)) / static_cast<float>(std::max(1U, bytes));
    for (PlacedTransaction& one : transactions_)
      one.box = row.cut_left(per_byte * static_cast<float>(one.transaction.bytes), gap);
  }

  [[nodiscard]] std::string label_of(std::size_t index) const {
    const Transaction& transaction = transactions_[index].transaction;
    if (space_ == Space::Constant) return context_.location_of(transaction.lanes.lowest()).text();
    if (space_ == Space::Global) return fmt::format("{:+}", offset_of(transaction.address));
    return fmt::format("#{}", index + 1);
  }

  // As many as have room.
  void draw_labels(Rect area) const {
    const TextStyle style{font::kFine, theme_.muted, Face::Mono};
    if (space_ == Space::Global && struct_ == nullptr)
      canvas_.text({area.x, area.y + 1, kLevelLabelWidth - 6, area.h}, "byte offset",
                   {font::kFine, theme_.muted});
    float free_from = area.x + kLevelLabelWidth - 12;
    for (std::size_t i = 0; i < transactions_.size(); ++i) {
      const std::string label = label_of(i);
      const Rect place = Rect::around({transactions_[i].box.centre().x, area.centre().y + 1},
                                      canvas_.measure(label, style), 14);
      if (place.x < free_from || place.right() > area.right()) continue;
      canvas_.text(place, label, style);
      free_from = place.right() + 9;
    }
  }

  void draw_transaction(std::size_t index) const {
    const Transaction& transaction = transactions_[index].transaction;
    const Rect box = transactions_[index].box;
    const bool wide = box.w > 30;
    const unsigned word_bytes = std::min({footprint_.bytes, 4U, transaction.bytes});
    const WordCells words{box.inset(wide ? 4 : 2, gap::kTight), word_bytes, transaction.bytes / word_bytes};
    canvas_.card(box, theme_.well, context_.color.faded(0.85F), wide ? 6 : 3);
    context_.stage.explain(
        "transaction", index, box,
        {fmt::format("{} for {}.", counted(transaction.bytes, "byte"), lanes_text(transaction.lanes)),
         "memory transaction"});
    if (!has_layout_picture()) draw_wires(transaction, words, box.y);
    draw_words(transaction, words);
    if (!words.upright() && struct_ == nullptr) draw_values(transaction, words);
  }

  void draw_wires(const Transaction& transaction, const WordCells& words, float y) const {
    for (const unsigned lane : transaction.lanes) {
      const Address first = (footprint_.address[lane] - transaction.address) / words.bytes;
      if (first >= words.count) continue;
      const unsigned count = std::min<unsigned>(footprint_.bytes / words.bytes, words.count - first);
      context_.draw_wire(lane, {words.cells(first, count).centre().x, y}, context_.color);
    }
  }

  [[nodiscard]] std::vector<bool> wanted_words(const Transaction& transaction, const WordCells& words) const {
    std::vector<bool> wanted(words.count);
    const auto mark = [&](const Footprint& footprint, LaneMask lanes) {
      for (const unsigned lane : lanes)
        for (unsigned byte = 0; byte < footprint.bytes; byte += words.bytes)
          if (const Address offset = footprint.address[lane] + byte - transaction.address;
              offset < transaction.bytes)
            wanted[offset / words.bytes] = true;
    };
    mark(footprint_, transaction.lanes);
    for (const Access& corner : context_.record.accesses)
      if (corner.space == Space::Texture) mark(corner.footprint, corner.footprint.active);
    return wanted;
  }

  // In an array of structs, each word has its member's colour.
  void draw_words(const Transaction& transaction, const WordCells& words) const {
    const std::vector<bool> wanted = wanted_words(transaction, words);
    for (unsigned i = 0; i < words.count; ++i) {
      const std::int64_t offset = offset_of(transaction.address + Address{i} * words.bytes);
      const auto member = struct_ != nullptr ? member_at(*struct_, offset) : std::nullopt;
      if (!wanted[i]) {
        canvas_.box(words.stub(i), unused(member ? theme_.nth(*member) : theme_.bad), 2);
        continue;
      }
      canvas_.box(words.cell(i), member ? theme_.nth(*member) : context_.color, 2);
      if (member && !words.upright())
        canvas_.text_if_fits(words.cell(i), {struct_->members[*member].name},
                             {font::kFine, theme_.on_accent, Face::MonoBold, Align::Centre});
    }
  }

  // What a load brings, where its words are wide enough to say.
  void draw_values(const Transaction& transaction, const WordCells& words) const {
    const Frame& frame = context_.stage.frame;
    const ptx::Instruction& instruction = frame.instruction(context_.record.pc);
    if (context_.access.kind != AccessKind::Load || space_ == Space::Texture || instruction.result_count != 1)
      return;
    std::set<Address> shown;
    for (const unsigned lane : transaction.lanes) {
      const Address offset = footprint_.address[lane] - transaction.address;
      const bool inside = offset < transaction.bytes && offset + footprint_.bytes <= transaction.bytes;
      if (!inside || !shown.insert(offset).second) continue;
      const Rect cell = words.cells(offset / words.bytes, footprint_.bytes / words.bytes);
      if (cell.w < 30) return;
      const auto letters = static_cast<unsigned>(std::min(cell.w / 9, 12.F));
      const std::string text =
          value_text(frame, instruction.operands[0].type, context_.record.values[0][lane], letters);
      canvas_.text_if_fits(cell, {text},
                           {cell.w > 100 ? 17.F : 13, theme_.on_accent, Face::MonoBold, Align::Centre});
    }
  }

  // The struct's members in their colours, or else the array's name and what a stub means.
  void draw_key(Rect area) const {
    constexpr std::size_t kMostRows = 5;
    const auto clip = canvas_.cropped(area);
    if (struct_ != nullptr) {
      const std::size_t count = std::min(struct_->members.size(), 2 * kMostRows);
      const Grid grid{area, count > kMostRows ? 2U : 1U, std::min(count, kMostRows)};
      for (std::size_t i = 0; i < count; ++i)
        canvas_.text(grid.cell(i), "." + struct_->members[i].name,
                     {font::kFine, theme_.nth(i), Face::MonoBold});
      return;
    }
    area.cut_top(4);
    draw_array_name(canvas_, area.cut_top(17), array_.name, 14, context_.color);
    const AccessCost cost = cost_of(context_.stage.frame.preset(), context_.record);
    if (cost.bytes_wanted >= cost.bytes_moved) return;
    Rect line = area.cut_top(18);
    canvas_.box(line.cut_left(8, 5).with_height(7), unused(theme_.bad), 2);
    canvas_.text(line, "unused", {font::kSmall, theme_.muted});
  }

  const AccessContext& context_;
  Canvas& canvas_;
  const Theme& theme_;
  Space space_;
  const Footprint& footprint_;
  Location array_;
  Address array_start_;
  const DataType* struct_ = nullptr;  // The array's elements, if they are structs.
  std::vector<PlacedTransaction> transactions_;
};

}  // namespace

void draw_transactions(const AccessContext& context, Rect area) { TransactionsPicture(context).draw(area); }

}  // namespace warpwalk
