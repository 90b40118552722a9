// What this header declares is in the one below.
#include <cooperative_groups.h>
