/* The Compare page's own part: choosing, loading and listing the runs. */
#include "ui/chore.h"
#include "ui/pages/builders.h"
#include "ui/pages/compared-run.h"
#include "ui/pages/differences.h"
#include "ui/progress.h"
#include "ui/timeline/describe.h"
#include "ui/window.h"

#include <glib/gi18n.h>

#define MOST_LABEL 14

typedef struct {
  ZoePage *page;
  ZoeComparedRun *own;
  GPtrArray *runs;         /* those that were loaded */
  GtkMenuButton *sides[2]; /* old, then new */
  gboolean is_swapped;
  gboolean adds_beside; /* where the files that are being chosen go */
  GCancellable *closing;
} Comparing;

typedef struct {
  GStrv paths;
  GPtrArray *runs;
  GCancellable *closing; /* once cancelled, the page and the banner have gone */
  GtkWidget *banner;
} Loading;

static Comparing *
get_comparing (gpointer page)
{
  return g_object_get_data (page, "comparing");
}

static GPtrArray *
new_runs (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) zoe_compared_run_unref);
}

static gpointer
ref_run (gconstpointer run, gpointer unused)
{
  return zoe_compared_run_ref ((ZoeComparedRun *) run);
}

static void
show_side (Comparing *self, gboolean is_new)
{
  gboolean is_beside = is_new != self->is_swapped;
  g_autoptr (GMenu) menu = g_menu_new ();
  const char *only = is_beside ? _ ("this one") : _ ("none");
  guint count = is_beside ? 1 : 0;

  g_menu_append (menu, _ ("_Add Captures…"), is_beside ? "compare.add(true)" : "compare.add(false)");
  for (guint i = 0; i < self->runs->len; i++) {
    const ZoeComparedRun *run = self->runs->pdata[i];
    if (run->is_beside != is_beside)
      continue;

    g_autofree char *action = g_strdup_printf ("compare.remove(uint32 %u)", i);
    g_autoptr (GString) item = g_string_new (NULL);
    g_string_printf (item, _ ("Remove “%s”"), run->name);
    g_string_replace (item, "_", "__", 0);
    g_menu_append (menu, item->str, action);
    only = run->name;
    count++;
  }

  g_autofree char *what = count > 1 ? g_strdup_printf (ngettext ("%u run", "%u runs", count), count)
                                    : zoe_abridge (only, MOST_LABEL);
  g_autofree char *label = g_strdup_printf (is_new ? _ ("New: %s") : _ ("Old: %s"), what);
  gtk_menu_button_set_label (self->sides[is_new], label);
  gtk_menu_button_set_menu_model (self->sides[is_new], G_MENU_MODEL (menu));
}

static void
update (Comparing *self)
{
  g_autoptr (GPtrArray) runs = g_ptr_array_copy (self->runs, ref_run, NULL);
  g_ptr_array_insert (runs, 0, zoe_compared_run_ref (self->own));
  show_side (self, FALSE);
  show_side (self, TRUE);
  zoe_page_set_value (self->page, "swapped", self->is_swapped);
  zoe_page_set_inputs (self->page, runs);
}

static void
free_loading (gpointer data)
{
  Loading *loading = data;
  g_strfreev (loading->paths);
  g_ptr_array_unref (loading->runs);
  g_object_unref (loading->closing);
  g_free (loading);
}

static void
load_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Loading *loading = data;

  for (guint i = 0; i < loading->runs->len; i++) {
    GError *error = NULL;
    if (!zoe_session_load (((ZoeComparedRun *) loading->runs->pdata[i])->session, loading->paths[i],
                           cancellable, &error)) {
      g_task_return_error (task, error);
      return;
    }
  }
  g_task_return_boolean (task, TRUE);
}

static double
measure_loading (gpointer data)
{
  const GPtrArray *runs = ((Loading *) data)->runs;
  double sum = 0;
  for (guint i = 0; i < runs->len; i++)
    sum += zoe_session_get_progress (((ZoeComparedRun *) runs->pdata[i])->session);
  return sum / runs->len;
}

static void
on_loaded (GObject *source, GAsyncResult *result, gpointer page)
{
  Loading *loading = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;

  if (g_cancellable_is_cancelled (loading->closing))
    return;

  gtk_box_remove (page, loading->banner);
  if (g_task_propagate_boolean (G_TASK (result), &error)) {
    g_ptr_array_extend (get_comparing (page)->runs, loading->runs, ref_run, NULL);
    update (get_comparing (page));
  } else if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
    zoe_window_show_error (ZOE_WINDOW (gtk_widget_get_root (page)), _ ("Could Not Add the Captures"), error);
  }
}

