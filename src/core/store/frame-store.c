#include "store/frame-store.h"

#include "store/cache.h"

struct _ZoeFrameStore {
  GObject parent_instance;
  ZoeCache *cache;
  GSource *announcer; /* made ready from any thread, it emits "changed" once in the main context */
  GMutex lock;        /* guards the capture */
  ZoeCapture *capture;
};

G_DEFINE_FINAL_TYPE (ZoeFrameStore, zoe_frame_store, G_TYPE_OBJECT)

enum {
  PROP_CAPTURE = 1,
  PROP_DRAWABLE,
  PROP_MEMORY_CAP,
  PROP_MEMORY_USED,
  N_PROPS
};

static GParamSpec *properties[N_PROPS];
static guint changed_signal;

static void
request_announcement (gpointer announcer)
{
  g_source_set_ready_time (announcer, 0);
}

static gboolean
announce (gpointer weak_self)
{
  g_autoptr (ZoeFrameStore) self = g_weak_ref_get (weak_self);

  if (self != NULL) {
    g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_CAPTURE]);
    g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_MEMORY_USED]);
    g_signal_emit (self, changed_signal, 0);
  }
  return G_SOURCE_CONTINUE;
}

static gboolean
dispatch_announcer (GSource *source, GSourceFunc callback, gpointer data)
{
  g_source_set_ready_time (source, -1);
  return callback (data);
}

static void
free_weak_ref (gpointer weak)
{
  g_weak_ref_clear (weak);
  g_free (weak);
}

static void
zoe_frame_store_init (ZoeFrameStore *self)
{
  static GSourceFuncs announcer_funcs = { .dispatch = dispatch_announcer };
  GWeakRef *weak_self = g_new (GWeakRef, 1);

  g_weak_ref_init (weak_self, self);
  self->announcer = g_source_new (&announcer_funcs, sizeof (GSource));
  g_source_set_callback (self->announcer, announce, weak_self, free_weak_ref);
  g_source_attach (self->announcer, g_main_context_get_thread_default ());

  self->cache =
      zoe_cache_new (request_announcement, g_source_ref (self->announcer), (GDestroyNotify) g_source_unref);
  self->capture = zoe_capture_new ();
  g_mutex_init (&self->lock);
}

static void
zoe_frame_store_finalize (GObject *object)
{
  ZoeFrameStore *self = ZOE_FRAME_STORE (object);

  g_source_destroy (self->announcer);
  g_source_unref (self->announcer);
  zoe_capture_unref (self->capture);
  zoe_cache_unref (self->cache);
  g_mutex_clear (&self->lock);
  G_OBJECT_CLASS (zoe_frame_store_parent_class)->finalize (object);
}

static void
zoe_frame_store_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  ZoeFrameStore *self = ZOE_FRAME_STORE (object);

  if (id == PROP_CAPTURE)
    g_value_take_boxed (value, zoe_frame_store_dup_capture (self));
  else if (id == PROP_DRAWABLE)
    g_value_set_boolean (value, zoe_cache_is_drawable (self->cache));
  else
    g_value_set_uint64 (value, id == PROP_MEMORY_CAP ? zoe_cache_get_cap (self->cache)
                                                     : zoe_cache_get_used (self->cache));
}

static void
zoe_frame_store_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  ZoeCache *cache = ZOE_FRAME_STORE (object)->cache;

  if (id == PROP_DRAWABLE)
    zoe_cache_set_drawable (cache, g_value_get_boolean (value));
  else
    zoe_cache_set_cap (cache, g_value_get_uint64 (value));
}

static void
zoe_frame_store_class_init (ZoeFrameStoreClass *class)
{
  GObjectClass *object_class = G_OBJECT_CLASS (class);

  object_class->finalize = zoe_frame_store_finalize;
  object_class->get_property = zoe_frame_store_get_property;
  object_class->set_property = zoe_frame_store_set_property;

  properties[PROP_CAPTURE] =
      g_param_spec_boxed ("capture", NULL, NULL, ZOE_TYPE_CAPTURE, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  properties[PROP_DRAWABLE] =
      g_param_spec_boolean ("drawable", NULL, NULL, TRUE, G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS);
  properties[PROP_MEMORY_CAP] =
      g_param_spec_uint64 ("memory-cap", NULL, NULL, 0, G_MAXUINT64, ZOE_DEFAULT_MEMORY_CAP,
                           G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS);
  properties[PROP_MEMORY_USED] = g_param_spec_uint64 ("memory-used", NULL, NULL, 0, G_MAXUINT64, 0,
                                                      G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_properties (object_class, N_PROPS, properties);
  changed_signal =
      g_signal_new ("changed", ZOE_TYPE_FRAME_STORE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

ZoeFrameStore *
zoe_frame_store_new (void)
{
  return g_object_new (ZOE_TYPE_FRAME_STORE, NULL);
}

ZoeCapture *
zoe_frame_store_dup_capture (ZoeFrameStore *self)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  return zoe_capture_ref (self->capture);
}

void
zoe_frame_store_publish (ZoeFrameStore *self, ZoeCapture *capture)
{
  g_mutex_lock (&self->lock);
  ZoeCapture *previous = self->capture;
  self->capture = capture;
  g_mutex_unlock (&self->lock);

  zoe_capture_unref (previous);
  request_announcement (self->announcer);
}

ZoeCache *
zoe_frame_store_get_cache (ZoeFrameStore *self)
{
  return self->cache;
}
