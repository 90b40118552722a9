// NVTX's ranges, which label the calls made within them. Marks and the names of threads have no effect.
#pragma once

#include <stddef.h>
#include <stdint.h>

#define NVTX_VERSION 3
#define NVTX_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxEventAttributes_t))
enum { NVTX_COLOR_UNKNOWN, NVTX_COLOR_ARGB };
enum { NVTX_MESSAGE_UNKNOWN, NVTX_MESSAGE_TYPE_ASCII };
typedef uint64_t nvtxRangeId_t;
typedef struct nvtxEventAttributes_v2 {
  uint16_t version, size;
  uint32_t category;
  int32_t colorType;
  uint32_t color;
  int32_t payloadType, reserved0;
  union { uint64_t ullValue; int64_t llValue; double dValue; uint32_t uiValue; int32_t iValue; float fValue; } payload;
  int32_t messageType;
  union { const char* ascii; } message;
} nvtxEventAttributes_t;

#ifdef __cplusplus
extern "C" {
#endif
int nvtxRangePushA(const char* name);
int nvtxRangePop(void);
nvtxRangeId_t nvtxRangeStartA(const char* name);
void nvtxRangeEnd(nvtxRangeId_t);
#ifdef __cplusplus
}
#endif

static inline const char* __ww_range_name(const nvtxEventAttributes_t* event) {
  return event->messageType == NVTX_MESSAGE_TYPE_ASCII ? event->message.ascii : "";
}
static inline int nvtxRangePushEx(const nvtxEventAttributes_t* event) { return nvtxRangePushA(__ww_range_name(event)); }
static inline nvtxRangeId_t nvtxRangeStartEx(const nvtxEventAttributes_t* event) { return nvtxRangeStartA(__ww_range_name(event)); }
static inline void nvtxMarkA(const char* name) {}
static inline void nvtxMarkEx(const nvtxEventAttributes_t* event) {}
static inline void nvtxNameOsThreadA(uint32_t thread, const char* name) {}
#define nvtxRangePush nvtxRangePushA
#define nvtxRangeStart nvtxRangeStartA
#define nvtxMark nvtxMarkA
#define nvtxNameOsThread nvtxNameOsThreadA
