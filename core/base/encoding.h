// Text in the encodings and line ends that people save it with.
#pragma once

#include <string>
#include <string_view>

namespace warpwalk {

// Valid UTF-8 with "\n" line ends and no byte-order mark, from UTF-8, UTF-16, UTF-32 or Windows-1252 (which
// covers Latin-1). Binary data is refused; `file` names it in the message.
std::string decode_text(std::string_view bytes, const std::string& file);

}  // namespace warpwalk
