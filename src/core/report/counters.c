#include "report/counters.h"

#include "report/notices.h"
#include "report/table.h"
#include "store/segment.h"

typedef struct {
  ZoeSpan range;
  const double *start; /* the total that the counter is given, until a value replaces it */
  double before;       /* its recorded total where the range starts */
  ZoeExtent extent;
} Reading;

static void
read_samples (Reading *reading, const ZoeRow *row)
{
  guint32 first = zoe_row_find (row, reading->range.start);

  for (guint32 i = first - (first > 0); i < row->count; i++) {
    ZoeZone sample = zoe_row_get (row, i);
    double total = zoe_sample_get_total (&sample);

    if (sample.start >= reading->range.end)
      break;
    if (i < first) {
      reading->before = total;
      continue;
    }
    reading->start = sample.flags & ZOE_SAMPLE_DELTA ? reading->start : NULL;
    zoe_extent_add (&reading->extent,
                    reading->start != NULL ? *reading->start + (total - reading->before) : total);
  }
}

/* Only the segments at the range's ends are opened, since the others have their extents at hand. */
static gboolean
read_counter (Reading *reading, const GPtrArray *segments, guint32 lane, GError **error)
{
  for (guint s = 0; s < segments->len; s++) {
    ZoeSegment *segment = segments->pdata[s];
    const ZoeNodeRow *row = zoe_node_find_row (&segment->node, (ZoeRowKey){ lane, 0 });

    if (row == NULL || row->span.start >= reading->range.end)
      continue;
    if (row->span.end < reading->range.start) {
      reading->before = row->extent->last;
    } else if (reading->start == NULL && row->span.start >= reading->range.start &&
               row->span.end < reading->range.end) {
      zoe_extent_join (&reading->extent, row->extent);
    } else {
      g_autoptr (ZoeBody) body = zoe_segment_load (segment, error);
      if (body == NULL)
        return FALSE;
      read_samples (reading, zoe_body_row (body, segment, row));
    }
  }
  return TRUE;
}

static void
fill_row (ZoeCounterRow *row, const Reading *reading)
{
  ZoeExtent extent = reading->extent;

  row->samples = extent.count;
  if (extent.count == 0)
    zoe_extent_add (&extent, reading->start != NULL ? *reading->start : reading->before);
  row->last = extent.last;
  row->min = extent.least <= extent.most ? extent.least : NAN;
  row->max = extent.least <= extent.most ? extent.most : NAN;
}

static int
compare_rows (gconstpointer a, gconstpointer b)
{
  const ZoeCounterRow *left = a, *right = b;
  return left->process != right->process ? (int) left->process - (int) right->process
                                         : strcmp (left->name, right->name);
}

/* The rows are in order. */
static void
give_units (GArray *rows, const ZoeCapture *capture)
{
  for (gsize i = 0; i < capture->n_facts; i++) {
    const ZoeFact *fact = &capture->facts[i];
    guint index;

    if (fact->kind == ZOE_FACT_UNIT &&
        g_array_binary_search (rows, &(ZoeCounterRow){ fact->key, .process = fact->process }, compare_rows,
                               &index))
      g_array_index (rows, ZoeCounterRow, index).unit = fact->value;
  }
}

ZoeCounters *
zoe_counters_new (ZoeCapture *capture, const ZoeScope *scope, GHashTable *starts, GCancellable *cancellable,
                  GError **error)
{
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (ZoeCounterRow));

  scope = zoe_scope_or_all (scope);
  for (gsize t = 0; t < capture->n_tracks; t++) {
    const ZoeTrack *track = capture->tracks[t];
    g_autoptr (GPtrArray) segments = NULL;

    for (guint i = track->n_lanes; i-- > 0 && track->lanes[i].lane >= ZOE_LANE_COUNTERS;) {
      const char *name = capture->sites[track->lanes[i].lane - ZOE_LANE_COUNTERS].name;
      Reading reading = { scope->range, starts != NULL ? g_hash_table_lookup (starts, name) : NULL, 0,
                          ZOE_EXTENT_EMPTY };
      if (!zoe_scope_has_name (scope, name))
        continue;

      segments = segments != NULL ? segments : zoe_track_list_segments (track, NULL);
      if (g_cancellable_set_error_if_cancelled (cancellable, error) ||
          !read_counter (&reading, segments, track->lanes[i].lane, error))
        return NULL;

      ZoeCounterRow row = { name, .process = track->process };
      fill_row (&row, &reading);
      g_array_append_val (rows, row);
    }
  }

  g_autoptr (GPtrArray) notices = zoe_notices_new (capture);
  ZoeCounters *counters = g_new (ZoeCounters, 1);
  g_array_sort (rows, compare_rows);
  give_units (rows, capture);
  counters->rows = g_array_steal (rows, &counters->n_rows);
  counters->notices = zoe_notices_finish (notices);
  counters->capture = zoe_capture_ref (capture);
  return counters;
}

void
zoe_counters_free (ZoeCounters *counters)
{
  g_free (counters->rows);
  g_strfreev (counters->notices);
  zoe_capture_unref (counters->capture);
  g_free (counters);
}

char *
zoe_counters_print (const ZoeCounters *counters, ZoeReportStyle style)
{
  const ZoeColumn columns[] = {
    { "name", "Counter" },    { "program", counters->capture->n_processes > 1 ? "Program" : NULL },
    { "samples", "Samples" }, { "final", "Final" },
    { "min", "Min" },         { "max", "Max" },
    { "unit", "Unit" },
  };
  ZoeTable *table = zoe_table_new (style, columns, G_N_ELEMENTS (columns));

  for (gsize i = 0; i < counters->n_rows; i++) {
    const ZoeCounterRow *row = &counters->rows[i];

    zoe_table_add_text (table, row->name);
    zoe_table_add_text (table, counters->capture->processes[row->process].name);
    zoe_table_add_integer (table, (gint64) row->samples);
    zoe_table_add_real (table, row->last);
    zoe_table_add_real (table, row->min);
    zoe_table_add_real (table, row->max);
    zoe_table_add_text (table, row->unit);
  }
  return zoe_table_finish (table, "counters", counters->notices);
}
