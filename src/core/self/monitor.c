#include "self/monitor.h"

#include "io/export/export.h"
#include "report/memo.h"
#include "self/intake.h"

#include <signal.h>

#define PERIOD_US 20000
#define MOST_PACKED_BYTES ((gsize) 16 << 20) /* kept, however long the frames are, and if there are none */

struct _ZoeMonitor {
  GObject parent_instance;
  ZoeFrameStore *store;
  guint frames;
  GThread *thread;
  GAsyncQueue *stop;

  GMutex memo_lock;
  ZoeMemo *memo;

  GMutex lock; /* guards the rest */
  ZoeIntake *intake;
  GQueue yields; /* of ZoeIntakeYield: those that are still kept, oldest first */
  gsize kept_bytes;
};

G_DEFINE_FINAL_TYPE (ZoeMonitor, zoe_monitor, G_TYPE_OBJECT)

static void
zoe_monitor_init (ZoeMonitor *self)
{
  g_mutex_init (&self->lock);
  g_mutex_init (&self->memo_lock);
  self->memo = zoe_memo_new ();
  self->stop = g_async_queue_new ();
}

static void
zoe_monitor_finalize (GObject *object)
{
  ZoeMonitor *self = ZOE_MONITOR (object);

  g_async_queue_push (self->stop, self);
  g_clear_pointer (&self->thread, g_thread_join);
  g_async_queue_unref (self->stop);
  g_clear_pointer (&self->intake, zoe_intake_free);
  g_queue_clear_full (&self->yields, g_free);
  g_clear_object (&self->store);
  zoe_memo_free (self->memo);
  g_mutex_clear (&self->memo_lock);
  g_mutex_clear (&self->lock);
  G_OBJECT_CLASS (zoe_monitor_parent_class)->finalize (object);
}

static void
zoe_monitor_class_init (ZoeMonitorClass *class)
{
  G_OBJECT_CLASS (class)->finalize = zoe_monitor_finalize;
}

/* Returns the time before which nothing is to be kept. */
static gint64
shed_locked (ZoeMonitor *self, const ZoeCapture *capture)
{
  gsize settled = capture->n_settled_frames;
  gint64 before = settled >= self->frames ? capture->frames[settled - self->frames].start : G_MININT64;

  for (const ZoeIntakeYield *oldest; (oldest = g_queue_peek_head (&self->yields)) != NULL &&
                                     (oldest->latest < before || self->kept_bytes > MOST_PACKED_BYTES);) {
    before = MAX (before, oldest->latest);
    self->kept_bytes -= oldest->size;
    g_free (g_queue_pop_head (&self->yields));
  }
  return before;
}

static void
update (ZoeMonitor *self, gboolean waits)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  ZoeLoader *loader = zoe_intake_get_loader (self->intake);
  ZoeIntakeYield yield = zoe_intake_read (self->intake, waits);

  if (yield.size == 0)
    return;
  if (yield.latest != G_MININT64) {
    g_queue_push_tail (&self->yields, g_memdup2 (&yield, sizeof yield));
    self->kept_bytes += yield.size;
  }

  g_autoptr (ZoeCapture) whole = zoe_loader_snapshot (loader, ZOE_ENDING_NOT_YET);
  gint64 before = shed_locked (self, whole);
  if (before != G_MININT64)
    zoe_loader_forget (loader, before);
  zoe_frame_store_publish (self->store, before != G_MININT64
                                            ? zoe_loader_snapshot (loader, ZOE_ENDING_NOT_YET)
                                            : g_steal_pointer (&whole));
}

static gpointer
keep_updating (gpointer self)
{
  while (g_async_queue_timeout_pop (ZOE_MONITOR (self)->stop, PERIOD_US) == NULL)
    update (self, FALSE);
  return NULL;
}

/* The program's signals are for its own threads. */
static GThread *
start_thread (ZoeMonitor *self, GError **error)
{
  sigset_t all, previous;

  sigfillset (&all);
  pthread_sigmask (SIG_SETMASK, &all, &previous);
  GThread *thread = g_thread_try_new ("zoetrope-self", keep_updating, self, error);
  pthread_sigmask (SIG_SETMASK, &previous, NULL);
  return thread;
}

ZoeMonitor *
zoe_monitor_new (ZoeFrameStore *store, guint frames, GError **error)
{
  g_return_val_if_fail (frames > 0, NULL);

  g_autoptr (ZoeMonitor) self = g_object_new (ZOE_TYPE_MONITOR, NULL);
  self->store = store != NULL ? g_object_ref (store) : zoe_frame_store_new ();
  self->frames = frames;
  self->intake = zoe_intake_new (error);
  self->thread = self->intake != NULL ? start_thread (self, error) : NULL;
  return self->thread != NULL ? g_steal_pointer (&self) : NULL;
}

ZoeFrameStore *
zoe_monitor_get_store (ZoeMonitor *self)
{
  return self->store;
}

void
zoe_monitor_sync (ZoeMonitor *self)
{
  update (self, TRUE);
}

void
zoe_monitor_clear (ZoeMonitor *self)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  ZoeLoader *loader = zoe_intake_get_loader (self->intake);

  zoe_intake_read (self->intake, TRUE);
  zoe_capture_unref (zoe_loader_take (loader));
  g_queue_clear_full (&self->yields, g_free);
  self->kept_bytes = 0;
  zoe_frame_store_publish (self->store, zoe_loader_snapshot (loader, ZOE_ENDING_NOT_YET));
}

ZoeCapture *
zoe_monitor_dup_capture (ZoeMonitor *self)
{
  return zoe_frame_store_dup_capture (self->store);
}

ZoeFrameReport *
zoe_monitor_report (ZoeMonitor *self, const ZoeReportOptions *options, GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->memo_lock);
  g_autoptr (ZoeCapture) capture = zoe_monitor_dup_capture (self);
  ZoeReportOptions kept = options != NULL ? *options : ZOE_REPORT_DEFAULTS;

  kept.scope.range.start = MAX (kept.scope.range.start, capture->span.start);
  return zoe_frame_report_new_live (capture, &kept, self->memo, NULL, error);
}

char *
zoe_monitor_dup_trace (ZoeMonitor *self, GError **error)
{
  g_autoptr (ZoeCapture) capture = zoe_monitor_dup_capture (self);
  ZoeExportOptions options = { .range = &(ZoeSpan){ capture->span.start, G_MAXINT64 }, .is_live = TRUE };

  return zoe_export_trace_text (capture, &options, NULL, error);
}
