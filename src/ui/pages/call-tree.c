#include "report/frame-choice.h"
#include "report/tree.h"
#include "ui/pages/builders.h"
#include "ui/timeline/describe.h"

#include <glib/gi18n.h>
#include <math.h>

#define FIELD(member) ZOE_FIELD (ZoeTreeNode, member)
#define NO_ZONE (ZOE_NODE_IS_TRACK | ZOE_NODE_IS_MARKER)

static guint64
identify (gconstpointer node)
{
  return ((const ZoeTreeNode *) node)->id;
}

static const char *
get_zone (gconstpointer row)
{
  const ZoeTreeNode *node = row;
  return node->flags & NO_ZONE ? NULL : node->name;
}

static gboolean
is_blank (gconstpointer node)
{
  return (((const ZoeTreeNode *) node)->flags & ZOE_NODE_IS_MARKER) != 0;
}

/* Idle workers would otherwise take most of the width. */
static double
weigh (const ZoeSheet *sheet, gconstpointer row)
{
  const ZoeTreeNode *node = row;
  return node->flags & NO_ZONE || sheet->waits[node->name_id] == ZOE_WAITS_IDLE ? 0 : (double) node->total;
}

static ZoeColor
tint (const ZoeSheet *sheet, gconstpointer row, const ZoePalette *palette)
{
  const ZoeTreeNode *node = row;
  return node->flags & NO_ZONE || sheet->waits[node->name_id] ? palette->wait
                                                              : zoe_palette_zone_color (palette, node->name);
}

static double
count_calls (const ZoeSheet *sheet, gconstpointer row)
{
  const ZoeTreeNode *node = row;
  return node->flags & ZOE_NODE_IS_TRACK ? NAN : (double) node->calls;
}

static char *
name (const ZoeSheet *sheet, gconstpointer row)
{
  const ZoeTreeNode *node = row;
  if (node->flags & ZOE_NODE_IS_MARKER)
    return g_strdup_printf (_ ("↑ back to %s"), node->name);
  if (node->depth == 0 && node->kind == ZOE_TRACK_GPU && !(node->flags & ZOE_NODE_IS_TRACK))
    return g_strdup_printf (_ ("%s (GPU)"), node->name);
  return g_strconcat (node->name, node->flags & ZOE_NODE_IS_REENTERED ? " ↻" : "", NULL);
}

static char *
label (const ZoeSheet *sheet, gconstpointer row)
{
  const ZoeTreeNode *node = row;
  g_autofree char *shown = zoe_abridge (node->name, 200);
  g_autofree char *time = zoe_format_figure (
      sheet->links[node - (const ZoeTreeNode *) sheet->rows].weight / sheet->divisor, ZOE_UNIT_TIME);
  return g_strconcat (shown, " · ", time, NULL);
}

static char *
locate (const ZoeSheet *sheet, gconstpointer row)
{
  const ZoeTreeNode *node = row;
  return node->file ? g_strdup_printf ("%s:%u", node->file, node->line) : NULL;
}

static char *
list_deltas (const ZoeSheet *sheet, gconstpointer row)
{
  const ZoeTreeNode *node = row;
  GString *text = g_string_new (NULL);

  for (const ZoeDelta *delta = node->deltas; delta != node->deltas + node->n_deltas; delta++)
    g_string_append_printf (text, _ ("%s %+g (own %+g)  "), delta->counter, delta->inclusive / sheet->divisor,
                            delta->own / sheet->divisor);
  return g_string_free (text, FALSE);
}

static double
mean_ticks (const ZoeSheet *sheet, gconstpointer node)
{
  return zoe_ticks_get_mean (&((const ZoeTreeNode *) node)->ticks);
}

