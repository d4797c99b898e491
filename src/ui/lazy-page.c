#include "ui/lazy-page.h"

#include "ui/holder.h"

typedef struct {
  ZoePageBuilder build;
  ZoeView *view;
} Recipe;

static void
recipe_free (gpointer data)
{
  Recipe *recipe = data;
  g_object_unref (recipe->view);
  g_free (recipe);
}

gboolean
zoe_lazy_page_build (GtkWidget *bin)
{
  const Recipe *recipe = g_object_get_data (G_OBJECT (bin), "recipe");
  if (adw_bin_get_child (ADW_BIN (bin)))
    return FALSE;

  adw_bin_set_child (ADW_BIN (bin), recipe->build (recipe->view));
  zoe_widget_prepare (bin);
  return TRUE;
}

GtkStackPage *
zoe_lazy_page_add (GtkStack *stack, const char *name, const char *title, ZoePageBuilder build, ZoeView *view)
{
  GtkWidget *bin = adw_bin_new ();
  Recipe recipe = { build, g_object_ref (view) };

  g_object_set_data_full (G_OBJECT (bin), "recipe", g_memdup2 (&recipe, sizeof recipe), recipe_free);
  g_signal_connect_after (bin, "map", G_CALLBACK (zoe_lazy_page_build), NULL);
  return gtk_stack_add_titled (stack, bin, name, title);
}
