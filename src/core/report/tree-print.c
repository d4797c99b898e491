/* The call tree as text, in OpenUSD's layout, and as folded stacks. */
#include "report/tree.h"

#include "report/table.h"
#include "report/tree-table.h"
#include "store/text.h"

/* Without these, the output of a deep recursion would grow as its square. */
#define DEEPEST_INDENT 200
#define DEEPEST_STACK 1000

#define CELL_WIDTH 13

typedef struct {
  GString *text;
  const ZoeTreeNode *node; /* NULL for the titles */
  double iterations;
} Line;

/* As in OpenUSD's columns, zero is blank. */
static void
append_figure (const Line *line, const char *title, double value, int decimals, const char *unit)
{
  if (line->node == NULL) {
    g_string_append_printf (line->text, "%*s ", CELL_WIDTH - 1, title);
  } else if (value == 0) {
    zoe_append_spaces (line->text, CELL_WIDTH);
  } else {
    zoe_append_fixed (line->text, CELL_WIDTH - 1 - (int) strlen (unit), decimals, value);
    zoe_append_text (line->text, unit);
    zoe_append_text (line->text, " ");
  }
}

static void
append_time (const Line *line, const char *title, double ns)
{
  append_figure (line, title, ns / 1e3, 3, " us");
}

static void
append_sum (const Line *line, const char *title, guint64 sum)
{
  append_figure (line, title, (double) sum / line->iterations, line->iterations > 1 ? 3 : 0, "");
}

static void
append_columns (const Line *line, ZoeTreeColumns columns)
{
  const ZoeTreeNode *node = line->node != NULL ? line->node : &(const ZoeTreeNode){ 0 };

  if (columns & ZOE_COLUMN_MEAN)
    append_time (line, "mean", node->mean);
  if (columns & ZOE_COLUMN_MIN)
    append_time (line, "min", (double) node->min);
  if (columns & ZOE_COLUMN_MAX)
    append_time (line, "max", (double) node->max);
  if (columns & ZOE_COLUMN_MEAN_SELF)
    append_time (line, "mean self", node->mean_self);
  if (columns & ZOE_COLUMN_SHARE) {
    append_figure (line, "of parent", node->percent_of_parent, 1, "%");
    append_figure (line, "of section", node->percent, 1, "%");
  }
  if (columns & ZOE_COLUMN_ALLOCATIONS) {
    append_sum (line, "own allocs", node->own.allocations);
    append_sum (line, "incl. allocs", node->inclusive.allocations);
    append_sum (line, "own frees", node->own.frees);
    append_sum (line, "incl. frees", node->inclusive.frees);
    append_sum (line, "own bytes", node->own.allocated_bytes);
    append_sum (line, "incl. bytes", node->inclusive.allocated_bytes);
  }
  if (columns & ZOE_COLUMN_TICKS) {
    append_sum (line, "ticks", node->ticks.total);
    append_sum (line, "self ticks", node->ticks.self);
    append_figure (line, "mean ticks", zoe_ticks_get_mean (&node->ticks), 1, "");
    append_figure (line, "max ticks", (double) node->ticks.max, 0, "");
  }
  if (columns & ZOE_COLUMN_OVERHEAD) {
    append_time (line, "own overhead", node->own.overhead / line->iterations);
    append_time (line, "incl. overh.", node->inclusive.overhead / line->iterations);
  }
}

static void
append_name (GString *text, const ZoeTreeNode *node)
{
  if (node->flags & (ZOE_NODE_IS_MARKER | ZOE_NODE_IS_REENTERED))
    zoe_append_text (text, node->flags & ZOE_NODE_IS_MARKER ? "[" : "*");
  zoe_append_printable (text, node->name);
  if (node->file != NULL) {
    zoe_append_printable (g_string_append (text, " ("), node->file);
    g_string_append_printf (text, ":%u)", node->line);
  }
  if (node->flags & ZOE_NODE_IS_MARKER)
    zoe_append_text (text, "]");
}

static void
append_deltas (const Line *line)
{
  char own[G_ASCII_DTOSTR_BUF_SIZE], inclusive[G_ASCII_DTOSTR_BUF_SIZE];

  for (guint i = 0; i < line->node->n_deltas; i++) {
    const ZoeDelta *delta = &line->node->deltas[i];

    zoe_append_printable (g_string_append (line->text, "  {"), delta->counter);
    g_string_append_printf (
        line->text, ": %s own, %s inclusive}",
        g_ascii_formatd (own, sizeof own, "%.12g", delta->own / line->iterations),
        g_ascii_formatd (inclusive, sizeof inclusive, "%.12g", delta->inclusive / line->iterations));
  }
}

