#include "core/compiler/advice.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.h"
#include "core/compile/absent_libraries.h"
#include "core/compile/brackets.h"
#include "core/compile/clang_input.h"

namespace warpwalk::compiler {
namespace {

struct Advice {
  std::string text;
  bool explains_the_rest = false;
};

bool starts_with_any(std::string_view text, std::initializer_list<std::string_view> starts) {
  return std::ranges::any_of(starts, [&](std::string_view start) { return text.starts_with(start); });
}

Advice on_missing_header(std::string_view name, Language language) {
  if (name.starts_with("metal_"))
    return {language == Language::Metal ? "it is outside Warpwalk's subset of Metal"
                                        : "this is Metal, so the file's name should end in `.metal`"};
  if (starts_with_any(name, {"thrust/", "cub/"}))
    return {"install Debian's package `libthrust-dev`, which has Thrust and CUB"};
  if (name == "omp.h") return {"install Debian's package `libomp-19-dev`"};
  if (starts_with_any(name, {"cublas", "curand", "cuda/"}))
    return {"Warpwalk has only a part of this library, which docs/whole-programs.md lists"};
  return {"put it where this line says, or delete the line if the kernel does not need it"};
}

// Listings in books mostly leave out their includes.
Advice on_name_from_header(std::string_view name) {
  const auto include = [](std::string_view header) {
    return Advice{fmt::format("add `#include <{}>`", header), true};
  };
  if (name == "cg")
    return {"add `#include <cooperative_groups.h>` and `namespace cg = cooperative_groups;`", true};
  if (name == "wmma") return {"add `#include <mma.h>` and `using namespace nvcuda;`", true};
  if (name == "cooperative_groups") return include("cooperative_groups.h");
  if (name == "nvcuda") return include("mma.h");
  if (name == "cuda") return include("cuda/atomic");
  if (contains(name, "bfloat16")) return include("cuda_bf16.h");
  if (name == "half" || name == "half2" || (name.starts_with("__") && contains(name, "half")))
    return include("cuda_fp16.h");
  if (starts_with_any(name, {"cuComplex", "cuFloatComplex", "cuDoubleComplex", "make_cu"}))
    return include("cuComplex.h");
  if (name.starts_with("CUDART_")) return include("math_constants.h");
  if (const auto library = absent_library_of_name(name))
    return {fmt::format("Warpwalk has no {}", *library), true};
  if (name == "torch" || name == "at") return {"Warpwalk has no PyTorch", true};
  if (name == "curandState" || name == "curandState_t" || name == "curand_init")
    return include("curand_kernel.h");
  if (name == "cublasHandle_t") return include("cublas_v2.h");
  if (name == "thrust") return include("thrust/device_vector.h");
  if (name == "cub") return include("cub/cub.cuh");
  return {};
}

// A name that the book, or the samples that the code came with, defined elsewhere.
Advice on_borrowed_name(std::string_view name, std::string_view line) {
  std::string_view rest;  // What follows the name.
  for (std::size_t at = 0; (at = line.find(name, at)) != line.npos; at += name.size())
    if (at == 0 || !is_word_part(line[at - 1])) rest = trim(line.substr(at + name.size()));
  if (rest.starts_with('('))
    return {starts_with_any(trim(rest.substr(1)), {"cuda", "hip"})
                ? fmt::format("if it only checks for errors, add `#define {}(call) call`", name)
                : "if it is a helper from elsewhere, copy its definition above"};
  if (name.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789") == name.npos)
    return {fmt::format("if it is a constant, give it a value above, as in `#define {} 16`", name)};
  return {};
}

Advice on_unknown_name(std::string_view name, std::string_view line, Language language) {
  const bool is_cuda = has_host_side(language);
  if (Advice advice = on_name_from_header(name); language == Language::Cuda && !advice.text.empty())
    return advice;
  if (is_cuda && (name == "__kernel" || name == "__global"))
    return {"this is OpenCL C, so the file's name should end in `.cl`", true};
  if (!is_cuda && (name == "__global__" || name == "__device__"))
    return {"this is CUDA or HIP, so the file's name should end in `.cu` or `.hip`", true};
  if (is_cuda && (name == "texture" || name == "surface"))
    return {"Warpwalk has only texture objects, so pass the kernel a `cudaTextureObject_t`", true};
  if (language == Language::OpenCl &&
      (starts_with_any(name, {"work_group_", "atomic_fetch_", "memory_order", "get_enqueued_"}) ||
       name.ends_with("_linear_id")))
    return {"it is from OpenCL 2.0, and Warpwalk has 1.2"};
  if (language == Language::Metal && starts_with_any(name, {"simdgroup_", "texture", "bfloat", "imageblock"}))
    return {"it is outside Warpwalk's subset of Metal"};
  return name.empty() ? Advice{} : on_borrowed_name(name, line);
}

Advice on_stray_text(std::string_view cause, std::string_view line) {
  if (starts_with_any(after(cause, "<U+"),
                      {"2018", "2019", "201C", "201D", "2013", "2014", "2212", "2217", "2026", "00D7"}))
    return {"slides and PDFs have typographic quotes, dashes and signs, so retype them as plain ones", true};
  if (!starts_with_any(cause, {"expected ", "unknown type name", "a type specifier"})) return {};
  const std::string_view first = before(line, " ");
  if (cause.starts_with("expected ") && !first.empty() && is_digit(first[0]) && first.size() <= 4 &&
      first.find_first_not_of("0123456789:") == first.npos)
    return {"if the line starts with its number in a listing, delete the numbers", true};
  if (cause.starts_with("expected ") && line.starts_with('"') && contains(line, "kernel "))
    return {"the kernel is quoted as a C string, so delete the quotes and each `\\n`", true};
  if (cause.starts_with("unknown type name") && contains(line, "<<<"))
    return {"a launch belongs in a function such as `main`; Warpwalk needs none, so the line can go", true};
  if (cause == "expected expression" && contains(line, "..."))
    return {"if `...` stands for code that was left out, write it or delete the dots"};
  return {};
}

Advice advice_on(std::string_view cause, std::string_view line, Language language) {
  const std::string_view name = before(after(cause, "`"), "`");
  if (contains(cause, "belongs on a kernel's parameter"))
    return {"write `kernel` in front of this function", true};
  if (cause.ends_with("file not found")) return on_missing_header(name, language);
  if (Advice advice = on_stray_text(cause, line); !advice.text.empty()) return advice;
  if (starts_with_any(cause, {"use of undeclared identifier", "unknown type name", "no template named"}))
    return on_unknown_name(name, line, language);
  if (cause == "expected namespace name" && language == Language::Cuda)
    return on_name_from_header(last_word(before(line, ";")));
  if (cause.starts_with("reference to __host__ variable"))
    return name == "cout" || name == "cerr"
               ? Advice{"a kernel prints with `printf`", true}
               : Advice{"pass it as an argument, or mark it `__device__` or `__constant__`"};
  if (cause.starts_with("reference to __global__ function"))
    return {"a launch from a kernel must stand in the source file itself, not in a header or a macro"};
  return {};
}

}  // namespace

std::vector<Diagnostic> with_advice(std::vector<Diagnostic> errors, const Source& source,
                                    const std::string& file) {
  for (std::size_t at = 0; at < errors.size(); ++at) {
    const Place& place = errors[at].place;
    std::string& cause = errors[at].cause;
    // Metal's text may be the rewritten one, whose lines are not the user's.
    const bool has_line = source.language != Language::Metal && place.file == file;
    const Advice advice =
        advice_on(cause, has_line ? trim(line_at(source.text, place.line)) : "", source.language);
    if (advice.text.empty() || (contains(cause, "; did you mean") && advice.text.starts_with("if ")))
      continue;
    cause = fmt::format("{}: {}", before(cause, "; did you mean"), advice.text);
    if (advice.explains_the_rest) errors.resize(at + 1);
  }
  return errors;
}

}  // namespace warpwalk::compiler
