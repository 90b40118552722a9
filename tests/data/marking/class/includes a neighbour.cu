#include "Zoë Müller_1042.cu"
