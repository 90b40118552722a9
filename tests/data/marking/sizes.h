#define BLOCK 64
