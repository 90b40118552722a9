// OpenCL's host programs, through `warpwalk exec`.
#include "core/base/array_file.h"
#include "core/base/text_file.h"
#include "tests/cli/command_line.h"

namespace warpwalk {
namespace {

const std::string kOpenClPrograms = "tests/data/opencl/";

TEST_F(CommandLine, OpenClCallsGiveWhatTheSpecificationSaysAndRecord) {
  const os::ProcessResult result =
      call({"exec", kOpenClPrograms + "tour.c", "--error-exitcode", "9", "--record", folder_ + "tour.yaml"});
  EXPECT_EQ(result.status, 0) << result.errors;
  EXPECT_EQ(result.output,
            "units 4 no CPU -1\nheld 0 called 1 sums 320 1088 timed 1\npixels 100 50 20 filled 255 51 255\n"
            "mapped 258 -33 22 column -27 32\n");
  EXPECT_TRUE(holds(result.errors, "holds only the start"));  // Up to the launch with an offset.
  const os::ProcessResult replay = call({"run", folder_ + "tour.yaml", "--save", folder_});
  EXPECT_EQ(replay.status, 0) << replay.output << replay.errors;
  EXPECT_EQ(read_number(Scalar::I32, read_array_file(folder_ + "out.npy").data() + 3 * 4), 1088);
}

TEST_F(CommandLine, OpenClMistakesGetTheirStatusAndTheirLine) {
  const os::ProcessResult result = call({"exec", kOpenClPrograms + "mistakes.c"});
  EXPECT_EQ(result.output, "1 -45 -43 -46 -37 -51 -38 -49 -52 -54 -55 -30 -8 -7 7 -38 -38 ");
  for (const char* part :
       {"mistakes.c:30: failed call", "`clEnqueueNDRangeKernel` fails with `CL_INVALID_WORK_GROUP_SIZE`",
        "mistakes.c:34: uninitialized", ":2: out of bounds", "mistakes.c:41: race",
        "mistakes.c:42: early read"})
    EXPECT_TRUE(holds(result.errors, part));
  EXPECT_FALSE(holds(result.errors, "cuda") || holds(result.errors, "stream")) << result.errors;
}

TEST_F(CommandLine, OpenClBindingsRunAndARecordingNamesTheKernelsFile) {
  const os::ProcessResult result = call({"exec", kOpenClPrograms + "bindings.cpp", "--record",
                                         folder_ + "run.yaml", "--", kOpenClPrograms + "reverse.cl"});
  EXPECT_EQ(result.output, "4 1\n") << result.errors;
  EXPECT_TRUE(holds(read_text_file(folder_ + "run.yaml"), "reverse.cl"));
  EXPECT_EQ(call({"run", folder_ + "run.yaml"}).status, 0);
}

TEST_F(CommandLine, AnOpenClCallThatIsLackingIsRefusedByName) {
  const std::string program = write("link.c", "int clLinkProgram();\nint main() { return clLinkProgram(); }");
  EXPECT_TRUE(holds(call({"exec", program}).errors, "`clLinkProgram` is not supported"));
}

}  // namespace
}  // namespace warpwalk
