/* Stands in for Tracy's client: the entry points that -DZOE_TRACY calls, each of which prints a line. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

struct ___tracy_source_location_data {
  const char *name, *function, *file;
  uint32_t line, color;
};
typedef struct {
  uint32_t id;
  int32_t active;
} TracyCZoneCtx;
struct ___tracy_gpu_new_context_data {
  int64_t gpuTime;
  float period;
  uint8_t context, flags, type;
};
struct ___tracy_gpu_context_name_data {
  uint8_t context;
  const char *name;
  uint16_t len;
};
struct ___tracy_gpu_zone_begin_data {
  uint64_t srcloc;
  uint16_t queryId;
  uint8_t context;
};
struct ___tracy_gpu_zone_end_data {
  uint16_t queryId;
  uint8_t context;
};
struct ___tracy_gpu_time_data {
  int64_t gpuTime;
  uint16_t queryId;
  uint8_t context;
};

uint64_t ___tracy_alloc_srcloc_name (uint32_t line, const char *file, size_t file_size, const char *function,
                                     size_t function_size, const char *name, size_t size, uint32_t color);
TracyCZoneCtx ___tracy_emit_zone_begin (const struct ___tracy_source_location_data *place, int32_t active);
TracyCZoneCtx ___tracy_emit_zone_begin_alloc (uint64_t place, int32_t active);
void ___tracy_emit_zone_end (TracyCZoneCtx zone);
void ___tracy_emit_zone_text (TracyCZoneCtx zone, const char *text, size_t size);
void ___tracy_emit_message (const char *text, size_t size, int32_t depth);
void ___tracy_emit_plot (const char *name, double value);
void ___tracy_emit_frame_mark (const char *name);
void ___tracy_emit_frame_mark_start (const char *name);
void ___tracy_emit_frame_mark_end (const char *name);
void ___tracy_set_thread_name (const char *name);
void ___tracy_emit_gpu_new_context_serial (struct ___tracy_gpu_new_context_data data);
void ___tracy_emit_gpu_context_name_serial (struct ___tracy_gpu_context_name_data data);
void ___tracy_emit_gpu_zone_begin_serial (struct ___tracy_gpu_zone_begin_data data);
void ___tracy_emit_gpu_zone_begin_alloc_serial (struct ___tracy_gpu_zone_begin_data data);
void ___tracy_emit_gpu_zone_end_serial (struct ___tracy_gpu_zone_end_data data);
void ___tracy_emit_gpu_time_serial (struct ___tracy_gpu_time_data data);

#ifdef __cplusplus
}
#endif
