// The MainWindow on a web page's canvas.
#pragma once

#include "app/main_window/input_queue.h"
#include "app/main_window/main_window.h"
#include "app/web/bridge.h"
#include "render/gl/painter.h"

namespace warpwalk::web {

Limits page_limits();  // WebAssembly has less memory to give.

class PageWindow {
 public:
  explicit PageWindow(const Message& start);  // With the WebGL context current.

  void receive(const Message& message);
  void wake();

 private:
  AppState::Options state_options(bool is_embedded);
  void open_first(const std::string& fragment);
  void open_files(std::vector<std::string> files);
  void draw();
  void finish_export();
  void draw_notes();
  void tell_outcome();

  std::string address_;
  bool is_woken_ = false;
  MainWindow main_;
  AppState& state_ = main_.state;
  Painter painter_{main_.fonts(), nullptr};
  InputQueue input_;
  Viewport viewport_;
  std::optional<std::pair<Dialog, std::string>> export_;  // Until it has been made.
  double talk_began_ = 0;
  Message shown_;  // What the page was last told.
};

}  // namespace warpwalk::web
