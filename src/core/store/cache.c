#include "store/cache.h"

#include "store/memory.h"

#include "store/find.h"
#include "store/segment.h"

#define ON_SCREEN_US G_USEC_PER_SEC /* a body peeked at this recently is taken to be in view */

struct _ZoeCache {
  GMutex lock;
  GQueue resident; /* of segments, least recently used first */
  guint64 used;
  guint64 cap;
  gboolean is_drawable; /* atomic */
  void (*on_return) (gpointer data);
  gpointer data;
  GDestroyNotify free_data;
};

static _Thread_local gboolean may_block;
static _Thread_local GError *blocking_error;

static void
clear_body (gpointer data)
{
  ZoeBody *body = data;

  for (guint i = 0; i < body->n_rows; i++) {
    g_free (body->rows[i].zones.details);
    g_free (body->rows[i].summary);
  }
  zoe_memory_free_lasting (body->packed, body->packed_size);
  g_free (body->open);
}

ZoeBody *
zoe_body_ref (ZoeBody *body)
{
  return g_atomic_rc_box_acquire (body);
}

void
zoe_body_unref (ZoeBody *body)
{
  g_atomic_rc_box_release_full (body, clear_body);
}

ZoeCache *
zoe_cache_new (void (*on_return) (gpointer data), gpointer data, GDestroyNotify free_data)
{
  ZoeCache *cache = g_atomic_rc_box_new (ZoeCache);

  *cache = (ZoeCache){ .cap = ZOE_DEFAULT_MEMORY_CAP,
                       .is_drawable = TRUE,
                       .on_return = on_return,
                       .data = data,
                       .free_data = free_data };
  g_mutex_init (&cache->lock);
  return cache;
}

static void
clear_cache (gpointer data)
{
  ZoeCache *cache = data;

  cache->free_data (cache->data);
  g_mutex_clear (&cache->lock);
}

void
zoe_cache_unref (ZoeCache *cache)
{
  g_atomic_rc_box_release_full (cache, clear_cache);
}

static void
evict_locked (ZoeCache *cache, ZoeSegment *segment)
{
  g_queue_unlink (&cache->resident, &segment->link);
  cache->used -= segment->body->size;
  g_clear_pointer (&segment->body, zoe_body_unref);
}

/* Evicts only bodies that were last viewed before `spare_since`. Returns whether there is room. */
static gboolean
make_room_locked (ZoeCache *cache, gsize size, gint64 spare_since)
{
  ZoeSegment *oldest;

  while (cache->used + size > cache->cap && (oldest = g_queue_peek_head (&cache->resident)) != NULL &&
         oldest->viewed_at < spare_since)
    evict_locked (cache, oldest);
  return cache->used + size <= cache->cap;
}

static gboolean
admit (ZoeSegment *segment, ZoeBody *body, gint64 spare_since)
{
  ZoeCache *cache = segment->cache;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&cache->lock);

  if (segment->body == NULL && make_room_locked (cache, body->size, spare_since)) {
    segment->body = zoe_body_ref (body);
    cache->used += body->size;
    g_queue_push_tail_link (&cache->resident, &segment->link);
  }
  return segment->body != NULL;
}

void
zoe_cache_set_drawable (ZoeCache *cache, gboolean is_drawable)
{
  g_atomic_int_set (&cache->is_drawable, is_drawable);
}

gboolean
zoe_cache_is_drawable (ZoeCache *cache)
{
  return g_atomic_int_get (&cache->is_drawable);
}

void
zoe_cache_set_cap (ZoeCache *cache, guint64 cap)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&cache->lock);
  cache->cap = cap;
  make_room_locked (cache, 0, G_MAXINT64);
}

guint64
zoe_cache_get_cap (ZoeCache *cache)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&cache->lock);
  return cache->cap;
}

guint64
zoe_cache_get_used (ZoeCache *cache)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&cache->lock);
  return cache->used;
}

void
zoe_segment_entrust (ZoeSegment *segment, ZoeCache *cache, ZoeRecipe recipe)
{
  g_autoptr (ZoeBody) body = g_steal_pointer (&segment->body);

  segment->cache = g_atomic_rc_box_acquire (cache);
  segment->recipe = recipe;
  segment->link.data = segment;
  admit (segment, body, G_MAXINT64);
}

void
zoe_segment_clear (ZoeSegment *segment)
{
  if (segment->cache == NULL) {
    zoe_body_unref (segment->body);
    return;
  }

  g_mutex_lock (&segment->cache->lock);
  if (segment->body != NULL)
    evict_locked (segment->cache, segment);
  g_mutex_unlock (&segment->cache->lock);
  segment->recipe.free_data (segment->recipe.data);
  zoe_cache_unref (segment->cache);
}

ZoeBody *
zoe_segment_load (ZoeSegment *segment, GError **error)
{
  if (segment->cache == NULL)
    return zoe_body_ref (segment->body);

  g_mutex_lock (&segment->cache->lock);
  ZoeBody *body = segment->body != NULL ? zoe_body_ref (segment->body) : NULL;
  g_mutex_unlock (&segment->cache->lock);
  if (body != NULL)
    return body;

  ZoeSegment *copy = segment->recipe.build (segment->recipe.data, error);
  if (copy == NULL)
    return NULL;
  body = zoe_body_ref (copy->body);
  zoe_node_unref (&copy->node);

  /* A pass over the whole capture must not push out what is on screen, so it evicts nothing. */
  admit (segment, body, G_MININT64);
  return body;
}

static void
bring_back (gpointer data, gpointer unused)
{
  ZoeSegment *segment = data;
  ZoeCache *cache = segment->cache;
  gint64 spare_since = g_get_monotonic_time () - ON_SCREEN_US;

  g_mutex_lock (&cache->lock);
  gboolean still_wanted = segment->viewed_at >= spare_since;
  g_mutex_unlock (&cache->lock);

  /* When the view needs more than the cap, the rest stays coarse, since evicting it would never end. */
  g_autoptr (ZoeBody) body = still_wanted ? zoe_segment_load (segment, NULL) : NULL;
  gboolean is_back = body != NULL && admit (segment, body, spare_since);

  g_mutex_lock (&cache->lock);
  segment->requested = FALSE;
  g_mutex_unlock (&cache->lock);
  if (is_back || !still_wanted)
    cache->on_return (cache->data);
  zoe_node_unref (&segment->node);
}

/* Exclusive, since a thread that gives way may be the one to ask. */
static gpointer
create_pool (gpointer unused)
{
  return g_thread_pool_new (bring_back, NULL, 1, TRUE, NULL);
}

void
zoe_blocking_begin (void)
{
  may_block = TRUE;
}

gboolean
zoe_blocking_end (GError **error)
{
  may_block = FALSE;
  if (blocking_error == NULL)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&blocking_error));
  return FALSE;
}

ZoeBody *
zoe_segment_peek (ZoeSegment *segment)
{
  static GOnce pool = G_ONCE_INIT;
  ZoeCache *cache = segment->cache;

  if (cache == NULL || may_block)
    return zoe_segment_load (segment, blocking_error == NULL ? &blocking_error : NULL);

  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&cache->lock);
  segment->viewed_at = g_get_monotonic_time ();
  if (segment->body != NULL) {
    g_queue_unlink (&cache->resident, &segment->link);
    g_queue_push_tail_link (&cache->resident, &segment->link);
    return zoe_body_ref (segment->body);
  }
  if (!segment->requested)
    g_thread_pool_push (g_once (&pool, create_pool, NULL), zoe_node_ref (&segment->node), NULL);
  segment->requested = TRUE;
  return NULL;
}
