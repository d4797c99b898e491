#include "ui/report-recipe.h"

#include "render/format.h"
#include "report/memo.h"
#include "ui/settings.h"

#include <glib/gi18n.h>

struct _ZoeSharedMemo {
  GMutex lock; /* a cancelled report may still be running when the next starts */
  ZoeMemo *sums;
};

ZoeSharedMemo *
zoe_shared_memo_new (void)
{
  ZoeSharedMemo *memo = g_atomic_rc_box_new (ZoeSharedMemo);
  g_mutex_init (&memo->lock);
  memo->sums = zoe_memo_new ();
  return memo;
}

static void
clear_memo (gpointer data)
{
  ZoeSharedMemo *memo = data;
  g_mutex_clear (&memo->lock);
  zoe_memo_free (memo->sums);
}

void
zoe_shared_memo_unref (ZoeSharedMemo *memo)
{
  g_atomic_rc_box_release_full (memo, clear_memo);
}

ZoeReportRecipe *
zoe_report_recipe_new (const char *filter, ZoeSharedMemo *memo)
{
  GSettings *settings = zoe_settings_get ();
  ZoeReportRecipe *recipe = g_new (ZoeReportRecipe, 1);
  *recipe = (ZoeReportRecipe){ g_settings_get_uint (settings, "cpu-depth"),
                               g_settings_get_uint (settings, "gpu-depth"), ZOE_REPORT_DEFAULTS,
                               g_atomic_rc_box_acquire (memo) };
  recipe->options.depth = MAX (recipe->cpu_depth, recipe->gpu_depth);
  recipe->options.min_ms = g_settings_get_double (settings, "minimum-time");
  recipe->options.by_time = g_settings_get_boolean (settings, "sort-by-time");

  /* A zone that is asked for by name is found however deep it lies. */
  if (*filter) {
    recipe->options.scope.name = g_strdup (filter);
    recipe->options.depth = recipe->cpu_depth = recipe->gpu_depth = ZOE_REPORT_MOST_DEPTH;
  }
  return recipe;
}

void
zoe_report_recipe_free (gpointer recipe)
{
  zoe_scope_clear (&((ZoeReportRecipe *) recipe)->options.scope);
  zoe_shared_memo_unref (((ZoeReportRecipe *) recipe)->memo);
  g_free (recipe);
}

static void
cut_beneath (ZoeReportRow *parent, guint depth)
{
  for (guint i = 0; i < parent->n_children; i++) {
    ZoeReportRow *row = &parent->children[i];
    if (row->is_track || depth > 0)
      cut_beneath (row, row->is_track ? depth : depth - 1);
    else
      row->n_children = 0;
  }
}

gpointer
zoe_report_recipe_follow (const ZoeQuestion *question, GCancellable *cancellable, GError **error)
{
  const ZoeReportRecipe *recipe = question->options;
  ZoeReportOptions options = recipe->options;
  options.scope.range = question->range;

  g_mutex_lock (&recipe->memo->lock);
  ZoeFrameReport *report =
      question->coverage == ZOE_COVERS_LATEST
          ? zoe_frame_report_new_live (question->capture, &options, recipe->memo->sums, cancellable, error)
          : zoe_frame_report_new (question->capture, &options, cancellable, error);
  g_mutex_unlock (&recipe->memo->lock);
  if (report) {
    cut_beneath (&report->cpu.total, recipe->cpu_depth);
    cut_beneath (&report->gpu.total, recipe->gpu_depth);
  }
  return report;
}

static ZoeFigure
format_range (const ZoeQuestion *question)
{
  return zoe_format_duration (zoe_time_between (question->range.start, question->range.end));
}

char *
zoe_describe_mean (const ZoeQuestion *question, gulong frames)
{
  if (question->coverage == ZOE_COVERS_EVERYTHING)
    return g_strdup_printf (ngettext ("Mean of %lu frame", "Mean of all %lu frames", frames), frames);
  if (question->coverage == ZOE_COVERS_LATEST)
    return g_strdup_printf (
        ngettext ("Mean of the latest %lu frame", "Mean of the latest %lu frames", frames), frames);
  return g_strdup_printf (
      ngettext ("Mean of %lu frame in the selected %s", "Mean of %lu frames in the selected %s", frames),
      frames, format_range (question).text);
}

char *
zoe_report_describe_coverage (const ZoeQuestion *question, const ZoeFrameReport *report)
{
  if (!report->is_one_frame)
    return zoe_describe_mean (question, report->cpu.frames);
  if (question->coverage == ZOE_COVERS_EVERYTHING)
    return g_strdup (_ ("Everything recorded"));
  return g_strdup_printf (question->coverage == ZOE_COVERS_LATEST ? _ ("Totals for the latest %s")
                                                                  : _ ("Totals for the selected %s"),
                          format_range (question).text);
}

char *
zoe_report_describe_rates (const ZoeFrameReport *report)
{
  double ms = report->cpu.total.ms;
  if (report->is_one_frame || ms <= 0)
    return g_strdup ("");

  ZoeFigure cpu = zoe_format_duration ((guint64) (ms * 1e6));
  ZoeFigure gpu = zoe_format_duration ((guint64) (report->gpu.total.ms * 1e6));
  if (report->gpu.total.ms > 0)
    return g_strdup_printf (_ ("%.1f FPS · CPU %s · GPU %s"), 1000 / ms, cpu.text, gpu.text);
  return g_strdup_printf (_ ("%.1f FPS · CPU %s"), 1000 / ms, cpu.text);
}
