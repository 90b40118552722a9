#define M0 M1 M1 M1 M1
#define M1 M2 M2 M2 M2
#define M2 M3 M3 M3 M3
#define M3 M4 M4 M4 M4
#define M4 M5 M5 M5 M5
#define M5 M6 M6 M6 M6
#define M6 M7 M7 M7 M7
#define M7 M8 M8 M8 M8
#define M8 M9 M9 M9 M9
#define M9 M10 M10 M10 M10
#define M10 M11 M11 M11 M11
#define M11 M12 M12 M12 M12
#define M12 M13 M13 M13 M13
#define M13 M14 M14 M14 M14
#define M14 M15 M15 M15 M15
#define M15 M16 M16 M16 M16
#define M16 M17 M17 M17 M17
#define M17 M18 M18 M18 M18
#define M18 M19 M19 M19 M19
#define M19 M20 M20 M20 M20
#define M20 1,
#define SAME(...) __VA_ARGS__
int many[] = {SAME(M0)};
