// What this header declares is in the prelude, or in the one below.
#include <vector_types.h>
