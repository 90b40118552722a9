// A folder of a test's own, which is also the current one.
#pragma once

#include <gmock/gmock.h>

#include "core/base/os.h"
#include "core/base/os_native.h"

namespace warpwalk::site {

class InScratch : public testing::Test {
 protected:
  InScratch() { std::filesystem::current_path(scratch_.file("")); }
  ~InScratch() override { std::filesystem::current_path(before_); }

  std::string write(const std::string& name, const std::string& text) {
    os::write_atomically(scratch_.file(name), text);
    return scratch_.file(name);
  }

  const std::filesystem::path before_ = std::filesystem::current_path();
  const os::TemporaryFolder scratch_;
};

}  // namespace warpwalk::site
