// Errors as the window words them.
#pragma once

#include <string>

#include "core/base/error.h"

namespace warpwalk {

// "`kernels/add.cu:3`: expected `;`", without the parts that are unknown.
std::string error_text(const Diagnostic& error);
std::string brief_error_text(Diagnostic error);  // The same without the file's folders.

}  // namespace warpwalk
