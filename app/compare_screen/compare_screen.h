// The Compare screen: its tabs, and the runs that they share.
#pragma once

#include <functional>
#include <memory>

#include "app/panels/panel_context.h"

namespace warpwalk {

class CompareScreen {
 public:
  // `wake` is called from other threads when there is something new to draw. With none, nothing runs beside
  // the caller.
  explicit CompareScreen(const std::function<void()>& wake);
  ~CompareScreen();

  // On a slide it shows only the chosen tab, without the controls that choose.
  enum class Setting : std::uint8_t { Window, Slide };
  void draw(const PanelContext& panel, Rect area, Setting setting = Setting::Window);

 private:
  struct Tabs;
  std::function<void()> wake_;
  std::unique_ptr<Tabs> tabs_;  // They start threads, so they are made when first shown.
};

}  // namespace warpwalk
