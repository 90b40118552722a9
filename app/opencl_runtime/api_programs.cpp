// OpenCL's functions for programs, which are compiled while the host runs.
#include <fmt/core.h>

#include <filesystem>

#include "app/opencl_runtime/objects.h"
#include "core/base/encoding.h"
#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/base/text_file.h"

using namespace warpwalk;
using namespace warpwalk::opencl;

namespace {

namespace fs = std::filesystem;

// A binary is the source, after this line and a line of the options that it was built with.
constexpr std::string_view kBinaryMark = "// Warpwalk OpenCL program, format 1\n";

// A program hands over text, but findings and recordings want the file that it was read from.
std::string file_with(std::string_view text, const Place& caller) {
  const fs::path beside = fs::path(caller.file).parent_path();
  for (const fs::path& folder : {fs::path("."), beside, fs::path(".."), beside / ".."}) {
    std::error_code unreadable;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, unreadable)) try {
        if (language_of(entry.path().string()) == Language::OpenCl && entry.is_regular_file(unreadable) &&
            trim(read_text_file(entry.path())) == trim(text))
          return entry.path().lexically_normal();
      } catch (const InputError&) {  // Then the program has not read it either.
      }
  }
  return fmt::format("<OpenCL program of line {}>", caller.line);
}

std::shared_ptr<Program> new_program(Gpu& gpu, cl_context context, std::string text) {
  auto program = make_in<Program>(get<Context>(context));
  text.resize(std::min(text.size(), text.find('\0')));  // Lengths often count the final zero.
  text = decode_text(text, "");
  program->source = {file_with(text, gpu.sites.place_of(gpu.sites.here())), text, Language::OpenCl};
  aim_at(*gpu.preset, program->source);
  return program;
}

std::vector<std::string> words_in(std::string_view options) {
  std::vector<std::string> words(1);
  bool is_quoted = false;
  for (const char letter : options) {
    if (letter == '"')
      is_quoted = !is_quoted;
    else if (is_quoted || !trim({&letter, 1}).empty())
      words.back() += letter;
    else
      words.emplace_back();
  }
  std::erase(words, "");
  return words;
}

// The `-cl-` options change nothing. Khronos's C++ bindings pass `-cl-std=CL2.0` whatever the kernel needs.
void apply_options(std::string_view options, Source& source) {
  const std::vector<std::string> words = words_in(options);
  source.defines.clear();
  source.include_folders.clear();
  for (std::size_t at = 0; at < words.size(); ++at) {
    const std::string& word = words[at];
    if (word.starts_with("-D") || word.starts_with("-I")) {
      need(word.size() > 2 || at + 1 < words.size(), "its options end with `-D` or `-I`",
           CL_INVALID_BUILD_OPTIONS);
      (word[1] == 'D' ? source.defines : source.include_folders)
          .push_back(word.size() > 2 ? word.substr(2) : words[++at]);
    } else if (!word.starts_with("-cl-") && word != "-w" && word != "-Werror" && word != "-g") {
      throw Failure{CL_INVALID_BUILD_OPTIONS, ticked(word) + " is no option of OpenCL 1.2"};
    }
  }
  source.include_folders.emplace_back(".");
}

void write_log(Program& program, const std::vector<Diagnostic>& diagnostics, const char* severity) {
  for (const Diagnostic& each : diagnostics)
    program.log += fmt::format("{}:{}:{}: {}: {}\n", each.place.file, each.place.line, each.place.column,
                               severity, each.cause);
}

void build(Gpu& gpu, Program& program) try {
  program.builds.clear();
  program.log.clear();
  program.status = CL_BUILD_ERROR;
  write_log(program, program.compiled_with(gpu, {}).warnings, "warning");
  program.status = CL_BUILD_SUCCESS;
} catch (const InputError& error) {
  write_log(program, error.diagnostics(), "error");
  throw Failure{CL_BUILD_PROGRAM_FAILURE, to_string(error.diagnostics().front()),
                "`clGetProgramBuildInfo` with `CL_PROGRAM_BUILD_LOG` gives every error."};
}

std::string binary_of(const Program& program) {
  if (program.status != CL_BUILD_SUCCESS) return "";
  std::string options = program.options;
  std::ranges::replace(options, '\n', ' ');
  return fmt::format("{}{}\n{}", kBinaryMark, options, program.source.text);
}

}  // namespace

const Compiled& Program::compiled_with(Gpu& gpu, const std::vector<std::string>& launch_defines) {
  if (!builds.contains(launch_defines)) {
    Source wanted = source;
    wanted.defines.insert(wanted.defines.end(), launch_defines.begin(), launch_defines.end());
    builds[launch_defines] = gpu.add_module(wanted);
  }
  return *builds[launch_defines];
}

