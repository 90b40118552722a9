#include "core/base/json.h"

#include <nlohmann/json.hpp>

namespace warpwalk {

struct Json::Value {
  nlohmann::ordered_json json;
};

Json::Json() : value_(std::make_unique<Value>()) {}
Json::Json(bool value) : Json() { value_->json = value; }
Json::Json(double value) : Json() { value_->json = value; }
Json::Json(std::int64_t value) : Json() { value_->json = value; }
Json::Json(std::uint64_t value) : Json() { value_->json = value; }
Json::Json(std::string_view text) : Json() { value_->json = std::string(text); }
Json::Json(const Json& other) : Json() { value_->json = other.value_->json; }
Json::~Json() = default;

Json& Json::operator=(const Json& other) {
  value_->json = other.value_->json;
  return *this;
}

Json Json::list() {
  Json made;
  made.value_->json = nlohmann::ordered_json::array();
  return made;
}

Json Json::object() {
  Json made;
  made.value_->json = nlohmann::ordered_json::object();
  return made;
}

Json& Json::add(const Json& item) {
  value_->json.push_back(item.value_->json);
  return *this;
}

Json& Json::set(std::string_view key, const Json& value) {
  value_->json[std::string(key)] = value.value_->json;
  return *this;
}

std::string Json::text() const {
  return value_->json.dump(2, ' ', false, nlohmann::ordered_json::error_handler_t::replace) + "\n";
}

}  // namespace warpwalk