static void
append_row (const Line *line, ZoeTreeColumns columns)
{
  const ZoeTreeNode *node = line->node;
  GString *text = line->text;
  gboolean is_divided = line->iterations > 1;

  append_figure (line, NULL, (double) node->total / 1e6 / line->iterations, 3, " ms");
  append_figure (line, NULL, (double) node->self / 1e6 / line->iterations, 3, " ms");
  if (node->flags & ZOE_NODE_IS_MARKER) {
    zoe_append_spaces (text, is_divided ? 19 : 16);
  } else {
    zoe_append_fixed (text, is_divided ? 10 : 7, is_divided ? 3 : 0, (double) node->calls / line->iterations);
    zoe_append_text (text, " samples ");
  }
  append_columns (line, columns);

  gsize width = 3 + 2 * MIN (node->depth, DEEPEST_INDENT);
  char *indent = memset (zoe_append_room (text, width), ' ', width);
  for (gsize bar = 3; bar < width; bar += 4)
    indent[bar] = '|';
  if (node->depth > DEEPEST_INDENT) {
    zoe_append_text (text, "(depth ");
    zoe_append_integer (text, node->depth);
    zoe_append_text (text, ") ");
  }
  append_name (text, node);
  if (columns & ZOE_COLUMN_COUNTERS)
    append_deltas (line);
  /* Scripts read the plain layout, where the name ends the line. */
  zoe_append_text (text, columns != 0 && node->flags & ZOE_NODE_IS_NOISY ? " (noisy)\n" : "\n");
}

char *
zoe_tree_print (const ZoeTree *tree, ZoeReportStyle style, guint iterations, ZoeTreeColumns columns)
{
  g_return_val_if_fail (iterations >= 1, NULL);
  if (style != ZOE_REPORT_TEXT)
    return zoe_tree_print_table (tree, style, iterations);

  Line line = { g_string_new (NULL), NULL, iterations };
  if (iterations > 1)
    g_string_append_printf (line.text, "\nNumber of iterations: %u\n", iterations);
  if (columns & ZOE_COLUMN_TICKS)
    g_string_append (line.text, "\nTicks come at a constant rate, and are not CPU cycles.\n");
  g_string_append (line.text, "\nTree view  ==============\n");
  g_string_append (line.text, iterations > 1 ? "  incl./iter   excl./iter       samples/iter"
                                             : "   inclusive    exclusive        ");
  if (columns & ~ZOE_COLUMN_COUNTERS)
    g_string_append (line.text, iterations > 1 ? " " : "         ");
  append_columns (&line, columns);
  g_string_append_c (line.text, '\n');
  for (guint32 i = 0; i < tree->n_nodes; i++) {
    line.node = &tree->nodes[i];
    append_row (&line, columns);
  }
  return g_string_free (g_string_append_c (line.text, '\n'), FALSE);
}

char *
zoe_tree_print_stacks (const ZoeTree *tree)
{
  GString *text = g_string_new (NULL);
  g_autoptr (GString) stack = g_string_new (NULL);
  gsize lengths[DEEPEST_STACK + 2] = { 0 };

  for (guint32 i = 0; i < tree->n_nodes; i++) {
    const ZoeTreeNode *node = &tree->nodes[i];
    gint64 time = node->depth == DEEPEST_STACK ? node->total : node->self;

    zoe_append_text (g_string_truncate (stack, lengths[node->depth]), node->depth > 0 ? ";" : "");
    gsize start = stack->len;
    append_name (stack, node);
    g_strdelimit (stack->str + start, ";", ':');
    lengths[node->depth + 1] = stack->len;

    /* A track's own time is when no zone ran. */
    if (time > 0 && !(node->flags & ZOE_NODE_IS_TRACK)) {
      zoe_append_bytes (text, stack->str, stack->len);
      zoe_append_text (text, " ");
      zoe_append_integer (text, time);
      zoe_append_text (text, "\n");
    }
    if (node->depth == DEEPEST_STACK)
      i = node->after - 1;
  }
  return g_string_free (text, FALSE);
}
