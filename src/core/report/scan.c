#include "report/scan-private.h"

#include "store/workers.h"

#define ZONES_A_WORKER 20000 /* fewer are not worth waking a thread for */
#define NO_DEPTH G_MAXUINT32

typedef struct {
  ZoePlan *plan;
  gpointer state;
  ZoeJob *job;
  GError *error;
} Worker;

static guint32
top_of (const ZoeSegment *segment)
{
  const ZoeNodeRow *rows = segment->node.rows;
  return segment->node.n_rows > 0 && rows->key.lane == 0 ? rows->key.depth : NO_DEPTH;
}

/* A zone that counts may have begun before the range, and its self time needs all of its children. */
static gboolean
reach_back (ZoePlan *plan, const ZoeTrack *track, ZoeSpan *range, GError **error)
{
  g_autoptr (GPtrArray) segments = zoe_track_list_segments (track, range);
  gint64 start = range->start;

  for (guint s = 0; s < segments->len && track->kind == ZOE_TRACK_CPU; s++) {
    ZoeSegment *segment = segments->pdata[s];
    if (top_of (segment) == NO_DEPTH || segment->node.rows->span.start > start)
      continue;

    g_autoptr (ZoeBody) body = zoe_segment_load (segment, error);
    if (body == NULL)
      return FALSE;
    for (guint i = 0; i < body->n_rows && segment->node.rows[i].key.lane == 0; i++) {
      ZoeZone first = zoe_row_get (&body->rows[i].zones, 0);
      if (zoe_call_filter_judge (&plan->filter, &first, zoe_zone_charged_at (&first, track->kind)) &
          ZOE_CALL_COUNTS)
        range->start = MIN (range->start, first.start);
    }
  }
  return TRUE;
}

static gboolean
plan_track (ZoePlan *plan, guint track_index, GError **error)
{
  const ZoeTrack *track = plan->scan->capture->tracks[track_index];
  ZoeSpan range = { plan->filter.spans[0].start, plan->filter.spans[plan->filter.count - 1].end };

  if (!reach_back (plan, track, &range, error))
    return FALSE;

  g_autoptr (GPtrArray) segments = zoe_track_list_segments (track, &(ZoeSpan){ range.start, G_MAXINT64 });
  guint first = plan->pieces->len, end = first + segments->len;
  ZoePiece *pieces = (ZoePiece *) g_array_set_size (plan->pieces, end)->data;
  for (guint i = end; i-- > first;) {
    ZoeSegment *segment = segments->pdata[i - first];
    ZoePiece piece = { segment,          track_index, segment->node.charged.start <= range.end,
                       top_of (segment), i + 1,       end };

    while (piece.higher < end && pieces[piece.higher].top >= piece.top)
      piece.higher = pieces[piece.higher].higher;
    pieces[i] = piece;
    plan->zones += piece.is_wanted ? segment->node.zones : 0;
  }
  return TRUE;
}

/* A zone that is open at a segment's end is the next to be stored in its row, unless a gap took it. */
gboolean
zoe_scan_look_ahead (const ZoePiece *pieces, guint index, const ZoeBody *body, ZoeOpenCall *open,
                     guint32 n_open, GPtrArray *bodies, GError **error)
{
  guint end = pieces[index].end, closer = index + 1, loaded = index;

  for (guint32 depth = n_open; depth-- > 0;) {
    ZoeOpening opening = body->open[depth];

    open[depth] = (ZoeOpenCall){ { opening.start, opening.start, 0, opening.site, ZOE_ZONE_HOLDER } };
    while (closer < end && pieces[closer].top > depth)
      closer = pieces[closer].higher;

    const ZoeNodeRow *place =
        closer < end ? zoe_node_find_row (&pieces[closer].segment->node, (ZoeRowKey){ 0, depth }) : NULL;
    if (place == NULL || place->span.start != opening.start)
      continue;
    if (loaded != closer) {
      ZoeBody *later = zoe_segment_load (pieces[loaded = closer].segment, error);
      if (later == NULL)
        return FALSE;
      g_ptr_array_add (bodies, later);
    }

    const ZoeRow *row = zoe_body_row (bodies->pdata[bodies->len - 1], pieces[closer].segment, place);
    ZoeZone zone = zoe_row_get (row, 0);
    if (zone.site == opening.site)
      open[depth] = (ZoeOpenCall){ zone, zoe_row_get_details (row, 0) };
  }
  return TRUE;
}

/* How many of the zones that a segment leaves open may hold one that it stores. The rest add nothing here. */
static guint32
count_open_ancestors (const ZoeNode *node, const ZoeBody *body)
{
  guint32 count = body->n_open, row = node->n_rows;

  for (gint64 latest = G_MININT64; count > 0; count--) {
    for (; row > 0 && zoe_row_key_compare (node->rows[row - 1].key, (ZoeRowKey){ 0, count }) >= 0; row--)
      latest = node->rows[row - 1].key.lane == 0 ? MAX (latest, node->rows[row - 1].span.end) : latest;
    if (latest >= body->open[count - 1].start)
      break;
  }
  return count;
}

