// Checks that bad input is refused, and in the right words.
#pragma once

#include <gtest/gtest.h>

#include <string>

#include "core/base/error.h"

namespace warpwalk::test {

template <class Action>
testing::AssertionResult refuses(Action action, const std::string& words) {
  try {
    action();
  } catch (const InputError& error) {
    if (std::string(error.what()).find(words) != std::string::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "wanted \"" << words << "\" in: " << error.what();
  }
  return testing::AssertionFailure() << "accepted; wanted \"" << words << '"';
}

}  // namespace warpwalk::test
