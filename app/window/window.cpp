#include "app/window/window.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <fmt/core.h>

#include <atomic>
#include <utility>

#include "app/export/export.h"
#include "app/export/export_job.h"
#include "app/window/window_input.h"
#include "app/workbench/window_title.h"
#include "core/base/os.h"
#include "core/lesson/course.h"
#include "render/gl/offscreen.h"

namespace warpwalk {
namespace {

struct Glfw {
  ~Glfw() { glfwTerminate(); }
  const bool has_display = glfwInit() == GLFW_TRUE;
};

using WindowHandle = std::unique_ptr<GLFWwindow, decltype(&glfwDestroyWindow)>;

WindowHandle create_window(const WindowRequest& request) {
  int width = request.width, height = request.height;
  if (width == 0) {
    int room_x = 1600, room_y = 900;
    float density = 1;
    if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
      glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room_x, &room_y);
      glfwGetMonitorContentScale(monitor, &density, nullptr);
    }
    width = std::min({static_cast<int>(1600 * density), room_x, room_y * 16 / 9});
    height = width * 9 / 16;
  }
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  for (const int hint : {GLFW_VISIBLE, GLFW_AUTO_ICONIFY, GLFW_DEPTH_BITS, GLFW_STENCIL_BITS})
    glfwWindowHint(hint, 0);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "warpwalk");
  WindowHandle window(glfwCreateWindow(width, height, "", nullptr, nullptr), glfwDestroyWindow);
  if (!window)
    throw InputError(
        {}, "the display gives no OpenGL 3.3 window; install `libgl1-mesa-dri`, or use `warpwalk render`");
  glfwSetWindowSizeLimits(window.get(), 640, 360, GLFW_DONT_CARE, GLFW_DONT_CARE);
  glfwMakeContextCurrent(window.get());
  glfwSwapInterval(1);
  return window;
}

// Or else the primary one, or null.
GLFWmonitor* monitor_at(int x, int y) {
  int count = 0;
  GLFWmonitor** monitors = glfwGetMonitors(&count);
  for (GLFWmonitor* monitor : std::span(monitors, count)) {
    int left = 0, top = 0, width = 0, height = 0;
    glfwGetMonitorWorkarea(monitor, &left, &top, &width, &height);
    if (x >= left && x < left + width && y >= top && y < top + height) return monitor;
  }
  return glfwGetPrimaryMonitor();
}

class Window {
 public:
  Window(const WindowRequest& request, Workbench& workbench, std::atomic<bool>& woken)
      : workbench_(workbench),
        desk_(workbench.desk),
        woken_(woken),
        window_(create_window(request)),
        input_(window_.get()),
        painter_(workbench.fonts(), glfwGetProcAddress) {}

  void run() {
    constexpr double kPollSeconds = 0.4, kShortestFrame = 1.0 / 125;
    glfwShowWindow(window_.get());
    double polled = 0, drawn = 0;
    while (!desk_.quitting) {
      const double due = input_.changed() || woken_ ? 0 : workbench_.memory.redraw_at.value_or(HUGE_VAL);
      const double wait =
          std::min(std::max(due, drawn + kShortestFrame), polled + kPollSeconds) - glfwGetTime();
      wait > 0 ? glfwWaitEventsTimeout(wait) : glfwPollEvents();
      const double now = glfwGetTime();
      if (now >= polled + kPollSeconds) {
        polled = now;
        if (desk_.poll()) woken_ = true;
        if (collect_export()) woken_ = true;
      }
      if (glfwWindowShouldClose(window_.get()) == GLFW_TRUE) {
        glfwSetWindowShouldClose(window_.get(), GLFW_FALSE);
        desk_.quit();
        woken_ = true;
      }
      if (now < std::max(due, drawn + kShortestFrame)) continue;
      drawn = now;
      draw();
    }
    desk_.close();
  }

 private:
  [[nodiscard]] Viewport viewport() const {
    int width = 0, height = 0;
    float density = 1;
    glfwGetFramebufferSize(window_.get(), &width, &height);
    glfwGetWindowContentScale(window_.get(), &density, nullptr);
    return {static_cast<float>(std::max(width, 16)), static_cast<float>(std::max(height, 16)), density};
  }

