#include "ui/pages/hitches.h"

#include "analysis/hitches.h"
#include "analysis/words.h"
#include "report/identity.h"

#include <glib/gi18n.h>
#include <math.h>

char *
zoe_name_cause (const ZoeSheet *sheet, gconstpointer row)
{
  const ZoeCause *cause = row;
  return g_strdup (cause->kind == ZOE_CAUSE_OUTSIDE ? _ ("Outside any zone") : cause->name);
}

guint64
zoe_identify_cause (gconstpointer row)
{
  const ZoeCause *cause = row;
  g_autofree char *path = zoe_word_path (cause->thread, cause->path);
  return zoe_id_mix_text (0, path);
}

/* A group, or beneath it one of its frames. */
typedef struct {
  const ZoeHitchGroup *group;
  guint depth;
  guint64 number; /* for a group, its slowest's */
  gint64 length;
} Hitch;

static char *
name_hitch (const ZoeSheet *sheet, gconstpointer row)
{
  const Hitch *hitch = row;
  g_autofree char *cause = zoe_name_cause (sheet, hitch->group->cause);
  return hitch->depth > 0 ? zoe_format_figure ((double) hitch->number, ZOE_UNIT_FRAME)
                          : g_strdup_printf ("%u × %s", hitch->group->n_frames, cause);
}

static guint64
identify_hitch (gconstpointer row)
{
  const Hitch *hitch = row;
  return hitch->depth > 0 ? hitch->number : zoe_identify_cause (hitch->group->cause);
}

static double
get_excess (const ZoeSheet *sheet, gconstpointer row)
{
  const Hitch *hitch = row;
  return hitch->depth > 0 ? NAN : (double) hitch->group->excess;
}

static char *
describe_rhythm (const ZoeSheet *sheet, gconstpointer row)
{
  const Hitch *hitch = row;
  gulong frames = hitch->group->every_frames;

  if (hitch->depth > 0 || (frames == 0 && hitch->group->every_time == 0))
    return NULL;
  return frames > 0 ? g_strdup_printf (ngettext ("%lu frame", "%lu frames", frames), frames)
                    : zoe_format_figure ((double) hitch->group->every_time, ZOE_UNIT_TIME);
}

static char *
locate (const ZoeSheet *sheet, gconstpointer hitch)
{
  const ZoeCause *cause = ((const Hitch *) hitch)->group->cause;
  return zoe_word_path (cause->thread, cause->path);
}

static const ZoeSheetColumn hitch_columns[] = {
  { N_ ("Hitches"), ZOE_UNIT_TEXT, .text = name_hitch },
  { N_ ("Extra"), ZOE_UNIT_CHANGE, .figure = get_excess },
  { N_ ("Longest"), ZOE_UNIT_TIME, ZOE_FIELD (Hitch, length) },
  { N_ ("Every"), ZOE_UNIT_TEXT, .text = describe_rhythm, .width = 90 },
};

static const ZoeSheetKind hitch_kind = { "hitches",
                                         hitch_columns,
                                         G_N_ELEMENTS (hitch_columns),
                                         sizeof (Hitch),
                                         ZOE_FIELD (Hitch, depth),
                                         .identify = identify_hitch,
                                         .remark = locate };

/* In one pass, since only a search of all the frames finds one by its number. */
static void
find_lengths (const ZoeCapture *capture, Hitch *rows, gsize count)
{
  g_autoptr (GHashTable) frames = g_hash_table_new (g_int64_hash, g_int64_equal);

  for (gsize i = 0; i < count; i++)
    g_hash_table_insert (frames, &rows[i].number, NULL);
  for (gsize i = count > 0 ? capture->n_frames : 0; i-- > 0;)
    if (g_hash_table_contains (frames, &capture->frames[i].number))
      g_hash_table_replace (frames, (gpointer) &capture->frames[i].number, (gpointer) &capture->frames[i]);
  for (gsize i = 0; i < count; i++) {
    const ZoeFrame *frame = g_hash_table_lookup (frames, &rows[i].number);
    rows[i].length = frame->end - frame->start;
  }
}

/* A rhythm needs more than the latest frames to show. */
static ZoeSheet *
group_hitches (const ZoeQuestion *question, GCancellable *cancellable, GError **error)
{
  ZoeHitches *hitches = zoe_hitches_new (
      question->capture, question->coverage == ZOE_COVERS_RANGE ? question->range : ZOE_RANGE_ALL,
      cancellable, error);
  if (!hitches)
    return NULL;

  Hitch *rows = g_new (Hitch, hitches->n_groups + hitches->n_explained);
  gsize count = 0;
  for (const ZoeHitchGroup *group = hitches->groups; group != hitches->groups + hitches->n_groups; group++) {
    rows[count++] = (Hitch){ group, 0, group->slowest };
    for (guint i = 0; i < group->n_frames; i++)
      rows[count++] = (Hitch){ group, 1, group->frames[i] };
  }
  find_lengths (question->capture, rows, count);

  ZoeSheet *sheet = zoe_sheet_new (&hitch_kind, question->capture, rows, count);
  gulong found = hitches->n_hitches;
  zoe_sheet_keep (sheet, rows, g_free);
  zoe_sheet_keep (sheet, hitches, (GDestroyNotify) zoe_hitches_free);
  sheet->summary =
      hitches->n_explained < found
          ? g_strdup_printf (_ ("The worst %lu of %lu hitches"), (gulong) hitches->n_explained, found)
          : g_strdup_printf (ngettext ("%lu hitch", "%lu hitches", found), found);
  return sheet;
}

static void
visit_hitch (ZoeView *view, const ZoeSheet *sheet, gconstpointer hitch)
{
  gsize frame;
  if (zoe_find_numbered_frame (zoe_view_get_capture (view), ((const Hitch *) hitch)->number, &frame, NULL))
    zoe_view_go_to_frame (view, frame);
}

GtkWidget *
zoe_hitches_page_new (ZoeView *view)
{
  static const ZoePageKind kind = {
    &hitch_kind, N_ ("Hitches"), N_ ("No frame took half as long again as those around it"),
    NULL,        group_hitches,  visit_hitch,
    TRUE
  };
  return GTK_WIDGET (zoe_page_new (&kind, view));
}
