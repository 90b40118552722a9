// The parts that the web pages of lessons and of talks share.
#pragma once

#include "app/state/app_state.h"
#include "render/canvas/picture.h"

namespace warpwalk {

// Arguments are HTML unless they are called text.
std::string element(std::string_view tag, std::string_view inside, std::string_view attributes = "");
std::string ticked_html(std::string_view text);  // With `code` in backticks.
std::string picture_html(const Picture& picture, const std::string& description);
std::string html_page(const AppState& state, std::string_view language_text, const std::string& title,
                      const std::string& heading, const std::string& body);

}  // namespace warpwalk