  void draw() {
    woken_ = false;
    if (const auto files = std::exchange(input_.dropped_files, {}); !files.empty()) desk_.open(files.front());
    const Picture picture = workbench_.draw(input_.take(workbench_.memory.typing), viewport());
    if (!desk_.frame().loaded && !desk_.frame().errors.empty() && desk_.document.setup() == nullptr)
      throw InputError(desk_.frame().errors);
    painter_.paint(picture);
    glfwSwapBuffers(window_.get());
    if (const std::string title = window_title(desk_); title != title_)
      glfwSetWindowTitle(window_.get(), (title_ = title).c_str());
    if (const auto copied = std::exchange(workbench_.memory.copied, {}))
      glfwSetClipboardString(window_.get(), copied->c_str());
    if (desk_.presenting != (glfwGetWindowMonitor(window_.get()) != nullptr))
      set_full_screen(desk_.presenting);
    if (const std::string file = std::exchange(desk_.file_to_export, {}); !file.empty()) {
      desk_.attempt([&] { start_export(file); });
      woken_ = true;
    }
  }

  void set_full_screen(bool full) {
    auto& [x, y, width, height] = windowed_;
    if (!full) return glfwSetWindowMonitor(window_.get(), nullptr, x, y, width, height, GLFW_DONT_CARE);
    glfwGetWindowPos(window_.get(), &x, &y);
    glfwGetWindowSize(window_.get(), &width, &height);
    GLFWmonitor* monitor =
        monitor_at(x + width / 2, y + height / 2);  // The projector, if it was dragged there.
    if (const GLFWvidmode* mode = monitor == nullptr ? nullptr : glfwGetVideoMode(monitor))
      glfwSetWindowMonitor(window_.get(), monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
  }

  void start_export(const std::string& file) {
    if (!is_stretch(file)) {
      const Viewport size{1920, 1080};
      save_picture(desk_.screen.empty() ? workbench_.draw_slide(size, desk_.player.shown_time())
                                        : workbench_.draw({.seconds = glfwGetTime()}, viewport()),
                   file, workbench_.fonts(), &painter_);
      return desk_.say(fmt::format("Wrote `{}`.", file));
    }
    if (export_) throw InputError({}, "another export is still being made");
    export_.emplace(desk_, file);
    collect_export();
  }

  bool collect_export() {
    if (!export_) return false;

    if (!export_->report_to(desk_)) export_.reset();
    return true;
  }

  Workbench& workbench_;
  Desk& desk_;
  std::atomic<bool>& woken_;
  std::optional<ExportJob> export_;  // Before the window, so that the window closes while this is awaited.
  WindowHandle window_;
  WindowInput input_;
  Painter painter_;
  std::string title_;
  std::array<int, 4> windowed_{};  // The place and size to go back to from the full screen.
};

}  // namespace

std::optional<std::string> window_driver() {
  const Glfw glfw;
  if (!glfw.has_display) return std::nullopt;
  const WindowHandle window = create_window({});
  Fonts fonts;
  return Painter(fonts, glfwGetProcAddress).driver();
}

bool run_window(const WindowRequest& request) {
  constexpr double kLongestHidden = 3;
  const Glfw glfw;
  if (!glfw.has_display) return false;
  std::atomic<bool> woken = true;
  Workbench workbench({[&woken] {
                         woken = true;
                         glfwPostEmptyEvent();
                       },
                       os::config_folder() / "settings.yaml", os::state_folder() / "unsaved",
                       os::state_folder() / "progress.yaml"});
  Desk& desk = workbench.desk;
  desk.settings.dark = request.dark.value_or(desk.settings.dark);
  desk.presenting = request.presenting;
  desk.open(request.open);
  if (request.step && desk.tutor.active()) desk.tutor.go_to(*request.step);
  if (request.home) {
    desk.tutor.set_preset(request.open.preset);
    desk.screen = kCourseScreen;
    if (desk.tutor.progress_file.progress.lessons.empty())
      desk.open_lesson(tour_file(), 0, request.open.limits);
  }
  Window window(request, workbench, woken);
  // A file that cannot be opened should give its message without a window flashing up.
  for (desk.tick(0); (!desk.player.state().settled || desk.tutor.busy()) && glfwGetTime() < kLongestHidden;
       desk.tick(0))
    glfwWaitEventsTimeout(0.02);
  if (desk.document.setup() == nullptr && !desk.frame().errors.empty()) throw InputError(desk.frame().errors);
  if (request.plays && !desk.document.is_draft()) desk.player.play();
  window.run();
  if (!desk.frame().loaded && !desk.frame().errors.empty()) throw InputError(desk.frame().errors);
  return true;
}

}  // namespace warpwalk
