#include "gir/script-private.h"

#include "report/argument.h"
#include "store/walk.h"

struct _ZoeScriptWalk {
  GObject parent;
  ZoeScriptCapture *owner;
  const ZoeTrack *track; /* NULL once there is no more */
  guint next_lane;
  ZoeWalk *walk;
};

G_DEFINE_FINAL_TYPE (ZoeScriptWalk, zoe_script_walk, G_TYPE_OBJECT)

static void
clear_zone (gpointer data)
{
  ZoeScriptZone *zone = data;

  g_bytes_unref (zone->details);
  g_object_unref (zone->owner);
}

static void
release_zone (gpointer zone)
{
  g_atomic_rc_box_release_full (zone, clear_zone);
}

G_DEFINE_BOXED_TYPE (ZoeScriptZone, zoe_script_zone, g_atomic_rc_box_acquire, release_zone)

static void
finalize (GObject *object)
{
  ZoeScriptWalk *self = ZOE_SCRIPT_WALK (object);

  g_clear_pointer (&self->walk, zoe_walk_free);
  g_clear_object (&self->owner);
  G_OBJECT_CLASS (zoe_script_walk_parent_class)->finalize (object);
}

static void
zoe_script_walk_class_init (ZoeScriptWalkClass *class)
{
  G_OBJECT_CLASS (class)->finalize = finalize;
}

static void
zoe_script_walk_init (ZoeScriptWalk *self)
{
}

/**
 * zoe_script_track_walk:
 *
 * Zones come in order of start, parents first. Those that overlap others without nesting come after the rest.
 *
 * Returns: (transfer full): a walk that is before the first zone
 */
ZoeScriptWalk *
zoe_script_track_walk (ZoeScriptTrack *track)
{
  ZoeScriptWalk *self = g_object_new (zoe_script_walk_get_type (), NULL);

  self->owner = g_object_ref (track->owner);
  self->track = track->track;
  return self;
}

static ZoeScriptZone *
box_zone (ZoeScriptWalk *self, const ZoeZone *zone, guint32 depth)
{
  const ZoeSiteInfo *site = &self->owner->capture->sites[zone->site];
  ZoeBytes details = zoe_walk_get_details (self->walk);
  ZoeScriptZone boxed = {
    .name = site->name,
    .file = site->file,
    .line = site->line,
    .start = zone->start,
    .end = zone->end,
    .depth = depth,
    .finished = (zone->flags & ZOE_ZONE_UNFINISHED) == 0,
    .suspended = (zone->flags & ZOE_ZONE_SUSPENDED) != 0,
    .owner = g_object_ref (self->owner),
    .details = details.at != details.end ? g_bytes_new (details.at, details.end - details.at) : NULL,
  };

  return g_atomic_rc_box_dup (sizeof boxed, &boxed);
}

static gboolean
start_next_lane (ZoeScriptWalk *self)
{
  const ZoeTrack *track = self->track;

  if (track == NULL || self->next_lane == track->n_lanes ||
      track->lanes[self->next_lane].lane >= ZOE_LANE_MARKERS)
    return FALSE;
  self->walk = zoe_walk_new (track, track->lanes[self->next_lane++].lane);
  return TRUE;
}

/**
 * zoe_script_walk_next:
 *
 * Returns: (transfer full) (nullable): the next zone, or %NULL at the end
 */
ZoeScriptZone *
zoe_script_walk_next (ZoeScriptWalk *self, GError **error)
{
  while (self->walk != NULL || start_next_lane (self)) {
    GError *failure = NULL;
    ZoeZone zone;
    guint32 depth;

    if (zoe_walk_next (self->walk, &zone, &depth, &failure))
      return box_zone (self, &zone, depth);
    g_clear_pointer (&self->walk, zoe_walk_free);
    if (failure != NULL) {
      g_propagate_error (error, failure);
      self->track = NULL;
    }
  }
  return NULL;
}

/**
 * zoe_script_zone_dup_argument:
 * @name: the argument's
 *
 * Returns: (nullable): its value as text, or %NULL if the zone has none of that name
 */
char *
zoe_script_zone_dup_argument (ZoeScriptZone *zone, const char *name)
{
  if (zone->details == NULL)
    return NULL;

  gsize size;
  const guint8 *bytes = g_bytes_get_data (zone->details, &size);
  return zoe_details_dup_argument (zone->owner->capture, (ZoeBytes){ bytes, bytes + size }, name);
}
