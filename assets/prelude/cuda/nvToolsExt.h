// The older name of the header below.
#include <nvtx3/nvToolsExt.h>
