// The row of chips and the menus that choose what is compared.
#pragma once

#include "app/compare_screen/compared_runs.h"
#include "app/panels/panel_context.h"

namespace warpwalk {

enum class Compared : std::uint8_t { Gpus, GpusAndKernels };
void draw_compared_runs_bar(const PanelContext& panel, Rect area, const ComparedRuns& compared,
                            Compared scope);

void draw_build_menu(const PanelContext& panel, Rect& row);  // Takes its room from the right.
std::string build_words(Build build);                        // "optimised build"

}  // namespace warpwalk
