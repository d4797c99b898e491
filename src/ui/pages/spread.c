#include "ui/pages/spread.h"

#include "render/format.h"
#include "report/stats.h"
#include "ui/pages/chart.h"

#include <glib/gi18n.h>
#include <math.h>

#define BINS 40
#define MOST_FRAME_BARS 120

typedef struct {
  ZoeView *view;
  ZoeSheetTable *statistics;
  GtkLabel *title;
  ZoeChart *histogram;
  ZoeChart *frames;
  ZoeSheetTable *outliers;
} Pane;

/* Bins are equal ratios, since lengths run over orders of magnitude. */
static guint
find_bin (const ZoeSpread *spread, gint64 length)
{
  double whole = log (((double) spread->max + 1) / ((double) spread->min + 1));
  double part = log (((double) length + 1) / ((double) spread->min + 1));
  return whole > 0 ? (guint) CLAMP (BINS * part / whole, 0, BINS - 1) : BINS / 2;
}

static ZoeFigure
format_edge (const ZoeSpread *spread, guint edge)
{
  double least = (double) spread->min + 1;
  return zoe_format_duration (
      (guint64) round (least * pow (((double) spread->max + 1) / least, 1.0 * edge / BINS) - 1));
}

static void
show_histogram (Pane *pane, const ZoeStatsRow *row)
{
  const ZoeSpread *spread = &row->per_call;
  g_autoptr (GArray) array = g_array_set_size (zoe_bars_new (), BINS);
  g_autofree char *scale =
      g_strdup_printf (_ ("%s to %s"), format_edge (spread, 0).text, format_edge (spread, BINS).text);
  ZoeBar *bars = (ZoeBar *) array->data;

  for (guint i = 0; i < row->n_buckets; i++)
    bars[find_bin (spread, row->histogram[i].length)].value += (double) row->histogram[i].calls;

  /* A bucket's middle can lie in the bin next to its call's. */
  for (guint i = row->n_outliers; i-- > 0;) {
    guint bin = find_bin (spread, row->outliers[i].length);
    bin -= bars[bin].value == 0 && bin > 0 && bars[bin - 1].value > 0;
    bars[bin].has_target = bars[bin].is_marked = TRUE;
    bars[bin].target = i;
  }
  for (guint i = 0; i < BINS; i++) {
    gulong calls = (gulong) bars[i].value;
    bars[i].text = g_strdup_printf (ngettext ("%lu call of %s to %s", "%lu calls of %s to %s", calls), calls,
                                    format_edge (spread, i).text, format_edge (spread, i + 1).text);
  }
  zoe_chart_show (pane->histogram, array, scale);
}

/* A bar for several frames shows the one in which the zone took longest. */
static void
show_frames (Pane *pane, const ZoeStats *stats, const ZoeStatsRow *row)
{
  const ZoeFrameList *frames = zoe_stats_get_frames (stats, row);
  const ZoeFrameCell *cell = row->series.cells, *end = cell + row->series.n_cells;
  gsize count = MIN (frames->count, MOST_FRAME_BARS);
  g_autoptr (GArray) bars = zoe_bars_new ();
  g_autofree char *scale =
      g_strdup_printf (_ ("up to %s"), zoe_format_duration ((guint64) row->per_frame.max).text);

  for (gsize i = 0; i < count; i++) {
    guint32 last = frames->indices[(i + 1) * frames->count / count - 1];
    ZoeBar bar = { .has_target = TRUE, .target = last };

    for (; cell != end && cell->frame <= last; cell++)
      if ((double) cell->total > bar.value)
        bar = (ZoeBar){ (double) cell->total, NULL, TRUE, cell->frame };
    bar.text = g_strdup_printf (_ ("%s in frame #%lu"), zoe_format_duration ((guint64) bar.value).text,
                                (gulong) stats->capture->frames[bar.target].number);
    g_array_append_val (bars, bar);
  }
  zoe_chart_show (pane->frames, bars, scale);
  gtk_widget_set_visible (GTK_WIDGET (pane->frames), count > 0);
}

static guint64
identify_outlier (gconstpointer outlier)
{
  return (guint64) ((const ZoeOutlier *) outlier)->span.start;
}

