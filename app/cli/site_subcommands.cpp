// warpwalk site and warpwalk serve: the web page as static files, and from a server that compiles for it.
#include <fmt/core.h>

#include "app/cli/subcommand.h"
#include "app/cli/terminal.h"
#include "app/site/server.h"
#include "app/site/site.h"
#include "app/site/site_folder.h"
#include "core/base/os.h"
#include "core/base/phrases.h"
#include "core/compile/compiler_process.h"

namespace warpwalk::cli {
namespace {

Option own_files_option() {
  return {.name = "FILE",
          .help = "Your own lessons, scenes, sources, presets, talks and moments",
          .repeats = true};
}

FileSet site_for(const Arguments& arguments, bool server_compiles) {
  site::require_page(os::data_folder());
  const site::OwnFiles own = site::gather_own_files(arguments.all("FILE"), arguments.limits());
  for (const Diagnostic& warning : own.warnings) tell_warning(warning);
  if (!own.taken.empty()) tell("Visitors can read these files of yours:\n");
  for (const std::string& file : own.taken) tell("  " + printable(file) + "\n");
  return site::make_site(os::data_folder(), own, server_compiles);
}

int run_site(const Arguments& arguments) {
  const std::string folder = arguments.text("--out");
  if (folder.empty()) throw InputError({}, "--out needs the name of a folder");
  const FileSet files = site_for(arguments, false);
  site::write_site(files, folder);
  std::uint64_t bytes = 0;
  bool has_compiler = false;
  for (const auto& [name, contents] : files) {
    bytes += contents.size();
    has_compiler = has_compiler || name.starts_with("compiler/");
  }
  print(fmt::format("Wrote {} ({}) to {}. Copy that folder to any web host.\n", counted(files.size(), "file"),
                    format_bytes(bytes), printable(folder)));
  if (!has_compiler)
    tell(
        "The site has no compiler, so visitors can play its kernels but not edit them. `./run web --compiler "
        "--build-only` builds one.\n");
  return kSuccess;
}

int run_serve(const Arguments& arguments) {
  site::ServerOptions options;
  options.host = arguments.text("--host", options.host);
  if (options.host.empty()) throw InputError({}, "--host needs an address or a name");
  options.port = static_cast<int>(arguments.whole("--port", options.port, 0, 65535));
  site::ServiceLimits& limits = options.limits;
  limits.jobs = static_cast<unsigned>(arguments.whole("--jobs", limits.jobs, 1, 1024));
  limits.waiting = static_cast<unsigned>(arguments.whole("--queue", limits.waiting, 0, 1024));
  limits.request_bytes = arguments.whole("--edit-bytes", limits.request_bytes, 1);
  limits.seconds = arguments.whole("--edit-seconds", limits.seconds, 1, 3600);
  limits.memory_bytes = arguments.whole("--edit-memory", limits.memory_bytes, 1);
  const bool compiles = std::filesystem::exists(compiler_program());
  site::Server server(site_for(arguments, compiles), options);
  if (!compiles) tell_warning({{}, "`warpwalk-compiler` is not installed, so this server compiles nothing"});
  if (!server.is_on_loopback())
    tell("Anyone who can reach this computer can open the page and have kernels compiled.\n");
  print(fmt::format("Warpwalk is at {}\n", server.address()));
  static_cast<void>(std::fflush(stdout));
  tell("Ctrl+C stops the server.\n");
  server.run();
  return kSuccess;
}

}  // namespace

Subcommand site_subcommand() {
  return {"site",
          "Write Warpwalk as a web page, in static files for any web host",
          {own_files_option(),
           required({"--out", "DIR", "The folder to write; other files in it are left alone"})},
          {"warpwalk site --out public", "warpwalk site tiling.talk transpose.cu --out public"},
          run_site};
}

Subcommand serve_subcommand() {
  return {"serve",
          "Serve Warpwalk as a web page, and compile its visitors' edits",
          {own_files_option(),
           {"--port", "N", "The port (8420); 0 takes any that is free"},
           {"--host", "H", "The address or name to listen on (127.0.0.1); 0.0.0.0 lets other computers in"},
           {"--jobs", "N", "How many edits to compile at once; by default one for each core"},
           {"--queue", "N", "How many more may wait before the next is refused (64)"},
           {"--edit-bytes", "N", "The size of an edit's source and headers (4MiB)"},
           {"--edit-seconds", "N", "The time for compiling an edit (20)"},
           {"--edit-memory", "N", "The memory for compiling an edit (2GiB)"}},
          {"warpwalk serve", "warpwalk serve tiling.talk --host 0.0.0.0 --port 8000"},
          run_serve};
}

}  // namespace warpwalk::cli
