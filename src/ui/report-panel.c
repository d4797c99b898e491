#include "ui/report-panel.h"

#include "ui/chore.h"
#include "ui/notices.h"
#include "ui/pages/table.h"
#include "ui/report-recipe.h"
#include "ui/resources.h"
#include "ui/settings.h"
#include "ui/switches.h"

#include <glib/gi18n.h>

struct _ZoeReportPanel {
  AdwBin parent_instance;

  ZoeSwitches *switches;
  GtkLabel *rates;
  GtkLabel *summary;
  GtkSpinner *spinner;
  ZoeNotices *notices;
  GtkEditable *filter;
  GtkWidget *pause_button;
  GtkWidget *clear_button;
  GtkMenuButton *options_button;
  GtkBox *trees;
  ZoeSheetTable *gpu;
  ZoeSheetTable *cpu;

  ZoeQuery *query;
  ZoeSharedMemo *memo;
  ZoePanelReport *profile; /* the query's */
  GCancellable *copying;
};

G_DEFINE_FINAL_TYPE (ZoeReportPanel, zoe_report_panel, ADW_TYPE_BIN)

static gpointer
copy_options (GtkWidget *page)
{
  ZoeReportPanel *self = ZOE_REPORT_PANEL (page);
  return zoe_report_recipe_new (gtk_editable_get_text (self->filter), self->memo, self->profile);
}

static void
show_report (GtkWidget *page, const ZoeQuestion *question, gpointer answer, const GError *error)
{
  ZoeReportPanel *self = ZOE_REPORT_PANEL (page);
  const ZoePanelReport *profile = self->profile = answer;
  const ZoeFrameReport *report = profile ? profile->report : NULL;
  gboolean is_latest = question && question->coverage == ZOE_COVERS_LATEST;
  g_autofree char *rates = report ? zoe_report_describe_rates (report) : g_strdup ("");
  g_autofree char *summary = report ? zoe_report_describe_coverage (question, report)
                                    : g_strdup (error ? error->message : _ ("Adding up the zones…"));

  if (!question) {
    g_clear_pointer (&self->memo, zoe_shared_memo_unref);
    self->memo = zoe_shared_memo_new ();
  }
  zoe_sheet_table_show (self->gpu, profile ? profile->gpu : NULL);
  zoe_sheet_table_show (self->cpu, profile ? profile->cpu : NULL);
  zoe_notices_show (self->notices, report ? report->notices : NULL, report ? report->capture->notices : NULL);
  gtk_label_set_label (self->rates, rates);
  gtk_label_set_label (self->summary, summary);
  gtk_widget_set_visible (GTK_WIDGET (self->rates), *rates != '\0');
  gtk_widget_set_visible (GTK_WIDGET (self->gpu), profile && profile->gpu);
  gtk_widget_set_visible (self->pause_button, is_latest);
  gtk_widget_set_visible (self->clear_button, is_latest);
  gtk_widget_action_set_enabled (page, "report.copy", report != NULL);
}

static void
ask_again (ZoeReportPanel *self)
{
  zoe_query_ask_again (self->query);
}

static void
clear_filter (ZoeReportPanel *self)
{
  gtk_editable_set_text (self->filter, "");
}

static void
clear_action (GtkWidget *widget, const char *action, GVariant *parameter)
{
  zoe_query_clear (ZOE_REPORT_PANEL (widget)->query);
}

typedef struct {
  ZoePanelReport *profile;
  char *text;
} Copying;

static void
print (gpointer data, GCancellable *cancellable)
{
  Copying *job = data;
  job->text = zoe_frame_report_to_text (job->profile->report);
}

static void
on_printed (gpointer widget, gpointer job)
{
  gdk_clipboard_set_text (gtk_widget_get_clipboard (widget), ((Copying *) job)->text);
  gtk_widget_activate_action (widget, "win.toast", "s", _ ("Copied the report"));
}

static void
free_copying (gpointer data)
{
  Copying *job = data;
  zoe_panel_report_unref (job->profile);
  g_free (job->text);
  g_free (job);
}

static void
copy_action (GtkWidget *widget, const char *action, GVariant *parameter)
{
  static const ZoeChoreKind kind = { print, on_printed, free_copying };
  ZoeReportPanel *self = ZOE_REPORT_PANEL (widget);
  Copying job = { zoe_panel_report_ref (self->profile) };

  zoe_chore_start (&self->copying, &kind, self, g_memdup2 (&job, sizeof job));
}

