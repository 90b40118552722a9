// The block diagrams of the GPUs that are being compared.
#pragma once

#include "app/compare_screen/compared_runs.h"
#include "core/glossary/terms.h"
#include "render/ui/ui.h"

namespace warpwalk {

class AnatomyTab {
 public:
  void draw(Ui& ui, Rect area, const ComparedRuns& compared, std::optional<Vocabulary> pinned);

 private:
  int part_ = 0;
};

}  // namespace warpwalk
