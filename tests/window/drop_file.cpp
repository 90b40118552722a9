// drop_file WINDOW FILE: drags a file onto an X11 window as a file manager would, by the XDND protocol.
#include <X11/Xlib.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdio>
#include <string>

namespace {

std::string uri_of(const std::string& file) {
  std::string uri = "file://";
  for (const unsigned char letter : file) {
    std::array<char, 4> escaped{};
    static_cast<void>(std::snprintf(escaped.data(), escaped.size(), "%%%02X", letter));
    uri += std::isalnum(letter) != 0 || letter == '/' ? std::string(1, static_cast<char>(letter))
                                                      : escaped.data();
  }
  return uri + "\r\n";
}

}  // namespace

int main(int count, char** words) {
  Display* display = count == 3 ? XOpenDisplay(nullptr) : nullptr;
  if (display == nullptr) return 2;
  const Window target = std::stoul(words[1]);
  const Window source = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
  const auto atom = [&](const char* name) { return XInternAtom(display, name, False); };
  const auto send = [&](const char* type, std::array<unsigned long, 4> data) {
    XEvent event{
        .xclient = {.type = ClientMessage, .window = target, .message_type = atom(type), .format = 32}};
    event.xclient.data.l[0] = static_cast<long>(source);
    std::ranges::copy(data, &event.xclient.data.l[1]);
    XSendEvent(display, target, False, NoEventMask, &event);
  };
  XSetSelectionOwner(display, atom("XdndSelection"), source, CurrentTime);
  send("XdndEnter", {5UL << 24, atom("text/uri-list")});
  send("XdndPosition", {0, 400UL << 16 | 300, CurrentTime, atom("XdndActionCopy")});
  while (true) {
    XEvent event;
    XNextEvent(display, &event);
    if (event.type == SelectionRequest) {
      const XSelectionRequestEvent& request = event.xselectionrequest;
      const std::string uri = uri_of(words[2]);
      XChangeProperty(display, request.requestor, request.property, request.target, 8, PropModeReplace,
                      reinterpret_cast<const unsigned char*>(uri.data()), static_cast<int>(uri.size()));
      XEvent answer{.xselection = {.type = SelectionNotify,
                                   .requestor = request.requestor,
                                   .selection = request.selection,
                                   .target = request.target,
                                   .property = request.property,
                                   .time = request.time}};
      XSendEvent(display, request.requestor, False, NoEventMask, &answer);
    } else if (event.type == ClientMessage && event.xclient.message_type == atom("XdndStatus")) {
      send("XdndDrop", {0, CurrentTime});
    } else if (event.type == ClientMessage && event.xclient.message_type == atom("XdndFinished")) {
      return 0;
    }
  }
}