static const ZoeSheetColumn columns[] = {
  { N_ ("Zone"), ZOE_UNIT_TEXT, .text = name },
  { N_ ("Total"), ZOE_UNIT_TIME, FIELD (total), ZOE_SUM },
  { N_ ("Self"), ZOE_UNIT_TIME, FIELD (self), ZOE_SUM },
  { N_ ("Calls"), ZOE_UNIT_NUMBER, .figure = count_calls, ZOE_SUM },
  { N_ ("Of Parent"), ZOE_UNIT_PERCENT, FIELD (percent_of_parent) },
  { N_ ("Share"), ZOE_UNIT_PERCENT, FIELD (percent), ZOE_EXTRA },
  { N_ ("Mean"), ZOE_UNIT_TIME, FIELD (mean), ZOE_EXTRA },
  { N_ ("Mean Self"), ZOE_UNIT_TIME, FIELD (mean_self), ZOE_EXTRA },
  { N_ ("Shortest"), ZOE_UNIT_TIME, FIELD (min), ZOE_EXTRA },
  { N_ ("Longest"), ZOE_UNIT_TIME, FIELD (max), ZOE_EXTRA },
  { N_ ("Allocations"), ZOE_UNIT_NUMBER, FIELD (inclusive.allocations), ZOE_SUM, ZOE_EXTRA },
  { N_ ("Own Allocations"), ZOE_UNIT_NUMBER, FIELD (own.allocations), ZOE_SUM, ZOE_EXTRA },
  { N_ ("Allocated"), ZOE_UNIT_BYTES, FIELD (inclusive.allocated_bytes), ZOE_SUM, ZOE_EXTRA },
  { N_ ("Own Allocated"), ZOE_UNIT_BYTES, FIELD (own.allocated_bytes), ZOE_SUM, ZOE_EXTRA },
  { N_ ("Frees"), ZOE_UNIT_NUMBER, FIELD (inclusive.frees), ZOE_SUM, ZOE_EXTRA },
  { N_ ("Own Frees"), ZOE_UNIT_NUMBER, FIELD (own.frees), ZOE_SUM, ZOE_EXTRA },
  { N_ ("Freed"), ZOE_UNIT_BYTES, FIELD (inclusive.freed_bytes), ZOE_SUM, ZOE_EXTRA },
  { N_ ("Own Freed"), ZOE_UNIT_BYTES, FIELD (own.freed_bytes), ZOE_SUM, ZOE_EXTRA },
  { N_ ("Overhead"), ZOE_UNIT_TIME, FIELD (inclusive.overhead), ZOE_SUM, ZOE_EXTRA },
  { N_ ("Own Overhead"), ZOE_UNIT_TIME, FIELD (own.overhead), ZOE_SUM, ZOE_EXTRA },
  { N_ ("Ticks"), ZOE_UNIT_NUMBER, FIELD (ticks.total), ZOE_SUM, ZOE_EXTRA, .width = 110 },
  { N_ ("Self Ticks"), ZOE_UNIT_NUMBER, FIELD (ticks.self), ZOE_SUM, ZOE_EXTRA, .width = 110 },
  { N_ ("Mean Ticks"), ZOE_UNIT_NUMBER, .figure = mean_ticks, ZOE_EXTRA },
  { N_ ("Most Ticks"), ZOE_UNIT_NUMBER, FIELD (ticks.max), ZOE_EXTRA },
  { N_ ("Counters"), ZOE_UNIT_TEXT, .text = list_deltas, ZOE_EXTRA },
  { N_ ("Source"), ZOE_UNIT_TEXT, .text = locate, ZOE_EXTRA },
};

static const ZoeSheetKind sheet_kind = {
  "call-tree", columns,  G_N_ELEMENTS (columns), sizeof (ZoeTreeNode), FIELD (depth),  FIELD (kind), identify,
  get_zone,    is_blank, .weigh = weigh,         .tint = tint,         .label = label,
};

