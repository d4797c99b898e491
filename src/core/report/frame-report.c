#include "report/frame-report.h"

#include "report/aggregate.h"
#include "report/frame-choice.h"

#define NONE G_MAXUINT32

/* What a node shows, and its place among its siblings. */
typedef struct {
  double total_ns;
  double children_ns;
  guint64 calls;
  guint32 first_child;
  guint32 next_sibling;
} Figures;

typedef struct {
  ZoeFrameReport *report;
  const ZoeReportOptions *options;
  ZoeReportSection *section;
  const ZoeAggregateNode *nodes;
  Figures *figures;
} Maker;

/* Going backwards finishes each node's children before the node. */
static Figures *
work_out_figures (const ZoeCapture *capture, const ZoeAggregateNode *nodes, guint count)
{
  Figures *figures = g_new0 (Figures, count);

  for (guint i = 0; i < count; i++)
    figures[i] = (Figures){ .first_child = NONE, .next_sibling = NONE };
  for (guint i = count; i-- > 0;) {
    const ZoeAggregateNode *node = &nodes[i];
    gboolean only_holds = zoe_aggregate_node_only_holds (node, capture);

    figures[i].calls = only_holds ? 0 : node->calls;
    figures[i].total_ns = only_holds ? figures[i].children_ns : (double) node->total;
    if (node->parent != i && node->first_start != G_MAXINT64) {
      figures[node->parent].children_ns += figures[i].total_ns;
      figures[i].next_sibling = figures[node->parent].first_child;
      figures[node->parent].first_child = i;
    }
  }
  return figures;
}

static double
mean_ms (const ZoeReportSection *section, double total_ns)
{
  return section->frames > 0 ? total_ns / (double) section->frames / 1e6 : 0;
}

static int
compare_siblings (gconstpointer a, gconstpointer b, gpointer data)
{
  const Maker *maker = data;
  guint32 left = *(const guint32 *) a, right = *(const guint32 *) b;
  double left_ns = maker->figures[left].total_ns, right_ns = maker->figures[right].total_ns;
  gint64 left_start = maker->nodes[left].first_start, right_start = maker->nodes[right].first_start;

  if (maker->options->by_time && left_ns != right_ns)
    return left_ns < right_ns ? 1 : -1;
  /* Threads stay in the timeline's order. */
  return maker->nodes[left].parent == left ? 0 : (left_start > right_start) - (left_start < right_start);
}

static GArray *
list_children (const Maker *maker, guint32 node)
{
  GArray *children = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint32 child = maker->figures[node].first_child; child != NONE;
       child = maker->figures[child].next_sibling)
    g_array_append_val (children, child);
  return children;
}

/* `levels` is how many more levels of zones may be shown. `tracks` names the roots among `nodes`. */
static void
add_rows (Maker *maker, ZoeReportRow *parent, GArray *nodes, guint levels, GHashTable *tracks)
{
  const ZoeReportSection *section = maker->section;

  if (nodes->len == 0)
    return;

  g_array_sort_with_data (nodes, compare_siblings, maker);
  parent->children = g_new (ZoeReportRow, nodes->len);
  g_ptr_array_add (maker->report->blocks, parent->children);
  for (guint i = 0; i < nodes->len; i++) {
    guint32 node = g_array_index (nodes, guint32, i), name_id = maker->nodes[node].name_id;
    const ZoeTrack *track = tracks != NULL ? g_hash_table_lookup (tracks, GUINT_TO_POINTER (node)) : NULL;
    double ms = mean_ms (section, maker->figures[node].total_ns);

    if (ms < maker->options->min_ms)
      continue;

    ZoeReportRow *row = &parent->children[parent->n_children++];
    *row = (ZoeReportRow){
      .name = track != NULL ? track->name : maker->report->capture->sites[name_id].name,
      .is_track = track != NULL,
      .id = track != NULL ? track->id : name_id,
      .ms = ms,
      .calls = track != NULL ? 1 : (double) maker->figures[node].calls / (double) section->frames,
      .percent = section->total.ms > 0 ? 100 * ms / section->total.ms : 0,
    };
    if (track != NULL || levels > 1) {
      g_autoptr (GArray) children = list_children (maker, node);
      add_rows (maker, row, children, levels - (track == NULL), NULL);
    }
  }
}

