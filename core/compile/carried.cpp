#include "core/compile/carried.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "core/base/text_file.h"
#include "core/compile/request.h"
#include "core/compile/shipped.h"
#include "core/compile/source_files.h"

namespace warpwalk {
namespace {

std::string card_of(const Source& source) { return fmt::format("{}/{}", source.cuda_arch, source.gfx); }

struct CarriedOffers {
  using Key = std::tuple<std::string, std::string, std::vector<std::string>>;
  static Key key_of(const Source& source) { return {source.file, source.text, source.defines}; }

  std::mutex mutex;
  std::map<Key, std::vector<CarriedPtx>> by_source;
};

CarriedOffers& carried_offers() {
  static CarriedOffers offers;
  return offers;
}

}  // namespace

CarriedPtx carry(const Source& source, Build build, const Limits& limits) {
  CompileAnswer answer{compile(source, build, limits)};
  const auto asks = [](const std::string& header) { return names_the_card(contents_of(header)); };
  const bool asks_for_card =
      names_the_card(source.text) || std::ranges::any_of(answer.compiled.included_files, asks);
  answer.compiled.included_files.clear();  // They lie elsewhere on another computer.
  const std::string name = file_name_of(source.file);
  answer.compiled = moved_source(std::move(answer.compiled), source.file, name);
  return {build, source.warp_width, asks_for_card ? card_of(source) : "", name, encode(answer)};
}

void offer_carried(const Source& source, CarriedPtx carried) {
  const std::lock_guard lock(carried_offers().mutex);
  std::vector<CarriedPtx>& offers = carried_offers().by_source[CarriedOffers::key_of(source)];
  if (std::ranges::count(offers, carried) == 0) offers.push_back(std::move(carried));
}

std::optional<Compiled> carried_ptx(const Source& source, Build build) {
  const std::lock_guard lock(carried_offers().mutex);
  for (const CarriedPtx& offer : carried_offers().by_source[CarriedOffers::key_of(source)])
    if (offer.build == build && offer.warp_width == source.warp_width &&
        (offer.card.empty() || offer.card == card_of(source)))
      return moved_source(decode_answer(offer.answer).compiled, offer.file, source.file);
  return std::nullopt;
}

}  // namespace warpwalk
