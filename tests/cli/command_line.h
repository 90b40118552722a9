// The program as a script sees it: stdout, stderr and the exit status.
#pragma once

#include <gtest/gtest.h>

#include <filesystem>

#include "core/base/os.h"
#include "core/base/os_process.h"
#include "core/base/yaml.h"

namespace warpwalk {

class CommandLine : public testing::Test {
 protected:
  void TearDown() override { std::filesystem::remove_all(folder_); }

  static os::ProcessResult call(std::vector<std::string> words) {
    words.insert(words.begin(), WARPWALK_PROGRAM);
    return os::run_process(words, "", 120);
  }
  // JSON is YAML too.
  static yaml::Node json_of(std::vector<std::string> words) {
    words.emplace_back("--json");
    const os::ProcessResult result = call(words);
    EXPECT_EQ(result.status, 0) << result.errors;
    return yaml::parse(result.output, "stdout");
  }
  std::string write(const std::string& name, const std::string& text) {
    os::write_atomically(folder_ + name, text);
    return folder_ + name;
  }
  static testing::AssertionResult holds(const std::string& text, const std::string& part) {
    return text.find(part) != text.npos ? testing::AssertionSuccess()
                                        : testing::AssertionFailure() << "no \"" << part << "\" in:\n"
                                                                      << text;
  }

  const std::string folder_ = testing::TempDir() + "warpwalk é " +
                              testing::UnitTest::GetInstance()->current_test_info()->name() + "/";
};

}  // namespace warpwalk