const std::vector<KernelSignature>& Program::kernels() const {
  need(status == CL_BUILD_SUCCESS, "its program has not been built, or did not compile",
       CL_INVALID_PROGRAM_EXECUTABLE);
  return builds.at({})->kernels;
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char** parts,
                                     const size_t* lengths, cl_int* status) {
  return create(status, [&](Gpu& gpu) {
    need(count > 0 && parts != nullptr, "it is given no text");
    std::string text;
    for (cl_uint at = 0; at < count; ++at) {
      need(parts[at] != nullptr, "one of its strings is null");
      text += lengths != nullptr && lengths[at] != 0 ? std::string_view(parts[at], lengths[at]) : parts[at];
    }
    return hand_over(new_program(gpu, context, std::move(text)));
  });
}
cl_program clCreateProgramWithBinary(cl_context context, cl_uint count, const cl_device_id* devices,
                                     const size_t* lengths, const unsigned char** binaries,
                                     cl_int* binary_status, cl_int* status) {
  return create(status, [&](Gpu& gpu) {
    need(
        count == 1 && devices != nullptr && lengths != nullptr && binaries != nullptr && *binaries != nullptr,
        "it takes one device, and one binary with its length");
    need_device(*devices);
    const std::string_view binary(reinterpret_cast<const char*>(*binaries), *lengths);
    const bool is_ours = binary.starts_with(kBinaryMark);
    if (binary_status != nullptr) *binary_status = is_ours ? CL_SUCCESS : CL_INVALID_BINARY;
    need(is_ours, "the binary is not one that Warpwalk gave; build the program from its source",
         CL_INVALID_BINARY);
    const std::string_view rest = after(binary, "\n");
    const auto program = new_program(gpu, context, std::string(after(rest, "\n")));
    program->options = before(rest, "\n");
    program->is_from_binary = true;
    return hand_over(program);
  });
}

cl_int clBuildProgram(cl_program handle, cl_uint count, const cl_device_id* devices, const char* options,
                      void(CL_CALLBACK* notify)(cl_program, void*), void* data) {
  return serve([&](Gpu& gpu) {
    const auto program = get<Program>(handle);
    need((count == 0) == (devices == nullptr),
         "its list of devices must be null exactly when that list's length is 0");
    std::ranges::for_each(std::span(devices, count), need_device);
    if (!program->is_from_binary) program->options = options != nullptr ? options : "";
    apply_options(program->options, program->source);
    if (notify != nullptr) call_back([=] { notify(handle, data); });
    build(gpu, *program);
  });
}
cl_int clUnloadCompiler() { return CL_SUCCESS; }
cl_int clUnloadPlatformCompiler(cl_platform_id) { return CL_SUCCESS; }
cl_int clRetainProgram(cl_program program) { return retain<Program>(program); }
cl_int clReleaseProgram(cl_program program) { return release<Program>(program); }

cl_int clGetProgramInfo(cl_program handle, cl_program_info name, size_t room, void* into, size_t* size) {
  return answer({name, room, into, size}, [&](Gpu&) -> std::vector<Fact> {
    const auto program = get<Program>(handle);
    if (name == CL_PROGRAM_NUM_KERNELS) return {{name, program->kernels().size()}};
    if (name == CL_PROGRAM_KERNEL_NAMES) {
      std::string names;
      for (const KernelSignature& kernel : program->kernels())
        names += (names.empty() ? "" : ";") + kernel.name;
      return {{name, names}};
    }
    const std::string binary = binary_of(*program);
    // The program lists where it wants each device's binary, and that list stays as it is.
    void* place = name == CL_PROGRAM_BINARIES && into != nullptr && room >= sizeof place
                      ? *static_cast<void**>(into)
                      : nullptr;
    if (place != nullptr) binary.copy(static_cast<char*>(place), binary.size());
    return {{CL_PROGRAM_REFERENCE_COUNT, program->references},
            {CL_PROGRAM_CONTEXT, program->context->handle},
            {CL_PROGRAM_NUM_DEVICES, cl_uint{1}},
            {CL_PROGRAM_DEVICES, the_device()},
            {CL_PROGRAM_SOURCE, program->source.text},
            {CL_PROGRAM_BINARY_SIZES, binary.size()},
            {CL_PROGRAM_BINARIES, place}};
  });
}
cl_int clGetProgramBuildInfo(cl_program handle, cl_device_id device, cl_program_build_info name, size_t room,
                             void* into, size_t* size) {
  return answer({name, room, into, size}, [&](Gpu&) -> std::vector<Fact> {
    const auto program = get<Program>(handle);
    need_device(device);
    const bool is_built = program->status == CL_BUILD_SUCCESS;
    return {{CL_PROGRAM_BUILD_STATUS, program->status},
            {CL_PROGRAM_BUILD_OPTIONS, program->options},
            {CL_PROGRAM_BUILD_LOG, program->log},
            {CL_PROGRAM_BINARY_TYPE, cl_program_binary_type(is_built ? CL_PROGRAM_BINARY_TYPE_EXECUTABLE
                                                                     : CL_PROGRAM_BINARY_TYPE_NONE)}};
  });
}
