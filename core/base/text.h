// Looking into and picking apart text. Letters and digits are ASCII's, whatever the locale.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace warpwalk {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
constexpr bool is_word_part(char c) { return is_letter(c) || is_digit(c) || c == '_'; }
constexpr bool is_ascii(char byte) { return (byte & 0x80) == 0; }
// Any byte of a UTF-8 character but its first.
constexpr bool is_continuation_byte(char byte) { return (byte & 0xc0) == 0x80; }

constexpr bool contains(std::string_view text, std::string_view part) { return text.find(part) != text.npos; }
// Equal but for letter case, and '-' or ' ' in place of '_'.
bool same_word(std::string_view a, std::string_view b);

// These return views into `text`.
std::string_view trim(std::string_view text);
// What follows or precedes the first `mark`. Without one, nothing follows and everything precedes.
std::string_view after(std::string_view text, std::string_view mark);
std::string_view before(std::string_view text, std::string_view mark);
// A separator at the very end starts no further piece.
std::vector<std::string_view> split(std::string_view text, char separator);
inline std::vector<std::string_view> lines_of(std::string_view text) { return split(text, '\n'); }
// Counting from 1. Empty where there is no such line.
std::string_view line_at(std::string_view text, int number);
// The longest start that fits in `most_bytes` and ends with a whole character.
std::string_view first_bytes(std::string_view text, std::size_t most_bytes);

// The whole number at the start of `text`.
std::int64_t leading_number(std::string_view text, std::int64_t otherwise = 0);

std::string lower_case(std::string_view text);
std::string capitalised(std::string text);
void replace_all(std::string& text, std::string_view from, std::string_view to);

}  // namespace warpwalk
