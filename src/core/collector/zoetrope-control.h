/* Part of <zoetrope.h>: what records, and where it goes. */
#include "zoetrope.h"

#ifndef ZOETROPE_CONTROL_H
#define ZOETROPE_CONTROL_H

#ifndef ZOE_DISABLE

#ifdef __cplusplus
extern "C" {
#endif

/* As ZOETROPE_ENABLED. The first switch is for everything but frames, and the others for zones alone. All
 * start on. A zone that is open records or not as it did when it began. */
ZOE_API void zoe_set_enabled (bool enabled);
ZOE_API void zoe_set_cpu_enabled (bool enabled);
ZOE_API void zoe_set_gpu_enabled (bool enabled);
ZOE_API bool zoe_get_enabled (void);
ZOE_API bool zoe_get_cpu_enabled (void);
ZOE_API bool zoe_get_gpu_enabled (void);

/* Whether there is anything to record to, and the first switch is on. */
ZOE_API bool zoe_is_recording (void);

/* As ZOETROPE_LISTEN and ZOETROPE_TOKEN: starts recording and accepts viewers at "[HOST:]PORT". A NULL
 * token is a random one. Returns the port, or 0 after saying why on standard error. */
ZOE_API int zoe_listen (const char *address, const char *token);

/* As ZOETROPE_OUTPUT: starts recording to a file. Returns false after saying why on standard error. */
ZOE_API bool zoe_output (const char *path);

/* As ZOETROPE_FLIGHT: starts recording, and keeps the newest history in a file that outlives a crash. Call it
 * before any other thread has recorded. Returns false after saying why on standard error. If a copy-on-write
 * file system fills up under the file, the program gets SIGBUS. */
ZOE_API bool zoe_flight (const char *path);

/* As ZOETROPE_HITCHES, ZOETROPE_HITCH_MS and ZOETROPE_HITCH_FILES: starts recording, and saves the frames
 * around any that takes longer than that, as NAME.hitch1.zoe and so on. A later call replaces an earlier one.
 * Returns false after saying why on standard error. */
ZOE_API bool zoe_save_hitches (const char *path, double milliseconds, uint32_t most_files);

/* As ZOETROPE_WAIT: waits for that long, or for ever if it is negative, and returns zoe_has_viewer(). It does
 * not wait if the program is not listening. */
ZOE_API bool zoe_wait_for_viewer (double seconds);
ZOE_API bool zoe_has_viewer (void);

/* As ZOETROPE_PRIORITY, ZOETROPE_CPUS and ZOETROPE_CLOCK: a nice value, a list such as "0,4-7", and "counter"
 * or "system". The clock is set before recording starts. They return false after saying why on standard
 * error. */
ZOE_API bool zoe_set_background_priority (int nice);
ZOE_API bool zoe_set_background_cpus (const char *list);
ZOE_API bool zoe_set_clock (const char *name);

/* Says something about the capture, such as its build, commit or scene. A later value replaces an earlier
 * one, and NULL removes it. The label, as ZOETROPE_LABEL, is what the capture is called. */
ZOE_API void zoe_set_info (const char *key, const char *value);
ZOE_API void zoe_set_label (const char *label);

/* As ZOETROPE_HISTORY: how many past frames a viewer or a file is given when it starts. It may get a few
 * more. 0, the default, is as many as fit. */
ZOE_API void zoe_set_history_frames (uint32_t frames);
ZOE_API uint32_t zoe_get_history_frames (void);

/* Empties that history. The file, and viewers that are connected, lose nothing. */
ZOE_API void zoe_clear (void);

/* As ZOETROPE_ROTATE: once the file has reached this size it is finished, and the capture goes on in
 * NAME.part2.zoe and so on. 0, the default, is never. */
ZOE_API void zoe_set_rotation (uint64_t bytes);

/* Returns once all that was recorded before the call is in the file, and on its way to viewers. */
ZOE_API void zoe_flush (void);

#ifdef __cplusplus
}
#endif

#else

#define zoe_set_enabled(enabled) ZOE_IGNORE_ (enabled)
#define zoe_set_cpu_enabled(enabled) ZOE_IGNORE_ (enabled)
#define zoe_set_gpu_enabled(enabled) ZOE_IGNORE_ (enabled)
#define zoe_get_enabled() false
#define zoe_get_cpu_enabled() false
#define zoe_get_gpu_enabled() false
#define zoe_is_recording() false
#define zoe_listen(address, token) ZOE_RESULT_ (int, 0, (ZOE_IGNORE_ (address), ZOE_IGNORE_ (token)))
#define zoe_output(path) ZOE_RESULT_ (bool, false, ZOE_IGNORE_ (path))
#define zoe_flight(path) ZOE_RESULT_ (bool, false, ZOE_IGNORE_ (path))
#define zoe_save_hitches(path, milliseconds, most_files)                                                     \
  ZOE_RESULT_ (bool, false, (ZOE_IGNORE_ (path), ZOE_IGNORE_ (milliseconds), ZOE_IGNORE_ (most_files)))
#define zoe_wait_for_viewer(seconds) ZOE_RESULT_ (bool, false, ZOE_IGNORE_ (seconds))
#define zoe_has_viewer() false
#define zoe_set_background_priority(nice) ZOE_RESULT_ (bool, false, ZOE_IGNORE_ (nice))
#define zoe_set_background_cpus(list) ZOE_RESULT_ (bool, false, ZOE_IGNORE_ (list))
#define zoe_set_clock(name) ZOE_RESULT_ (bool, false, ZOE_IGNORE_ (name))
#define zoe_set_info(key, value) (ZOE_IGNORE_ (key), ZOE_IGNORE_ (value))
#define zoe_set_label(label) ZOE_IGNORE_ (label)
#define zoe_set_history_frames(frames) ZOE_IGNORE_ (frames)
#define zoe_get_history_frames() ((uint32_t) 0)
#define zoe_clear() ((void) 0)
#define zoe_set_rotation(bytes) ZOE_IGNORE_ (bytes)
#define zoe_flush() ((void) 0)

#endif /* ZOE_DISABLE */
#endif /* ZOETROPE_CONTROL_H */
