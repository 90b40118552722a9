#include "app/web/bridge.h"

#include <emscripten.h>

extern "C" [[clang::import_module("page"), clang::import_name("tell")]] void tell_page(const char* json);

namespace warpwalk::web {

void tell(std::string_view kind, Message message) {
  message["kind"] = kind;
  tell_page(message.dump(-1, ' ', false, Message::error_handler_t::replace).c_str());
}

double seconds_now() { return emscripten_get_now() / 1000; }

}  // namespace warpwalk::web
