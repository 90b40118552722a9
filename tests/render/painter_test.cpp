// Pictures as pixels, through EGL.
#include "render/canvas/encode.h"
#include "render/gl/offscreen.h"
#include "tests/render/easel.h"

namespace warpwalk {
namespace {

using Painting = Easel;

TEST_F(Painting, PaintsPixelsWithNoDisplay) {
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

TEST_F(Painting, PaintsAnImagesCellsWithSharpEdges) {
  const Color red = Color::hex(0xff0000), blue = Color::hex(0x0000ff);
  const Picture picture = draw([&](Ui& ui) { ui.canvas.image({0, 0, 200, 100}, {2, 1, {red, blue}}); });
  const Image image = Offscreen(typesetter.fonts()).painter().capture(picture);
  EXPECT_EQ(image.pixels[99], red);
  EXPECT_EQ(image.pixels[100], blue);
}

}  // namespace
}  // namespace warpwalk
