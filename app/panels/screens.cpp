// The list of screens, in the order of their buttons.
#include "app/panels/screen.h"

namespace warpwalk {

const std::vector<ScreenEntry>& screens() {
  static const std::vector<ScreenEntry> all{};
  return all;
}

}  // namespace warpwalk
