#include "report/frame-report.h"

#include "report/aggregate.h"
#include "report/frame-choice.h"
#include "report/notices.h"

#define NONE G_MAXUINT32

/* What a branch shows, and its place among its siblings. */
typedef struct {
  double total_ns;
  double children_ns;
  guint64 calls;
  guint32 first_child;
  guint32 next_sibling;
  gboolean is_wanted; /* the name filter lets it through, or something beneath it */
} Figures;

typedef struct {
  ZoeFrameReport *report;
  const ZoeReportOptions *options;
  ZoeReportSection *section;
  ZoeMemo *memo;
  const ZoeAggregate *aggregate;
  Figures *figures; /* one more than the branches: the last is the parent of the roots */
} Maker;

static guint32
parent_of (const ZoeAggregate *aggregate, guint32 index)
{
  return MIN (zoe_branch_at (&aggregate->branches, index)->parent, aggregate->branches.count);
}

/* It has no time of its own, or one call that spans whole frames. */
static gboolean
only_holds (const ZoeBranch *branch, const ZoeCapture *capture)
{
  if (branch->parent == ZOE_TREE_NO_PARENT || (branch->calls == 0 && branch->total == 0))
    return TRUE;
  return branch->calls == 1 && branch->total == branch->max &&
         zoe_spans_whole_frames (capture, (ZoeSpan){ branch->call_start, branch->call_start + branch->max });
}

/* Going backwards finishes each branch's children before the branch. */
static Figures *
work_out_figures (const Maker *maker)
{
  const ZoeAggregate *aggregate = maker->aggregate;
  guint count = aggregate->branches.count;
  Figures *figures = zoe_large_new0 (Figures, count + 1);

  for (guint i = 0; i <= count; i++)
    figures[i].first_child = NONE;
  for (guint i = count; i-- > 0;) {
    const ZoeBranch *branch = zoe_branch_at (&aggregate->branches, i);
    gboolean holds = only_holds (branch, maker->report->capture);
    Figures *parent = &figures[parent_of (aggregate, i)];

    figures[i].calls = holds ? 0 : branch->calls;
    figures[i].total_ns = holds ? figures[i].children_ns : (double) branch->total + (double) branch->held;
    figures[i].is_wanted |=
        zoe_scope_has_name (&maker->options->scope, zoe_aggregate_get_label (aggregate, branch->label)->name);
    parent->children_ns += figures[i].total_ns;
    parent->is_wanted |= figures[i].is_wanted;
  }
  for (guint rank = count; rank-- > 0;) {
    guint32 i = g_array_index (aggregate->ranks, guint32, rank);

    figures[i].next_sibling = figures[parent_of (aggregate, i)].first_child;
    figures[parent_of (aggregate, i)].first_child = i;
  }
  return figures;
}

static double
mean_ms (const ZoeReportSection *section, double total_ns)
{
  return section->frames > 0 ? total_ns / (double) section->frames / 1e6 : 0;
}

static int
compare_times (gconstpointer a, gconstpointer b, gpointer figures)
{
  double left = ((const Figures *) figures)[*(const guint32 *) a].total_ns,
         right = ((const Figures *) figures)[*(const guint32 *) b].total_ns;
  return (left < right) - (left > right);
}

/* `levels` is how many more levels of zones may be shown, which limits the recursion. */
static void
add_rows (const Maker *maker, ZoeReportRow *parent, guint32 above, guint levels)
{
  const ZoeReportSection *section = maker->section;
  const Figures *figures = maker->figures;
  g_autoptr (GArray) shown = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint32 child = figures[above].first_child; child != NONE; child = figures[child].next_sibling)
    if (figures[child].is_wanted && mean_ms (section, figures[child].total_ns) >= maker->options->min_ms)
      g_array_append_val (shown, child);
  if (shown->len == 0)
    return;

  if (maker->options->by_time)
    g_array_sort_with_data (shown, compare_times, maker->figures);
  parent->children = g_new (ZoeReportRow, shown->len);
  g_ptr_array_add (maker->report->blocks, parent->children);
  for (guint i = 0; i < shown->len; i++) {
    guint32 index = g_array_index (shown, guint32, i);
    const ZoeBranch *branch = zoe_branch_at (&maker->aggregate->branches, index);
    const ZoeLabel *label = zoe_aggregate_get_label (maker->aggregate, branch->label);
    gboolean is_track = branch->parent == ZOE_TREE_NO_PARENT;
    double ms = mean_ms (section, figures[index].total_ns);
    ZoeReportRow *row = &parent->children[parent->n_children++];

    *row = (ZoeReportRow){
      .name = label->name,
      .is_track = is_track,
      .id = label->name_id,
      .ms = ms,
      .calls = is_track ? 1 : (double) figures[index].calls / (double) section->frames,
      .percent = section->total.ms > 0 ? 100 * ms / section->total.ms : 0,
    };
    if (is_track || levels > 1)
      add_rows (maker, row, index, levels - !is_track);
  }
}

