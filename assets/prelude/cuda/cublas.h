// Of cuBLAS there are only the calls that take a handle.
#include <cublas_v2.h>
