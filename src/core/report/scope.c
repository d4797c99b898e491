#include "report/scope.h"

#include "report/instants.h"

const ZoeScope *
zoe_scope_or_all (const ZoeScope *scope)
{
  static const ZoeScope all = { { G_MININT64, G_MAXINT64 } };
  return scope != NULL ? scope : &all;
}

void
zoe_scope_clear (ZoeScope *scope)
{
  g_clear_pointer (&scope->tracks, g_strfreev);
  g_clear_pointer (&scope->groups, g_strfreev);
  g_clear_pointer (&scope->categories, g_strfreev);
  g_clear_pointer (&scope->name, g_free);
}

static gboolean
is_empty (GStrv list)
{
  return list == NULL || *list == NULL;
}

static gboolean
matches_any (GStrv patterns, const char *name)
{
  for (; *patterns != NULL; patterns++)
    if (g_pattern_match_simple (*patterns, name))
      return TRUE;
  return FALSE;
}

char *
zoe_scope_dup_group (const ZoeScope *scope, const ZoeCapture *capture, const ZoeTrack *track)
{
  for (char **rule = scope->groups; track->kind == ZOE_TRACK_CPU && !is_empty (rule); rule++) {
    const char *equals = strchr (*rule, '=');
    if (g_pattern_match_simple (equals != NULL ? equals + 1 : *rule, track->name))
      return equals != NULL ? g_strndup (*rule, (gsize) (equals - *rule)) : g_strdup (*rule);
  }
  return track->group != 0 && !scope->ungrouped ? g_strdup (capture->sites[track->group].name) : NULL;
}

gboolean
zoe_scope_has_track (const ZoeScope *scope, const ZoeCapture *capture, const ZoeTrack *track)
{
  if (is_empty (scope->tracks))
    return scope->all_tracks || (track->kind != ZOE_TRACK_ASYNC && track->flags == 0);

  g_autofree char *group = zoe_scope_dup_group (scope, capture, track);
  return matches_any (scope->tracks, track->name) || (group != NULL && matches_any (scope->tracks, group));
}

gboolean
zoe_scope_has_category (const ZoeScope *scope, const ZoeCapture *capture, guint32 site)
{
  guint32 category = capture->sites[site].category;

  return is_empty (scope->categories) ||
         matches_any (scope->categories, category != 0 ? capture->sites[category].name : "");
}

gboolean
zoe_scope_has_name (const ZoeScope *scope, const char *name)
{
  if (scope->name == NULL)
    return TRUE;

  g_autofree char *wanted = g_utf8_casefold (scope->name, -1), *folded = g_utf8_casefold (name, -1);
  return strstr (folded, wanted) != NULL || g_pattern_match_simple (wanted, folded);
}

static gboolean
fail_to_find (const char *what, const char *name, GError **error)
{
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, "No %s matches “%s”", what, name);
  return FALSE;
}

gboolean
zoe_scope_check (const ZoeScope *scope, const ZoeCapture *capture, GError **error)
{
  for (char **pattern = scope->tracks; !is_empty (pattern); pattern++) {
    ZoeScope one = { .tracks = (char *[]){ *pattern, NULL }, scope->groups, .ungrouped = scope->ungrouped };
    gsize i = 0;

    while (i < capture->n_tracks && !zoe_scope_has_track (&one, capture, capture->tracks[i]))
      i++;
    if (i == capture->n_tracks)
      return fail_to_find ("track or group", *pattern, error);
  }
  for (char **rule = scope->groups; !is_empty (rule); rule++) {
    ZoeScope one = { .groups = (char *[]){ *rule, NULL }, .ungrouped = TRUE };
    g_autofree char *group = NULL;

    for (gsize i = 0; i < capture->n_tracks && group == NULL; i++)
      group = zoe_scope_dup_group (&one, capture, capture->tracks[i]);
    if (group == NULL)
      return fail_to_find ("thread", *rule, error);
  }
  for (char **pattern = scope->categories; !is_empty (pattern); pattern++) {
    ZoeScope one = { .categories = (char *[]){ *pattern, NULL } };
    guint32 site = 0;

    while (site < capture->n_sites && !zoe_scope_has_category (&one, capture, site))
      site++;
    if (site == capture->n_sites)
      return fail_to_find ("category", *pattern, error);
  }
  return TRUE;
}

gboolean
zoe_range_of_frames (const ZoeCapture *capture, guint64 first, guint64 last, ZoeSpan *range, GError **error)
{
  const ZoeFrame *frames = capture->frames;

  *range = ZOE_SPAN_EMPTY;
  for (gsize i = 0; i < capture->n_frames; i++)
    if (frames[i].number >= first && frames[i].number <= last)
      zoe_span_cover (range, frames[i].start, frames[i].end);
  if (range->start <= range->end)
    return TRUE;

  if (capture->n_frames == 0)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, "The capture has no frames");
  else
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                 "The capture has none of those frames. Its own run from %" G_GUINT64_FORMAT
                 " to %" G_GUINT64_FORMAT,
                 frames[0].number, frames[capture->n_frames - 1].number);
  return FALSE;
}

typedef struct {
  const ZoeSiteInfo *sites;
  const char *name;
  gint64 earliest;
} MarkerSearch;

static void
consider_marker (const ZoeTrack *track, const ZoeZone *marker, ZoeBytes details, gpointer data)
{
  MarkerSearch *search = data;

  if (marker->start < search->earliest && g_str_equal (search->sites[marker->site].name, search->name))
    search->earliest = marker->start;
}

gboolean
zoe_range_find_marker (const ZoeCapture *capture, const char *name, gint64 after, gint64 *time,
                       GError **error)
{
  MarkerSearch search = { capture->sites, name, G_MAXINT64 };

  for (gsize i = 0; i < capture->n_tracks && after < G_MAXINT64; i++)
    if (!zoe_instants_visit (capture->tracks[i], ZOE_LANE_MARKERS, (ZoeSpan){ after + 1, search.earliest },
                             consider_marker, &search, NULL, error))
      return FALSE;
  *time = search.earliest;
  return *time < G_MAXINT64 ||
         fail_to_find (after == G_MININT64 ? "marker" : "marker after the range's start", name, error);
}
