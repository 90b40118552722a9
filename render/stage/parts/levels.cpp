#include "render/stage/parts/levels.h"

#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/narration/words.h"

namespace warpwalk {
namespace {

bool has_level(std::uint16_t levels, Level level) {
  return (levels >> static_cast<unsigned>(level) & 1) != 0;
}

std::pair<Counter, Counter> hit_and_miss_counters(Level cache) {
  using enum Counter;
  switch (cache) {
    case Level::Constant:
      return {ConstantCacheHits, ConstantCacheMisses};
    case Level::Texture:
      return {TextureCacheHits, TextureCacheMisses};
    case Level::Middle:
      return {MiddleCacheHits, MiddleCacheMisses};
    case Level::L2:
      return {L2Hits, L2Misses};
    case Level::L3:
      return {L3Hits, L3Misses};
    default:
      return {L1Hits, L1Misses};
  }
}

}  // namespace

const CacheSpec& spec_of(const Preset& preset, Level cache) {
  switch (cache) {
    case Level::Constant:
      return preset.memory.constant;
    case Level::Texture:
      return preset.memory.texture;
    case Level::Middle:
      return preset.memory.middle;
    case Level::L2:
      return preset.memory.l2;
    case Level::L3:
      return preset.memory.l3;
    default:
      return preset.memory.l1;
  }
}

std::string cache_name(const Preset& preset, Level level) {
  const std::string name = capitalised(level_name(preset, level));
  const bool is_abbreviation = name.size() <= 3;
  return is_abbreviation ? name + " cache" : name;
}

std::string hits_text(const Frame& frame, Level cache) {
  const auto [hit, miss] = hit_and_miss_counters(cache);
  const std::uint64_t hits = frame.counters[hit], all = hits + frame.counters[miss];
  return all == 0 ? "" : percent(static_cast<double>(hits) / static_cast<double>(all)) + " hits";
}

bool reaches(const RequestTrip& request, Level level) {
  return request.level == level || has_level(request.missed, level);
}

bool reaches(const Trip& trip, Level level) {
  return trip.served_by == level || has_level(trip.missed, level);
}

}  // namespace warpwalk
