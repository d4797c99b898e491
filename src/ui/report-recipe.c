#include "ui/report-recipe.h"

#include "render/format.h"
#include "report/memo.h"
#include "ui/settings.h"

#include <glib/gi18n.h>

#define OPEN_DEPTH 3

struct _ZoeReportRecipe {
  guint cpu_depth;
  guint gpu_depth;
  ZoeReportOptions options;
  ZoeSharedMemo *memo;
  ZoePanelReport *shown;
};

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

ZoePanelReport *
zoe_panel_report_ref (ZoePanelReport *profile)
{
  return g_atomic_rc_box_acquire (profile);
}

static void
clear_profile (gpointer data)
{
  ZoePanelReport *profile = data;
  g_clear_pointer (&profile->gpu, zoe_sheet_unref);
  zoe_sheet_unref (profile->cpu);
}

void
zoe_panel_report_unref (gpointer profile)
{
  g_atomic_rc_box_release_full (profile, clear_profile);
}

ZoeReportRecipe *
zoe_report_recipe_new (const char *filter, ZoeSharedMemo *memo, ZoePanelReport *shown)
{
  GSettings *settings = zoe_settings_get ();
  ZoeReportRecipe *recipe = g_new (ZoeReportRecipe, 1);
  *recipe = (ZoeReportRecipe){ g_settings_get_uint (settings, "cpu-depth"),
                               g_settings_get_uint (settings, "gpu-depth"), ZOE_REPORT_DEFAULTS,
                               g_atomic_rc_box_acquire (memo), shown ? zoe_panel_report_ref (shown) : NULL };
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
zoe_report_recipe_free (gpointer data)
{
  ZoeReportRecipe *recipe = data;

  zoe_scope_clear (&recipe->options.scope);
  zoe_shared_memo_unref (recipe->memo);
  g_clear_pointer (&recipe->shown, zoe_panel_report_unref);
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

/* Takes the report. */
static ZoePanelReport *
make_profile (const ZoeQuestion *question, ZoeFrameReport *report)
{
  const ZoeReportRecipe *recipe = question->options;
  ZoePanelReport profile = { report }, older = { 0 };

  /* What ran before the first frame will not come back. */
  if (question->is_update && recipe->shown && !recipe->shown->report->is_one_frame)
    older = *recipe->shown;

  /* A row that fell under the minimum is not absent, and zeros would be wrong for it. */
  gboolean lingers = question->coverage == ZOE_COVERS_LATEST && recipe->options.min_ms == 0;
  ZoeRowsFlags flags = (lingers ? ZOE_ROWS_LINGER : 0) | (recipe->options.by_time ? ZOE_ROWS_REORDER : 0);

  profile.cpu = zoe_report_sheet_new (report->capture, &report->cpu, older.cpu, flags);
  profile.cpu->open_depth = recipe->options.scope.name ? G_MAXUINT : OPEN_DEPTH;
  zoe_sheet_keep (profile.cpu, report, (GDestroyNotify) zoe_frame_report_free);
  if (report->capture->totals.gpu_zones > 0) {
    profile.gpu = zoe_report_sheet_new (report->capture, &report->gpu, older.gpu, flags);
    profile.gpu->open_depth = profile.cpu->open_depth;
    zoe_sheet_keep (profile.gpu, zoe_sheet_ref (profile.cpu), zoe_sheet_unref);
  }
  return g_atomic_rc_box_dup (sizeof profile, &profile);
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
  if (!report)
    return NULL;

  cut_beneath (&report->cpu.total, recipe->cpu_depth);
  cut_beneath (&report->gpu.total, recipe->gpu_depth);
  return make_profile (question, report);
}

char *
zoe_report_describe_coverage (const ZoeQuestion *question, const ZoeFrameReport *report)
{
  return report->is_one_frame ? zoe_describe_totals (question)
                              : zoe_describe_mean (question, report->cpu.frames);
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
