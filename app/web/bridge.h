// The messages between this program and the scripts in page/, as JSON. Larger data goes by way of files.
#pragma once

#include <nlohmann/json.hpp>

namespace warpwalk::web {

using Message = nlohmann::json;

// page/engine.js has a handler for each kind. None calls back into this program before it has returned.
void tell(std::string_view kind, Message message = Message::object());
double seconds_now();

}  // namespace warpwalk::web
