// A moment in the fragment of a web address: "#link1.LENGTH.TEXT". docs/web.md has the format.
#pragma once

#include "core/moment/moment.h"

namespace warpwalk {

// What follows "#" in an address that starts with "http://", "https://" or "#". Nothing for other text.
std::optional<std::string> fragment_of(std::string_view address);
bool is_link(std::string_view fragment);  // Or else it may name a lesson or an example.

// Both throw InputError. A link may come from anyone, so its moment reaches no file but those that it holds.
std::string link_to(const PackedMoment& moment);  // The fragment.
Moment read_link(std::string_view fragment, Limits limits = {});

}  // namespace warpwalk
