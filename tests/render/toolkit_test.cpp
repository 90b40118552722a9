#include <gtest/gtest.h>

#include "render/canvas/encode.h"
#include "render/canvas/layout_faults.h"
#include "render/gl/offscreen.h"
#include "render/ui/ui.h"

namespace warpwalk {
namespace {

class Toolkit : public testing::Test {
 protected:
  Picture draw(const std::function<void(Ui&)>& body, Input input = {}, float scale = 1) {
    Canvas canvas(typesetter, dark_theme(), 400 * scale, 300 * scale, scale);
    Ui ui(canvas, memory, std::move(input));
    body(ui);
    ui.finish();
    return canvas.finish();
  }
  static Input click(const Picture& picture, const RegionId& id) {
    return {.pointer = picture.region(id)->bounds.centre(), .pressed = true, .released = true};
  }

  Typesetter typesetter;
  UiMemory memory;
};

TEST_F(Toolkit, FindsTextThatIsCutOrOverlaps) {
  const auto faults = layout_faults(draw([](Ui& ui) {
    ui.canvas.text({0, 0, 200, 20}, "fits");
    ui.canvas.text({5, 4, 200, 20}, "on top");
    ui.canvas.text({0, 50, 40, 20}, "much too long");
    ui.canvas.text({380, 90, 200, 20}, "off the edge");
  }));
  ASSERT_EQ(faults.size(), 3U);
  EXPECT_TRUE(faults[0].ends_with("overlaps \"fits\""));
  EXPECT_TRUE(faults[1].ends_with("is elided"));
  EXPECT_TRUE(faults[2].ends_with("is clipped"));
}

TEST_F(Toolkit, RewritesProseButNotCode) {
  typesetter.set_rewrite([](std::string_view text) { return "new " + std::string(text); });
  const Picture picture = draw([](Ui& ui) {
    ui.canvas.text({0, 0, 400, 20}, "reads `a[i]`");
    ui.canvas.text({0, 30, 400, 20}, "int `warp`;", {.face = Face::Mono});
  });
  EXPECT_EQ(picture.words(), "new reads a[i]\nint `warp`;");
  EXPECT_EQ(picture.texts[1].face, Face::Mono);
}

TEST_F(Toolkit, WrapsAlikeAtEveryScale) {
  const auto body = [](Ui& ui) { ui.canvas.paragraph({0, 0, 90, 0}, "one two three four\nfive Привет"); };
  EXPECT_EQ(draw(body).words(), "one two\nthree four\nfive Привет");
  EXPECT_EQ(draw(body, {}, 2.7F).words(), draw(body).words());
}

TEST_F(Toolkit, KeepsUsersTextAsTextInSvg) {
  const std::string svg = to_svg(draw([](Ui& ui) { ui.canvas.text({0, 0, 400, 20}, "<b>&\x01\xff"); }));
  EXPECT_NE(svg.find(">&#60;b&#62;&#38; \ufffd</text>"), std::string::npos);
}

TEST_F(Toolkit, MenusWorkByPointerAndByKeyboard) {
  std::optional<std::size_t> chosen;
  const auto body = [&](Ui& ui) { chosen = ui.menu("m", {10, 10, 100, 28}, "Pick", {{"a"}, {"b"}, {"c"}}); };
  const Picture open = draw(body, click(draw(body), {"m"}));
  draw(body, click(open, {"m.item", 2}));
  EXPECT_EQ(chosen, 2U);
  for (const Key key : {Key::Tab, Key::Enter, Key::Down, Key::Down, Key::Enter})
    draw(body, {.keys = {{key}}});
  EXPECT_EQ(chosen, 1U);
  EXPECT_EQ(draw(body).region({"m.item", 0}), nullptr);
}

TEST_F(Toolkit, PaintsPixelsWithNoDisplay) {
  const Color red = Color::hex(0xff0000);
  const Picture picture = draw([&](Ui& ui) {
    ui.canvas.box({10, 10, 200, 100}, red, 20);
    ui.canvas.text({10, 200, 200, 60}, "I", {60, red, Face::Bold});
  });
  const Image image = Offscreen(typesetter.fonts()).painter().capture(picture);
  const auto pixel = [&](int x, int y) { return image.pixels[y * image.width + x]; };
  EXPECT_EQ(pixel(100, 50), red);
  EXPECT_EQ(pixel(11, 11), dark_theme().background) << "the corner is round";
  EXPECT_EQ(pixel(18, 230), red) << "the letter's stem";
  EXPECT_EQ(to_png(image).substr(1, 3), "PNG");
}

TEST_F(Toolkit, PaintsAnImagesCellsWithSharpEdges) {
  const Color red = Color::hex(0xff0000), blue = Color::hex(0x0000ff);
  const Picture picture = draw([&](Ui& ui) { ui.canvas.image({0, 0, 200, 100}, {2, 1, {red, blue}}); });
  const Image image = Offscreen(typesetter.fonts()).painter().capture(picture);
  EXPECT_EQ(image.pixels[99], red);
  EXPECT_EQ(image.pixels[100], blue);
}

}  // namespace
}  // namespace warpwalk
