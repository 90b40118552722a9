// The row of chips and the menus that edit a lineup.
#pragma once

#include "app/explore/lineup.h"
#include "render/ui/ui.h"

namespace warpwalk {

class LineupBar {
 public:
  enum class Scope : std::uint8_t { Gpus, GpusAndKernels };

  void draw(Ui& ui, Rect area, Lineup& lineup, Scope scope);

 private:
  void draw_kernel_menu(Ui& ui, Rect area, Lineup& lineup);

  std::string problem_;  // It takes the chips' place, until it is clicked.
};

}  // namespace warpwalk