static const ZoeSheetColumn columns[] = {
  { N_ ("Longest"), ZOE_UNIT_TIME, ZOE_FIELD (ZoeOutlier, length) },
  { N_ ("Start"), ZOE_UNIT_MOMENT, ZOE_FIELD (ZoeOutlier, span.start), .width = 96 },
};

static const ZoeSheetKind outlier_kind = { "outliers", columns, G_N_ELEMENTS (columns), sizeof (ZoeOutlier),
                                           .identify = identify_outlier };

static void
update (GtkWidget *widget)
{
  Pane *pane = g_object_get_data (G_OBJECT (widget), "pane");
  ZoeSheet *sheet = zoe_sheet_table_get_sheet (pane->statistics);
  const ZoeStatsRow *row = zoe_sheet_table_get_selected_row (pane->statistics);

  if (!sheet || sheet->n_rows == 0) {
    zoe_sheet_table_show (pane->outliers, NULL);
    return;
  }
  row = row ? row : sheet->rows;

  g_autofree char *title = zoe_sheet_dup_text (sheet, (guint) (row - (const ZoeStatsRow *) sheet->rows), 0);
  g_autoptr (ZoeSheet) outliers =
      zoe_sheet_new (&outlier_kind, sheet->capture, row->outliers, row->n_outliers);
  zoe_sheet_keep (outliers, zoe_sheet_ref (sheet), zoe_sheet_unref);
  outliers->report = row;
  zoe_sheet_table_show (pane->outliers, outliers);
  gtk_label_set_label (pane->title, title);
  show_histogram (pane, row);
  show_frames (pane, sheet->report, row);
}

static void
on_outlier_chosen (Pane *pane)
{
  const ZoeOutlier *outlier = zoe_sheet_table_get_selected_row (pane->outliers);
  if (outlier) {
    const ZoeStatsRow *row = zoe_sheet_table_get_sheet (pane->outliers)->report;
    zoe_view_go_to_zone (pane->view, outlier->track, row->name, outlier->span.start);
  }
}

static void
on_bin_activated (Pane *pane, guint64 outlier)
{
  if (outlier < zoe_sheet_table_get_sheet (pane->outliers)->n_rows)
    zoe_sheet_table_choose (pane->outliers, (guint) outlier);
}

static void
on_frame_activated (Pane *pane, guint64 frame)
{
  if (frame < zoe_view_get_capture (pane->view)->n_frames)
    zoe_view_go_to_frame (pane->view, frame);
}

GtkWidget *
zoe_spread_pane_new (ZoeSheetTable *statistics, ZoeView *view)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0),
            *charts = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  Pane *pane = g_new (Pane, 1);

  *pane = (Pane){ view,
                  statistics,
                  g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END,
                                "max-width-chars", 1, "margin-start", 4, "css-classes",
                                (const char *[]){ "caption-heading", NULL }, NULL),
                  zoe_chart_new (_ ("Calls")),
                  zoe_chart_new (_ ("Each frame")),
                  zoe_sheet_table_new (&outlier_kind, _ ("Longest Calls")) };
  g_object_set_data_full (G_OBJECT (box), "pane", pane, g_free);
  g_object_set (pane->outliers, "hexpand", FALSE, "width-request", 180, NULL);
  gtk_widget_add_css_class (charts, "view");
  gtk_box_append (GTK_BOX (charts), GTK_WIDGET (pane->title));
  gtk_box_append (GTK_BOX (charts), GTK_WIDGET (pane->histogram));
  gtk_box_append (GTK_BOX (charts), GTK_WIDGET (pane->frames));
  gtk_box_append (GTK_BOX (box), charts);
  gtk_box_append (GTK_BOX (box), gtk_separator_new (GTK_ORIENTATION_VERTICAL));
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (pane->outliers));

  g_signal_connect_object (statistics, "changed", G_CALLBACK (update), box, G_CONNECT_SWAPPED);
  g_signal_connect_swapped (pane->outliers, "chosen", G_CALLBACK (on_outlier_chosen), pane);
  g_signal_connect_swapped (pane->outliers, "activated", G_CALLBACK (on_outlier_chosen), pane);
  g_signal_connect_swapped (pane->histogram, "activated", G_CALLBACK (on_bin_activated), pane);
  g_signal_connect_swapped (pane->frames, "activated", G_CALLBACK (on_frame_activated), pane);
  return box;
}
