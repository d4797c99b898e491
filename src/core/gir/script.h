/* What scripts see of this library, through GObject Introspection. C programs use the other headers. */
#pragma once

#include <gio/gio.h>

G_DECLARE_FINAL_TYPE (ZoeScriptCapture, zoe_script_capture, ZOE_SCRIPT, CAPTURE, GObject)
G_DECLARE_FINAL_TYPE (ZoeScriptOptions, zoe_script_options, ZOE_SCRIPT, OPTIONS, GObject)
G_DECLARE_FINAL_TYPE (ZoeScriptReport, zoe_script_report, ZOE_SCRIPT, REPORT, GObject)
G_DECLARE_FINAL_TYPE (ZoeScriptWalk, zoe_script_walk, ZOE_SCRIPT, WALK, GObject)

/**
 * ZoeScriptFrame:
 * @number: as the program counted it
 * @start: in nanoseconds, like every time here
 * @end: when the next began
 * @busy_time: its length, less the waits of the thread that marked it
 * @gpu_time: negative if that is unknown
 */
typedef struct {
  guint64 number;
  gint64 start;
  gint64 end;
  gint64 busy_time;
  gint64 gpu_time;
} ZoeScriptFrame;

/**
 * ZoeScriptTrack:
 * @name: the thread's, the queue's or the async spans'
 * @process: its process's name
 * @kind: "cpu", "gpu" or "async"
 * @n_zones: how many zones it has
 */
typedef struct {
  const char *name;
  const char *process;
  const char *kind;
  guint64 n_zones;
  /*< private >*/
  ZoeScriptCapture *owner;
  gconstpointer track;
} ZoeScriptTrack;

/**
 * ZoeScriptZone:
 * @name: its name
 * @file: (nullable): where in the source it is marked
 * @line: the line there
 * @start: when it began
 * @end: when it ended, or was last known to be open
 * @depth: its nesting, from 0
 * @finished: whether it ended
 * @suspended: whether it is a piece of a fiber's zone that goes on later
 */
typedef struct {
  const char *name;
  const char *file;
  guint line;
  gint64 start;
  gint64 end;
  guint depth;
  gboolean finished;
  gboolean suspended;
  /*< private >*/
  ZoeScriptCapture *owner;
  GBytes *details;
} ZoeScriptZone;

GType zoe_script_frame_get_type (void);
GType zoe_script_track_get_type (void);
GType zoe_script_zone_get_type (void);

ZoeScriptCapture *zoe_script_capture_open (const char *path, GError **error);
ZoeScriptCapture *zoe_script_capture_reframe (ZoeScriptCapture *self, const char *name, GError **error);
gboolean zoe_script_capture_is_complete (ZoeScriptCapture *self);
const char *const *zoe_script_capture_get_notices (ZoeScriptCapture *self);
GPtrArray *zoe_script_capture_list_frames (ZoeScriptCapture *self);
GPtrArray *zoe_script_capture_list_tracks (ZoeScriptCapture *self);

ZoeScriptWalk *zoe_script_track_walk (ZoeScriptTrack *track);
ZoeScriptZone *zoe_script_walk_next (ZoeScriptWalk *self, GError **error);
char *zoe_script_zone_dup_argument (ZoeScriptZone *zone, const char *name);

ZoeScriptReport *zoe_script_capture_report (ZoeScriptCapture *self, ZoeScriptOptions *options,
                                            GError **error);
ZoeScriptReport *zoe_script_capture_tree (ZoeScriptCapture *self, ZoeScriptOptions *options, GError **error);
ZoeScriptReport *zoe_script_capture_stats (ZoeScriptCapture *self, ZoeScriptOptions *options, GError **error);
ZoeScriptReport *zoe_script_capture_frame_times (ZoeScriptCapture *self, ZoeScriptOptions *options,
                                                 GError **error);
ZoeScriptReport *zoe_script_capture_explain (ZoeScriptCapture *self, ZoeScriptFrame *frame, GError **error);

char *zoe_script_report_to_text (ZoeScriptReport *self);
char *zoe_script_report_to_json (ZoeScriptReport *self);