static void
load (ZoeWindow *window, GStrv paths, gpointer data)
{
  g_autoptr (GtkWidget) page = data;
  if (!paths || !gtk_widget_get_root (page))
    return;

  Comparing *self = get_comparing (page);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, on_loaded, page);
  Loading *loading = g_new (Loading, 1);

  *loading = (Loading){ g_strdupv (paths), new_runs (), g_object_ref (self->closing),
                        zoe_progress_new (GTK_ORIENTATION_HORIZONTAL, _ ("Loading the captures to compare"),
                                          cancellable, measure_loading, loading) };
  for (; *paths; paths++)
    g_ptr_array_add (loading->runs, zoe_compared_run_new (*paths, self->adds_beside));
  zoe_page_add_banner (self->page, loading->banner);
  g_signal_connect_object (self->closing, "cancelled", G_CALLBACK (g_cancellable_cancel), cancellable,
                           G_CONNECT_SWAPPED);
  g_task_set_task_data (task, loading, free_loading);
  zoe_task_run_behind (task, load_in_thread);
}

static void
add_action (GSimpleAction *action, GVariant *is_beside, gpointer data)
{
  Comparing *self = data;
  self->adds_beside = g_variant_get_boolean (is_beside);
  zoe_window_choose_captures (ZOE_WINDOW (gtk_widget_get_root (GTK_WIDGET (self->page))),
                              _ ("Choose Captures to Compare"), load, g_object_ref (self->page));
}

static void
remove_action (GSimpleAction *action, GVariant *index, gpointer data)
{
  g_ptr_array_remove_index (((Comparing *) data)->runs, g_variant_get_uint32 (index));
  update (data);
}

static void
swap_action (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  Comparing *self = data;
  self->is_swapped = !self->is_swapped;
  update (self);
}

/* Its sums would keep the capture that the window has let go of. */
static void
renew_own_run (ZoePage *page)
{
  Comparing *self = get_comparing (page);
  g_clear_pointer (&self->own, zoe_compared_run_unref);
  self->own = zoe_compared_run_new (NULL, TRUE);
  update (self);
}

static void
free_comparing (gpointer data)
{
  Comparing *self = data;
  zoe_compared_run_unref (self->own);
  g_ptr_array_unref (self->runs);
  g_object_unref (self->closing);
  g_free (self);
}

GtkWidget *
zoe_compare_page_new (ZoeView *view)
{
  static const ZoePageKind kind = { &zoe_differences_kind, N_ ("Compare"), N_ ("No zones to show"),
                                    N_ ("Filter zones"), zoe_differences_new };
  static const GActionEntry entries[] = { { "add", add_action, "b" },
                                          { "remove", remove_action, "u" },
                                          { "swap", swap_action } };
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();
  ZoePage *page = zoe_page_new (&kind, view);
  Comparing *self = g_new (Comparing, 1);
  GtkWidget *swap =
      g_object_new (GTK_TYPE_BUTTON, "icon-name", "object-flip-horizontal-symbolic", "action-name",
                    "compare.swap", "tooltip-text", _ ("Swap Old and New"), NULL);

  *self = (Comparing){ page, .runs = new_runs (), .closing = g_cancellable_new () };
  g_object_set_data_full (G_OBJECT (page), "comparing", self, free_comparing);
  g_signal_connect_swapped (page, "destroy", G_CALLBACK (g_cancellable_cancel), self->closing);
  g_action_map_add_action_entries (G_ACTION_MAP (actions), entries, G_N_ELEMENTS (entries), self);
  gtk_widget_insert_action_group (GTK_WIDGET (page), "compare", G_ACTION_GROUP (actions));

  for (int side = 0; side < 2; side++)
    self->sides[side] = g_object_new (GTK_TYPE_MENU_BUTTON, "direction", GTK_ARROW_UP, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (swap), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Swap Old and New"), -1);
  zoe_page_add_control (page, GTK_WIDGET (self->sides[0]));
  zoe_page_add_control (page, swap);
  zoe_page_add_control (page, GTK_WIDGET (self->sides[1]));
  zoe_page_add_toggle (page, "only-changes", _ ("Only Changes"), TRUE);
  zoe_page_add_flame_graph (page);
  zoe_page_add_number (page, "skipped", _ ("Warm-up frames to skip"), 0);
  zoe_page_add_way_out (page,
                        g_object_new (GTK_TYPE_BUTTON, "label", _ ("Choose Captures…"), "action-name",
                                      "compare.add", "action-target", g_variant_new_boolean (FALSE), NULL));
  g_signal_connect_object (view, "reset", G_CALLBACK (renew_own_run), page, G_CONNECT_SWAPPED);
  renew_own_run (page);
  return GTK_WIDGET (page);
}
