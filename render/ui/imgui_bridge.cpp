#include "render/ui/imgui_bridge.h"

#include <utility>

namespace warpwalk {
namespace {

constexpr std::pair<Key, ImGuiKey> kImGuiKeys[] = {
    {Key::Left, ImGuiKey_LeftArrow}, {Key::Right, ImGuiKey_RightArrow},
    {Key::Up, ImGuiKey_UpArrow},     {Key::Down, ImGuiKey_DownArrow},
    {Key::Home, ImGuiKey_Home},      {Key::End, ImGuiKey_End},
    {Key::Delete, ImGuiKey_Delete},  {Key::Backspace, ImGuiKey_Backspace},
    {Key::Enter, ImGuiKey_Enter},    {Key::Escape, ImGuiKey_Escape},
    {Key::Space, ImGuiKey_Space},    {Key{'a'}, ImGuiKey_A},
    {Key{'c'}, ImGuiKey_C},          {Key{'x'}, ImGuiKey_X},
    {Key{'y'}, ImGuiKey_Y},          {Key{'z'}, ImGuiKey_Z}};

ImVec4 imgui_color(Color color) { return ImColor(color.r, color.g, color.b, color.a); }

void use_plain_style(ImGuiStyle& style) {
  style.WindowPadding = style.FramePadding = style.ItemSpacing = style.CellPadding = {0, 0};
  style.WindowBorderSize = style.ChildBorderSize = style.PopupBorderSize = 0;
  style.ScrollbarRounding = 0;
  style.WindowMinSize = {1, 1};
  style.AntiAliasedLines = style.AntiAliasedFill = false;
  for (ImVec4& color : style.Colors) color = {};
}

void use_theme(ImGuiStyle& style, const Canvas& canvas) {
  constexpr float kBarMargins = 6;  // The pixels that ImGui leaves beside the thumb of a scroll bar.
  constexpr float kWheelLine = 11;  // A notch of the wheel scrolls by five of these.
  const Theme& theme = canvas.theme();
  style.Colors[ImGuiCol_Text] = imgui_color(theme.accent);  // Only the caret has ink.
  style.Colors[ImGuiCol_TextSelectedBg] = imgui_color(theme.accent.faded(0.32F));
  style.Colors[ImGuiCol_ScrollbarGrab] = imgui_color(theme.line);
  style.Colors[ImGuiCol_ScrollbarGrabHovered] = style.Colors[ImGuiCol_ScrollbarGrabActive] =
      imgui_color(theme.muted);
  style.ScrollbarSize = std::round(gap::kTight / canvas.pixel()) + kBarMargins;
  style.GrabMinSize = gap::kBroad / canvas.pixel();
  set_usual_font_size(kWheelLine / canvas.pixel());
}

void send_keys(const std::vector<KeyPress>& keys, bool shift) {
  bool control = false;
  for (const KeyPress& press : keys) {
    ImGui::GetIO().AddInputCharactersUTF8(press.text.c_str());  // A paste too.
    control |= press.control && press.text.empty();
    shift |= press.shift;
  }
  set_modifiers(control, shift);
  for (const auto& [key, code] : kImGuiKeys)
    set_key(code, std::ranges::any_of(keys, [wanted = key](const KeyPress& press) {
              return press.key == wanted && press.text.empty();
            }));
}

}  // namespace

ImGuiBridge::ImGuiBridge(Fonts& fonts) : hooks{&fonts}, context(ImGui::CreateContext()) {
  ImGui::SetCurrentContext(context);
  ImGuiIO& io = ImGui::GetIO();
  io.UserData = &hooks;
  io.IniFilename = nullptr;
  io.ConfigInputTextCursorBlink = false;  // A window at rest draws nothing.
  use_plain_style(ImGui::GetStyle());
  catch_copied_text();
  install_inkless_font();
}

ImGuiBridge::~ImGuiBridge() { ImGui::DestroyContext(context); }

void ImGuiBridge::begin_picture(const Canvas& canvas, const Input& input, const std::vector<KeyPress>& keys) {
  constexpr double kShortestPicture = 1e-4, kLongestPicture = 1;
  ImGui::SetCurrentContext(context);
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = {canvas.picture().width, canvas.picture().height};
  io.DeltaTime = static_cast<float>(
      std::clamp(input.seconds - std::exchange(seconds, input.seconds), kShortestPicture, kLongestPicture));
  io.MousePos = {input.pointer.x, input.pointer.y};
  io.MouseDown[0] = input.down || input.pressed;
  io.MouseWheel = input.wheel.y;
  io.MouseWheelH = input.wheel.x;
  send_keys(keys, input.shift);
  use_theme(ImGui::GetStyle(), canvas);
  ImGui::NewFrame();
  place_next_window(canvas, canvas.bounds());
  ImGui::Begin("window", nullptr, kFixedWindow | ImGuiWindowFlags_NoBringToFrontOnFocus);
}

void ImGuiBridge::end_picture() {
  ImGui::End();
  ImGui::EndFrame();
}

bool is_imgui_key(const KeyPress& press) {
  return !press.text.empty() ||
         std::ranges::count(kImGuiKeys, press.key, &std::pair<Key, ImGuiKey>::first) > 0;
}

void take_boxes(Canvas& canvas, float radius) {
  constexpr int kBoxIndices = 6;
  for (ImGuiWindow* window : GImGui->Windows) {
    ImDrawList& list = *window->DrawList;
    if (!window->Active || list.IdxBuffer.empty()) continue;
    for (int first = 0; first + kBoxIndices <= list.IdxBuffer.Size; first += kBoxIndices) {
      const ImDrawVert& vertex = list.VtxBuffer[list.IdxBuffer[first]];
      ImRect box(vertex.pos, vertex.pos);
      for (int at = first; at < first + kBoxIndices; ++at) box.Add(list.VtxBuffer[list.IdxBuffer[at]].pos);
      const auto channel = [&](int shift) { return static_cast<std::uint8_t>(vertex.col >> shift); };
      canvas.box(canvas.from_pixels(Rect{box.Min.x, box.Min.y, box.GetWidth(), box.GetHeight()}),
                 {channel(IM_COL32_R_SHIFT), channel(IM_COL32_G_SHIFT), channel(IM_COL32_B_SHIFT),
                  channel(IM_COL32_A_SHIFT)},
                 radius);
    }
    list.IdxBuffer.resize(0);
    for (ImDrawCmd& command : list.CmdBuffer) command.IdxOffset = command.ElemCount = 0;
  }
}

ImVec2 place_next(const Canvas& canvas, Rect area) {
  const Rect pixels = canvas.to_pixels(area);
  ImGui::SetCursorScreenPos({pixels.x, pixels.y});
  return {std::max(pixels.w, 1.F), std::max(pixels.h, 1.F)};  // To ImGui, less means "all the room".
}

void place_next_window(const Canvas& canvas, Rect area) {
  const Rect pixels = canvas.to_pixels(area);
  ImGui::SetNextWindowPos({pixels.x, pixels.y});
  ImGui::SetNextWindowSize({std::ceil(pixels.w) + 1, std::ceil(pixels.h) + 1});
}

void push_frame_of(const Canvas& canvas, Rect area, float margin) {
  ImGui::PushStyleVar(
      ImGuiStyleVar_FramePadding,
      {margin / canvas.pixel(), std::max(0.F, area.h / canvas.pixel() - ImGui::GetFontSize()) / 2});
}

ImGuiItem::ImGuiItem(const RegionId& id, std::initializer_list<std::pair<ImGuiCol, Color>> colors)
    : colors_(static_cast<int>(colors.size())) {
  ImGui::PushOverrideID(ImHashData(&id.index, sizeof id.index,
                                   ImHashData(id.name.data(), id.name.size(), ImGui::GetID("item"))));
  for (const auto& [use, color] : colors) ImGui::PushStyleColor(use, imgui_color(color));
}

ImGuiItem::~ImGuiItem() {
  ImGui::PopStyleColor(colors_);
  ImGui::PopID();
}

}  // namespace warpwalk