static ZoeTree *
add_up (const ZoeCapture *capture, ZoeScope scope, const ZoeTreeOptions *options, const ZoeSpan *spans,
        guint n_spans, GCancellable *cancellable, GError **error)
{
  if (n_spans == 1) {
    scope.range = *spans;
    return zoe_tree_new (capture, &scope, options, cancellable, error);
  }

  g_autoptr (ZoeAggregate) aggregate = zoe_aggregate_new (options);
  for (guint i = 0; i < n_spans; i++) {
    scope.range = spans[i];
    if (!zoe_aggregate_add (aggregate, capture, &scope, cancellable, error))
      return NULL;
  }
  return zoe_aggregate_view (aggregate, &scope, options);
}

/* One divisor serves all rows, so the frames are those that have their GPU side too, if any do. */
static gboolean
choose_frames (const ZoeQuestion *question, ZoeFrameChoice *choice, const ZoeChosenFrames **frames)
{
  g_autoptr (GPtrArray) notices = g_ptr_array_new_with_free_func (g_free);

  if (!zoe_frame_choice_init (choice, question->capture, question->range, notices, NULL) ||
      choice->is_one_frame)
    return FALSE;
  *frames = choice->gpu.frames > 0 && choice->gpu.frames < choice->cpu.frames ? &choice->gpu : &choice->cpu;
  return (*frames)->frames > 0;
}

static ZoeSheet *
answer (const ZoeQuestion *question, GCancellable *cancellable, GError **error)
{
  ZoeScope scope = zoe_question_get_scope (question);
  ZoeTreeOptions options = { .by_site = zoe_question_get_value (question, "by-site") != 0,
                             .fold_recursion = zoe_question_get_value (question, "folded") != 0,
                             .inverted = zoe_question_get_value (question, "inverted") != 0,
                             .subtract_overhead = zoe_question_get_value (question, "subtract") != 0 };
  gulong iterations = (gulong) zoe_question_get_value (question, "iterations");
  g_auto (ZoeFrameChoice) choice = { 0 };
  const ZoeChosenFrames *frames = NULL;
  gboolean is_mean = iterations == 1 && zoe_question_get_value (question, "per-frame") &&
                     choose_frames (question, &choice, &frames);
  ZoeTree *tree = add_up (question->capture, scope, &options,
                          is_mean ? (const ZoeSpan *) frames->spans->data : &question->range,
                          is_mean ? frames->spans->len : 1, cancellable, error);
  if (!tree)
    return NULL;

  ZoeSheet *sheet = zoe_sheet_new (&sheet_kind, question->capture, tree->nodes, tree->n_nodes);
  zoe_sheet_keep_report (sheet, tree, tree->notices, (GDestroyNotify) zoe_tree_free);
  sheet->divisor = (double) (is_mean ? frames->frames : iterations);
  sheet->open_depth = options.inverted ? 0 : scope.name ? G_MAXUINT : 2;
  if (is_mean) {
    sheet->summary = zoe_describe_mean (question, frames->frames);
  } else if (iterations > 1) {
    g_autofree char *coverage = zoe_question_describe (question);
    sheet->summary = g_strdup_printf (_ ("%s, divided by %lu"), coverage, iterations);
  }
  return sheet;
}

GtkWidget *
zoe_call_tree_page_new (ZoeView *view)
{
  static const ZoePageKind kind = { &sheet_kind, N_ ("Call Tree"), N_ ("No zones to show"),
                                    N_ ("Filter zones"), answer };
  ZoePage *page = zoe_page_new (&kind, view);

  zoe_page_add_toggle (page, "inverted", _ ("Inverted"), FALSE);
  zoe_page_add_toggle (page, "folded", _ ("Fold Recursion"), FALSE);
  zoe_page_add_flame_graph (page);
  zoe_page_add_check (page, "per-frame", _ ("Average over frames"), TRUE);
  zoe_page_add_number (page, "iterations", _ ("Iterations"), 1);
  zoe_page_add_check (page, "by-site", _ ("Keep call sites apart"), FALSE);
  zoe_page_add_check (page, "subtract", _ ("Subtract the profiler’s overhead"), FALSE);
  return GTK_WIDGET (page);
}
