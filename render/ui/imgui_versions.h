// All that differs between the releases of Dear ImGui, from 1.86 to 1.92.
#pragma once

#include <imgui.h>
// These need ImGui's own header first.
#include <imgui_internal.h>
#include <imgui_stdlib.h>
#if __has_include(<imgui_impl_opengl3.h>)
#include <imgui_impl_opengl3.h>
#else
#include <backends/imgui_impl_opengl3.h>
#endif

#include <cstdint>
#include <optional>
#include <string>

#include "render/canvas/fonts.h"
#include "render/canvas/utf8.h"

namespace warpwalk {

// What ImGui's callbacks reach through ImGuiIO::UserData.
struct ImGuiHooks {
  Fonts* fonts = nullptr;
  std::optional<std::string> copied;
};

inline ImGuiHooks& imgui_hooks() { return *static_cast<ImGuiHooks*>(ImGui::GetIO().UserData); }

inline void catch_copied_text() {
  const auto keep = [](auto*, const char* text) { imgui_hooks().copied = text; };
#if IMGUI_VERSION_NUM >= 19110
  ImGui::GetPlatformIO().Platform_SetClipboardTextFn = keep;
#else
  ImGui::GetIO().SetClipboardTextFn = keep;
#endif
}

// ImGui's font has the widths of ours and no ink, so ImGui places a caret just where the Canvas sets a
// letter. Its lines are as far apart as its letters are tall, so it is this many times as tall as ours.
inline constexpr float kFieldLine = 1.3F;
inline float field_advance(char32_t letter) {
  return imgui_hooks().fonts->advance(letter == '`' ? Face::Mono : Face::Regular, letter) / kFieldLine;
}

#if IMGUI_VERSION_NUM >= 19200
inline void install_inkless_font() {
  static ImFontLoader loader;
  loader.FontBakedLoadGlyph = [](ImFontAtlas*, ImFontConfig*, ImFontBaked* baked, void*, ImWchar letter,
                                 ImFontGlyph* glyph, float* advance) {
    if (glyph != nullptr) glyph->Codepoint = letter;
    (glyph != nullptr ? glyph->AdvanceX : *advance) = field_advance(letter) * baked->Size;
    return true;
  };
  ImFontConfig config;
  config.FontLoader = &loader;
  ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
  ImGui::GetIO().Fonts->AddFont(&config);
}
inline void learn_letters(std::string_view) {}
inline void set_usual_font_size(float pixels) { ImGui::GetStyle().FontSizeBase = pixels; }
inline void push_font_size(float pixels) { ImGui::PushFont(nullptr, pixels); }
inline void pop_font_size() { ImGui::PopFont(); }
#else
inline void learn_letters(std::string_view text) {
  ImFont& font = *ImGui::GetIO().Fonts->Fonts[0];
  while (!text.empty()) {
    const char32_t letter = take_letter(text);
    if (letter > IM_UNICODE_CODEPOINT_MAX || font.FindGlyphNoFallback(letter) != nullptr) continue;
    font.AddGlyph(nullptr, letter, 0, 0, 0, 0, 0, 0, 0, 0, field_advance(letter));
    font.BuildLookupTable();
  }
}
inline void install_inkless_font() {
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  atlas.Fonts.push_back(IM_NEW(ImFont));
  atlas.Fonts[0]->ContainerAtlas = &atlas;
  atlas.Fonts[0]->FontSize = 1;
  atlas.TexReady = true;
  learn_letters(" ?");  // Without a space, building the table reads a glyph that has moved.
}
inline void set_usual_font_size(float pixels) { ImGui::GetIO().Fonts->Fonts[0]->Scale = pixels; }
inline void push_font_size(float pixels) { ImGui::SetWindowFontScale(pixels / ImGui::GetFont()->Scale); }
inline void pop_font_size() { ImGui::SetWindowFontScale(1); }
#endif

#if IMGUI_VERSION_NUM >= 18900
inline void set_key(ImGuiKey key, bool down) {
  ImGui::GetIO().ConfigInputTrickleEventQueue = false;
  ImGui::GetIO().AddKeyEvent(key, down);
}
inline void set_modifiers(bool control, bool shift) {
  ImGui::GetIO().AddKeyEvent(ImGuiMod_Ctrl, control);
  ImGui::GetIO().AddKeyEvent(ImGuiMod_Shift, shift);
}
#else
inline void set_key(ImGuiKey key, bool down) {
  ImGui::GetIO().KeyMap[key] = key;
  ImGui::GetIO().KeysDown[key] = down;
}
inline void set_modifiers(bool control, bool shift) {
  ImGui::GetIO().KeyCtrl = control;
  ImGui::GetIO().KeyShift = shift;
}
#endif

// For the text field that comes next in this picture.
inline void start_typing_in(ImGuiID field) {
#if IMGUI_VERSION_NUM >= 18940
  GImGui->NavActivateId = field;
  GImGui->NavActivateFlags = ImGuiActivateFlags_PreferInput;
#else
  GImGui->NavActivateInputId = field;
#endif
}

inline float sideways_scroll_of(const ImGuiInputTextState& field) {
#if IMGUI_VERSION_NUM >= 19120
  return field.Scroll.x;
#else
  return field.ScrollX;
#endif
}

// A pointer before 1.91.4 and an integer since.
inline ImTextureID texture_id(unsigned texture) { return (ImTextureID) static_cast<std::intptr_t>(texture); }

#if IMGUI_VERSION_NUM >= 19200
inline void push_texture(ImDrawList& list, unsigned texture) { list.PushTexture(texture_id(texture)); }
inline void pop_texture(ImDrawList& list) { list.PopTexture(); }
#else
inline void push_texture(ImDrawList& list, unsigned texture) { list.PushTextureID(texture_id(texture)); }
inline void pop_texture(ImDrawList& list) { list.PopTextureID(); }
#endif

inline void stroke_path(ImDrawList& list, ImU32 color, float thickness) {
#if IMGUI_VERSION_NUM >= 19280
  list.PathStroke(color, thickness);
#else
  list.PathStroke(color, 0, thickness);
#endif
}

}  // namespace warpwalk