static void
highlight_chosen (ZoeSheetTable *table, ZoeView *view)
{
  gconstpointer row = zoe_sheet_table_get_selected_row (table);
  zoe_view_set_highlight (view, row ? zoe_report_sheet_kind.get_zone (row) : NULL);
}

static ZoeSheetTable *
add_tree (ZoeReportPanel *self, const char *label, ZoeView *view)
{
  ZoeSheetTable *table = zoe_sheet_table_new (&zoe_report_sheet_kind, label);

  g_signal_connect_object (table, "chosen", G_CALLBACK (highlight_chosen), view, 0);
  gtk_box_append (self->trees, GTK_WIDGET (table));
  return table;
}

static void
build_options (GtkMenuButton *button, gpointer unused)
{
  if (!gtk_menu_button_get_popover (button)) {
    g_autoptr (GtkWidget) popover = zoe_settings_build_form (ZOE_RESOURCES "/report-options.ui");
    gtk_menu_button_set_popover (button, popover);
  }
}

GtkWidget *
zoe_report_panel_new (ZoeView *view)
{
  static const ZoeQueryFuncs funcs = { copy_options, zoe_report_recipe_free, zoe_report_recipe_follow,
                                       zoe_panel_report_unref, show_report };
  static const char *const options[] = { "changed::cpu-depth", "changed::gpu-depth", "changed::minimum-time",
                                         "changed::sort-by-time" };
  ZoeReportPanel *self = g_object_new (ZOE_TYPE_REPORT_PANEL, NULL);

  self->query = zoe_query_new (GTK_WIDGET (self), view, &funcs);
  g_object_bind_property (self->query, "busy", self->spinner, "spinning", G_BINDING_DEFAULT);
  g_object_bind_property (self->query, "paused", self->pause_button, "active", G_BINDING_BIDIRECTIONAL);
  for (gsize i = 0; i < G_N_ELEMENTS (options); i++)
    g_signal_connect_object (zoe_settings_get (), options[i], G_CALLBACK (zoe_query_ask_again), self->query,
                             G_CONNECT_SWAPPED);
  self->gpu = add_tree (self, _ ("GPU"), view);
  self->cpu = add_tree (self, _ ("CPU"), view);
  zoe_switches_set_view (self->switches, view);
  gtk_menu_button_set_create_popup_func (self->options_button, build_options, NULL, NULL);
  show_report (GTK_WIDGET (self), NULL, NULL, NULL);
  return GTK_WIDGET (self);
}

static void
zoe_report_panel_dispose (GObject *object)
{
  ZoeReportPanel *self = ZOE_REPORT_PANEL (object);

  zoe_chore_cancel (&self->copying);
  g_clear_object (&self->query);
  g_clear_pointer (&self->memo, zoe_shared_memo_unref);
  G_OBJECT_CLASS (zoe_report_panel_parent_class)->dispose (object);
}

static void
zoe_report_panel_class_init (ZoeReportPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->dispose = zoe_report_panel_dispose;
  g_type_ensure (ZOE_TYPE_NOTICES);
  g_type_ensure (ZOE_TYPE_SWITCHES);
  gtk_widget_class_install_action (widget_class, "report.clear", NULL, clear_action);
  gtk_widget_class_install_action (widget_class, "report.copy", NULL, copy_action);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_c, GDK_CONTROL_MASK, "report.copy", NULL);
  gtk_widget_class_set_template_from_resource (widget_class, ZOE_RESOURCES "/report-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, ZoeReportPanel, switches);
  gtk_widget_class_bind_template_child (widget_class, ZoeReportPanel, rates);
  gtk_widget_class_bind_template_child (widget_class, ZoeReportPanel, summary);
  gtk_widget_class_bind_template_child (widget_class, ZoeReportPanel, spinner);
  gtk_widget_class_bind_template_child (widget_class, ZoeReportPanel, notices);
  gtk_widget_class_bind_template_child (widget_class, ZoeReportPanel, filter);
  gtk_widget_class_bind_template_child (widget_class, ZoeReportPanel, pause_button);
  gtk_widget_class_bind_template_child (widget_class, ZoeReportPanel, clear_button);
  gtk_widget_class_bind_template_child (widget_class, ZoeReportPanel, options_button);
  gtk_widget_class_bind_template_child (widget_class, ZoeReportPanel, trees);
  gtk_widget_class_bind_template_callback (widget_class, ask_again);
  gtk_widget_class_bind_template_callback (widget_class, clear_filter);
}

static void
zoe_report_panel_init (ZoeReportPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
