#include "app/cli/run_options.h"

#include "app/cli/terminal.h"
#include "core/scene/propose.h"

namespace warpwalk::cli {

Option preset_option() { return {"--preset", "P", "The GPU: an id from `warpwalk presets`, or a file"}; }

Option kernel_option() { return {"--kernel", "NAME", "Which kernel, where the source has several"}; }

std::vector<Option> model_options() {
  return {
      {"--mode", "MODE",
       "`values` only computes; `counts` adds the counters; `cycles`, the default, adds the timing model"},
      {"--build", "BUILD",
       "`optimised`, the default, is what a real compiler would run; `written` keeps every branch and memory "
       "access"},
      {"--check", "", "Look for races and other mistakes, in the `written` build"},
      {"--seed", "N", "Shuffle the order of blocks and warps; 0, the default, keeps them in order"}};
}

PrepareOptions prepare_options_of(const Arguments& arguments) {
  const bool american = arguments.text("--build") == "optimized";
  const bool written = !american && arguments.choice("--build", {"optimised", "written"}) == 1;
  if (arguments.has("--check") && arguments.has("--build") && !written)
    tell(diagnostic_text({{}, "--check runs the `written` build, whatever --build says"}, "warning"));
  return {written || arguments.has("--check") ? Build::Written : Build::Optimised,
          arguments.whole("--seed", 0), arguments.limits()};
}

RunOptions run_options_of(const Arguments& arguments, Mode otherwise) {
  return {static_cast<Mode>(arguments.choice("--mode", {"values", "counts", "cycles"},
                                             static_cast<std::size_t>(otherwise))),
          arguments.has("--check")};
}

Scene open_and_show(const std::string& file, const Arguments& arguments) {
  Proposal opened =
      open_scene(file, arguments.text("--preset"), arguments.text("--kernel"), arguments.limits());
  if (!opened.scene.proposed) return std::move(opened.scene);
  std::string comments =
      "# A scene proposed from the kernel's signature. To change it, save it as a .yaml file and run that.\n";
  for (const std::string& remark : opened.remarks) comments += "# " + printable(remark) + "\n";
  tell(styled(Style::Faint, comments) + printable(to_yaml(opened.scene)) + "\n");
  return std::move(opened.scene);
}

}  // namespace warpwalk::cli
