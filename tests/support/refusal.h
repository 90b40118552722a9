// Checks that bad input is refused, and in the right words.
#pragma once

#include <gtest/gtest.h>

#include <string>

#include "core/base/error.h"

namespace warpwalk::test {

// The message of the InputError that `action` throws; empty if it throws none.
template <class Action>
std::string refusal_of(Action action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

template <class Action>
testing::AssertionResult refuses(Action action, const std::string& words) {
  const std::string message = refusal_of(action);
  if (message.empty()) return testing::AssertionFailure() << "accepted; wanted \"" << words << '"';
  if (message.find(words) != std::string::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "wanted \"" << words << "\" in: " << message;
}

}  // namespace warpwalk::test
