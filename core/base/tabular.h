// Rows of CSV and of Markdown tables, in which a cell's text stays text.
#pragma once

#include <string>
#include <vector>

namespace warpwalk {

// A cell that a spreadsheet would run as a formula gets a leading apostrophe.
std::string csv_row(const std::vector<std::string>& cells);
// `Backticked` parts stay code.
std::string markdown_row(const std::vector<std::string>& cells);

}  // namespace warpwalk