static gboolean
make_section (Maker maker, ZoeTrackKind kind, const ZoeChosenFrames *chosen, GCancellable *cancellable,
              GError **error)
{
  const ZoeCapture *capture = maker.report->capture;
  ZoeReportSection *section = maker.section;
  g_autoptr (ZoeAggregate) aggregate = zoe_aggregate_new (capture, maker.options->depth);
  g_autoptr (GHashTable) tracks = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) roots = g_array_new (FALSE, FALSE, sizeof (guint32));
  guint count = 0;

  section->frames = chosen->frames;
  section->total = (ZoeReportRow){ .name = kind == ZOE_TRACK_GPU ? "GPU" : "CPU",
                                   .id = kind,
                                   .ms = mean_ms (section, chosen->total_ns),
                                   .calls = chosen->frames > 0 };
  section->total.percent = section->total.ms > 0 ? 100 : 0;

  for (gsize i = 0; i < capture->n_tracks; i++) {
    guint32 root = count;

    if (capture->tracks[i]->kind != kind)
      continue;
    if (!zoe_aggregate_add_track (aggregate, capture->tracks[i], chosen->spans, cancellable, error))
      return FALSE;
    maker.nodes = zoe_aggregate_get_nodes (aggregate, &count);
    g_hash_table_insert (tracks, GUINT_TO_POINTER (root), capture->tracks[i]);
    if (maker.nodes[root].first_start != G_MAXINT64)
      g_array_append_val (roots, root);
  }
  if (roots->len == 0)
    return TRUE;

  maker.figures = work_out_figures (capture, maker.nodes, count);
  guint levels = MIN (maker.options->depth, ZOE_REPORT_MOST_DEPTH) + 1;
  if (kind == ZOE_TRACK_GPU && g_hash_table_size (tracks) == 1) {
    g_autoptr (GArray) zones = list_children (&maker, 0);
    add_rows (&maker, &section->total, zones, levels, NULL);
  } else {
    add_rows (&maker, &section->total, roots, levels, tracks);
  }
  g_free (maker.figures);
  return TRUE;
}

/* The top of a tree that is too large is still right, and still worth having. */
static gboolean
make_section_that_fits (Maker maker, ZoeTrackKind kind, const ZoeChosenFrames *chosen, GPtrArray *notices,
                        GCancellable *cancellable, GError **error)
{
  ZoeReportOptions options = *maker.options;
  guint wanted = options.depth;
  GError *failure = NULL;

  maker.options = &options;
  while (!make_section (maker, kind, chosen, cancellable, &failure)) {
    if (options.depth == 0 || !g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_NO_SPACE)) {
      g_propagate_error (error, failure);
      return FALSE;
    }
    g_clear_error (&failure);
    options.depth /= 2;
  }
  if (options.depth < wanted)
    g_ptr_array_add (
        notices,
        g_strdup_printf ("The %s tree stops at depth %u. At depth %u it would have more than %d rows.",
                         maker.section->total.name, options.depth, wanted, ZOE_AGGREGATE_MOST_NODES));
  return TRUE;
}

ZoeFrameReport *
zoe_frame_report_new (ZoeCapture *capture, const ZoeReportOptions *options, GCancellable *cancellable,
                      GError **error)
{
  g_autoptr (ZoeFrameReport) report = g_new0 (ZoeFrameReport, 1);
  g_autoptr (GPtrArray) notices = g_ptr_array_new_with_free_func (g_free);
  g_auto (ZoeFrameChoice) choice = { 0 };

  report->capture = zoe_capture_ref (capture);
  report->blocks = g_ptr_array_new_with_free_func (g_free);
  for (char **notice = capture->notices; *notice != NULL; notice++)
    g_ptr_array_add (notices, g_strdup (*notice));
  if (capture->gpu_alignment < 0)
    g_ptr_array_add (
        notices,
        g_strdup ("The GPU's clock could not be read reliably, so where its zones start is an estimate."));

  if (!zoe_frame_choice_init (&choice, capture, options->range, notices, error) ||
      !make_section_that_fits ((Maker){ report, options, &report->gpu }, ZOE_TRACK_GPU, &choice.gpu, notices,
                               cancellable, error) ||
      !make_section_that_fits ((Maker){ report, options, &report->cpu }, ZOE_TRACK_CPU, &choice.cpu, notices,
                               cancellable, error))
    return NULL;

  report->is_one_frame = choice.is_one_frame;
  g_ptr_array_add (notices, NULL);
  report->notices = (GStrv) g_ptr_array_steal (notices, NULL);
  return g_steal_pointer (&report);
}

void
zoe_frame_report_free (ZoeFrameReport *report)
{
  g_strfreev (report->notices);
  g_ptr_array_unref (report->blocks);
  zoe_capture_unref (report->capture);
  g_free (report);
}