static gint64
find_shortest_frame (const ZoeCapture *capture, const ZoeChosenFrames *chosen)
{
  gint64 shortest = chosen->indices->len > 0 ? G_MAXINT64 : 0;

  for (guint i = 0; i < chosen->indices->len; i++) {
    const ZoeFrame *frame = &capture->frames[g_array_index (chosen->indices, guint32, i)];
    shortest = MIN (shortest, frame->end - frame->start);
  }
  return shortest;
}

static guint
count_queues (const ZoeCapture *capture, const ZoeScope *scope)
{
  guint count = 0;

  for (gsize i = 0; i < capture->n_tracks; i++)
    count +=
        capture->tracks[i]->kind == ZOE_TRACK_GPU && zoe_scope_has_track (scope, capture, capture->tracks[i]);
  return count;
}

static gboolean
make_section (Maker maker, ZoeTrackKind kind, const ZoeChosenFrames *chosen, GPtrArray *notices,
              GCancellable *cancellable, GError **error)
{
  const ZoeCapture *capture = maker.report->capture;
  const ZoeScope *scope = &maker.options->scope;
  ZoeReportSection *section = maker.section;
  guint wanted = MIN (maker.options->depth, ZOE_REPORT_MOST_DEPTH) + 1;
  ZoeTreeOptions merging = { .levels = wanted };
  ZoeFrameLimits limits = { chosen->spans, kind == ZOE_TRACK_GPU ? 1U << kind : ~(1U << ZOE_TRACK_GPU),
                            find_shortest_frame (capture, chosen), maker.memo };
  g_autoptr (ZoeAggregate) aggregate =
      zoe_aggregate_new_that_fits (capture, scope, &merging, &limits, cancellable, error);
  if (aggregate == NULL)
    return FALSE;

  section->frames = chosen->frames;
  section->total = (ZoeReportRow){ .name = kind == ZOE_TRACK_GPU ? "GPU" : "CPU",
                                   .id = kind,
                                   .ms = mean_ms (section, chosen->total_ns),
                                   .calls = chosen->frames > 0 };
  section->total.percent = section->total.ms > 0 ? 100 : 0;
  if (merging.levels < wanted)
    g_ptr_array_add (
        notices,
        g_strdup_printf ("The %s tree stops at depth %u. At depth %u it would have more than %d rows.",
                         section->total.name, merging.levels - 1, wanted - 1, ZOE_MOST_PATHS));

  guint32 top = aggregate->branches.count;
  maker.aggregate = aggregate;
  maker.figures = work_out_figures (&maker);
  add_rows (&maker, &section->total, kind == ZOE_TRACK_GPU && count_queues (capture, scope) == 1 ? 0 : top,
            merging.levels);
  g_ptr_array_add (maker.report->names, g_bytes_ref (aggregate->texts_owner));
  g_free (maker.figures);
  return TRUE;
}

ZoeFrameReport *
zoe_frame_report_new_live (ZoeCapture *capture, const ZoeReportOptions *options, ZoeMemo *memo,
                           GCancellable *cancellable, GError **error)
{
  g_autoptr (ZoeFrameReport) report = g_new0 (ZoeFrameReport, 1);
  g_autoptr (GPtrArray) notices = zoe_notices_new_for_zones (capture, &options->scope);
  g_auto (ZoeFrameChoice) choice = { 0 };

  report->capture = zoe_capture_ref (capture);
  report->blocks = g_ptr_array_new_with_free_func (g_free);
  report->names = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  if (!zoe_frame_choice_init (&choice, capture, options->scope.range, notices, error) ||
      !make_section ((Maker){ report, options, &report->gpu, memo }, ZOE_TRACK_GPU, &choice.gpu, notices,
                     cancellable, error) ||
      !make_section ((Maker){ report, options, &report->cpu, memo }, ZOE_TRACK_CPU, &choice.cpu, notices,
                     cancellable, error))
    return NULL;

  if (memo != NULL)
    zoe_memo_sweep (memo);
  report->is_one_frame = choice.is_one_frame;
  report->notices = zoe_notices_finish (notices);
  return g_steal_pointer (&report);
}

ZoeFrameReport *
zoe_frame_report_new (ZoeCapture *capture, const ZoeReportOptions *options, GCancellable *cancellable,
                      GError **error)
{
  return zoe_frame_report_new_live (capture, options, NULL, cancellable, error);
}

void
zoe_frame_report_free (ZoeFrameReport *report)
{
  g_strfreev (report->notices);
  g_ptr_array_unref (report->blocks);
  g_ptr_array_unref (report->names);
  zoe_capture_unref (report->capture);
  g_free (report);
}
