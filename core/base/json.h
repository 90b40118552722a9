// A JSON value to print, which keeps nlohmann/json in one translation unit.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace warpwalk {

class Json {
 public:
  Json();  // null
  Json(bool value);
  Json(double value);
  Json(std::int64_t value);
  Json(std::uint64_t value);
  Json(int value) : Json(std::int64_t{value}) {}
  Json(unsigned value) : Json(std::uint64_t{value}) {}
  Json(std::string_view text);
  Json(const std::string& text) : Json(std::string_view(text)) {}
  Json(const char* text) : Json(std::string_view(text)) {}
  static Json list();
  static Json object();

  Json(const Json& other);
  Json& operator=(const Json& other);
  ~Json();

  Json& add(const Json& item);
  Json& set(std::string_view key, const Json& value);  // Keys keep their order.
  // Indented, with a final newline. Bytes that are not UTF-8 are replaced.
  [[nodiscard]] std::string text() const;

 private:
  struct Value;
  std::unique_ptr<Value> value_;
};

}  // namespace warpwalk
