// Tables of numbers as arrays, through libcsv.
#include <csv.h>
#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "core/base/array_file.h"
#include "core/base/encoding.h"
#include "core/base/error.h"
#include "core/base/number.h"
#include "core/base/phrases.h"
#include "core/base/text.h"

namespace warpwalk {
namespace {

class NumberTable {
 public:
  void add_row(std::vector<std::string> cells, const Place& place) {
    while (!cells.empty() && cells.back().empty()) cells.pop_back();
    const auto has_digit = [](const std::string& cell) {
      return parse_number(cell) ||
             (!cell.empty() && std::ranges::none_of(cell, is_letter) && std::ranges::any_of(cell, is_digit));
    };
    if (cells.empty() || (numbers_.empty() && std::ranges::none_of(cells, has_digit))) return;
    for (std::size_t at = 0; at < cells.size(); ++at) numbers_.push_back(number_in(cells[at], at + 1, place));
    if (columns_ == 0) columns_ = cells.size();
    if (cells.size() != columns_)
      throw InputError(place, fmt::format("this row has {}, but the first has {}",
                                          counted(cells.size(), "number"), columns_));
  }

  [[nodiscard]] NumberArray array(const std::string& file) const {
    if (numbers_.empty())
      throw InputError({file}, "the table holds no numbers; they go between commas, semicolons or tabs");
    // A double holds every other number exactly.
    const auto is_long = [](const Number& number) { return number.magnitude > 1ULL << 53; };
    NumberArray array{Scalar::F64, {numbers_.size() / columns_, columns_}};
    if (std::ranges::all_of(numbers_, &Number::whole) && std::ranges::any_of(numbers_, is_long))
      array.type = std::ranges::any_of(numbers_, &Number::negative) ? Scalar::I64 : Scalar::U64;
    if (columns_ == 1 || columns_ == numbers_.size()) array.shape = {numbers_.size()};
    array.bytes.resize(numbers_.size() * sizeof(double));
    for (std::size_t at = 0; at < numbers_.size(); ++at)
      std::ignore = write_number(array.type, numbers_[at],
                                 reinterpret_cast<std::byte*>(&array.bytes[at * sizeof(double)]));
    return array;
  }

 private:
  static Number number_in(const std::string& cell, std::size_t column, const Place& place) {
    if (const std::optional<Number> number = parse_number(cell)) return *number;
    if (cell.empty()) throw InputError(place, fmt::format("column {} is empty", column));
    throw InputError(place, fmt::format("column {} holds {}, which is not a number{}", column, ticked(cell),
                                        contains(cell, ",") ? "; write decimals with a point, and thousands "
                                                              "with no mark"
                                                            : ""));
  }

  std::vector<Number> numbers_;
  std::uint64_t columns_ = 0;
};

// The last line holds numbers, so no title or heading can mislead.
char separator_of(std::string_view text) {
  text = trim(text);
  const std::string_view last = text.substr(text.rfind('\n') + 1);
  return contains(last, ";") ? ';' : contains(trim(last), "\t") && !contains(last, ",\t") ? '\t' : ',';
}

}  // namespace

NumberArray parse_csv(std::string_view bytes, const std::string& file) {
  const std::string text = decode_text(bytes, file);
  csv_parser parser{};
  csv_init(&parser, 0);
  const std::unique_ptr<csv_parser, void (*)(csv_parser*)> owner(&parser, csv_free);
  csv_set_delim(&parser, separator_of(text));
  struct Row {
    std::vector<std::string> cells;
    bool is_whole = false;
  } row;
  const auto on_cell = [](void* cell, std::size_t size, void* into) {
    static_cast<Row*>(into)->cells.emplace_back(trim({static_cast<const char*>(cell), size}));
  };
  const auto on_end = [](int, void* into) { static_cast<Row*>(into)->is_whole = true; };
  NumberTable table;
  Place place{file};
  for (const std::string_view line : lines_of(text)) {
    ++place.line;
    csv_parse(&parser, line.data(), line.size(), on_cell, on_end, &row);
    csv_parse(&parser, "\n", 1, on_cell, on_end, &row);
    if (row.is_whole) table.add_row(std::exchange(row, {}).cells, place);
  }
  csv_fini(&parser, on_cell, on_end, &row);
  if (row.is_whole) throw InputError(place, "the file ends inside quotes");
  return table.array(file);
}

}  // namespace warpwalk