gboolean
zoe_scan_read_piece (const ZoePlan *plan, ZoeUnpacker *unpacker, guint index, GError **error)
{
  const ZoePiece *pieces = (const ZoePiece *) plan->pieces->data, *piece = &pieces[index];
  g_autoptr (ZoeBody) body = g_cancellable_set_error_if_cancelled (plan->cancellable, error)
                                 ? NULL
                                 : zoe_segment_load (piece->segment, error);
  if (body == NULL)
    return FALSE;

  g_autoptr (GPtrArray) bodies = g_ptr_array_new_with_free_func ((GDestroyNotify) zoe_body_unref);
  guint32 n_open = count_open_ancestors (&piece->segment->node, body);
  ZoeOpenCall *open = zoe_unpacker_lend_room (unpacker, n_open);
  ZoeBatch batch = { plan->scan->capture->tracks[piece->track_index], piece->track_index,
                     (guint64) index << 32 };
  return zoe_scan_look_ahead (pieces, index, body, open, n_open, bodies, error) &&
         zoe_unpacker_add (unpacker, batch, piece->segment, body, open, n_open, error);
}

static void
work (gpointer data)
{
  Worker *worker = data;
  ZoePlan *plan = worker->plan;
  g_autoptr (ZoeUnpacker) unpacker = zoe_unpacker_new (plan->scan, worker->state, &plan->filter);

  while (!g_atomic_int_get (&plan->has_failed)) {
    guint index = (guint) g_atomic_int_add (&plan->next, 1);

    if (index >= plan->pieces->len)
      break;
    if (g_array_index (plan->pieces, ZoePiece, index).is_wanted &&
        !zoe_scan_read_piece (plan, unpacker, index, &worker->error))
      g_atomic_int_set (&plan->has_failed, TRUE);
  }
}

static GPtrArray *
run_workers (ZoePlan *plan, GError **error)
{
  const ZoeScan *scan = plan->scan;
  guint cores = scan->is_serial ? 1 : zoe_count_workers ();
  guint count = (guint) MIN (1 + plan->zones / ZONES_A_WORKER, MAX (cores, 1));
  g_autoptr (GPtrArray) states = g_ptr_array_new_with_free_func (scan->free_worker);
  g_autofree Worker *workers = g_new0 (Worker, count);
  GError *failure = NULL;

  g_assert (count > 0);
  for (guint i = 0; i < count; i++) {
    workers[i] = (Worker){ plan, scan->new_worker != NULL ? scan->new_worker (scan->data) : scan->data };
    g_ptr_array_add (states, workers[i].state);
    if (i > 0)
      workers[i].job = zoe_job_start (work, &workers[i]);
  }
  work (workers);
  for (guint i = 0; i < count; i++) {
    if (i > 0)
      zoe_job_finish (workers[i].job);
    if (failure == NULL)
      failure = g_steal_pointer (&workers[i].error);
    g_clear_error (&workers[i].error);
  }
  if (failure == NULL)
    return g_steal_pointer (&states);
  g_propagate_error (error, failure);
  return NULL;
}

GPtrArray *
zoe_scan_run (const ZoeScan *scan, GCancellable *cancellable, GError **error)
{
  const ZoeCapture *capture = scan->capture;
  g_autoptr (GArray) pieces = g_array_new (FALSE, FALSE, sizeof (ZoePiece));
  g_autofree guint8 *hidden = scan->scope->categories != NULL ? g_malloc (capture->n_sites) : NULL;
  ZoePlan plan = { scan, cancellable, { &scan->scope->range, 1, .hidden = hidden }, pieces };

  if (scan->spans != NULL) {
    plan.filter.spans = (const ZoeSpan *) scan->spans->data;
    plan.filter.count = scan->spans->len;
  }
  for (guint32 site = 0; hidden != NULL && site < capture->n_sites; site++)
    hidden[site] = !zoe_scope_has_category (scan->scope, capture, site);
  for (guint i = 0; i < capture->n_tracks && plan.filter.count > 0; i++) {
    const ZoeTrack *track = capture->tracks[i];

    if (track->kind != ZOE_TRACK_SHARED && (scan->kinds == 0 || scan->kinds >> track->kind & 1) &&
        zoe_scope_has_track (scan->scope, capture, track) && !plan_track (&plan, i, error))
      return NULL;
  }
  return scan->memo == NULL || hidden != NULL || zoe_scan_recall_runs (&plan, error)
             ? run_workers (&plan, error)
             : NULL;
}
