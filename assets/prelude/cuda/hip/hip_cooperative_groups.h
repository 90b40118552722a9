// HIP's name for the header below.
#include <cooperative_groups.h>
