// Where pack_headers.py puts the prelude. A worker has no program on a disk to start from.
#include "core/base/os.h"

std::filesystem::path warpwalk::os::data_folder() { return "/share/warpwalk"; }
