// Text on a canvas, and what it becomes in a file.
#include "render/canvas/encode.h"
#include "render/canvas/layout_faults.h"
#include "tests/render/easel.h"

namespace warpwalk {
namespace {

using CanvasText = Easel;

TEST_F(CanvasText, FindsTextThatIsCutOrOverlaps) {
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

TEST_F(CanvasText, RewritesProseButNotCode) {
  typesetter.set_rewrite([](std::string_view text) { return "new " + std::string(text); });
  const Picture picture = draw([](Ui& ui) {
    ui.canvas.text({0, 0, 400, 20}, "reads `a[i]`");
    ui.canvas.text({0, 30, 400, 20}, "int `warp`;", {.face = Face::Mono});
  });
  EXPECT_EQ(picture.words(), "new reads a[i]\nint `warp`;");
  EXPECT_EQ(picture.texts[1].face, Face::Mono);
}

TEST_F(CanvasText, WrapsAlikeAtEveryScale) {
  const auto body = [](Ui& ui) { ui.canvas.paragraph({0, 0, 90, 0}, "one two three four\nfive Привет"); };
  EXPECT_EQ(draw(body).words(), "one two\nthree four\nfive Привет");
  EXPECT_EQ(draw(body, {}, 2.7F).words(), draw(body).words());
}

TEST_F(CanvasText, KeepsUsersTextAsTextInSvg) {
  const std::string svg = to_svg(draw([](Ui& ui) { ui.canvas.text({0, 0, 400, 20}, "<b>&\x01\xff"); }));
  EXPECT_NE(svg.find(">&#60;b&#62;&#38; \ufffd</text>"), std::string::npos);
}

TEST_F(CanvasText, MayBeCutByAPaneThatScrolls) {
  const Picture picture = draw([](Ui& ui) {
    const auto pane = ui.canvas.cropped({0, 0, 30, 20});
    ui.canvas.text({0, 0, 200, 20}, "longer than its pane");
  });
  EXPECT_EQ(layout_faults(picture), std::vector<std::string>{});
}

TEST_F(CanvasText, KeepsANumberWithTheWordBeforeIt) {
  const auto body = [](Ui& ui) {
    ui.canvas.paragraph({0, 0, ui.canvas.measure("waits at line") + 6, 0}, "waits at line 5");
  };
  EXPECT_EQ(draw(body).words(), "waits at\nline 5");
}

TEST_F(CanvasText, FoldsToTheFirstWordingThatFits) {
  const Picture picture = draw([](Ui& ui) {
    EXPECT_TRUE(ui.canvas.text_if_fits({0, 0, 90, 20}, {"Warp scheduler 0", "Scheduler 0", "0"}));
    EXPECT_FALSE(ui.canvas.text_if_fits({0, 50, 5, 20}, {"Scheduler 1", "SM"}));
  });
  EXPECT_EQ(picture.words(), "Scheduler 0");
}

}  // namespace
}  // namespace warpwalk
