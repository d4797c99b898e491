#include "ui/lazy-page.h"

#include "ui/holder.h"

typedef struct {
  ZoePageBuilder build;
  ZoeView *view;
  gboolean is_laid_out;
} Recipe;

static void
recipe_free (gpointer data)
{
  Recipe *recipe = data;
  g_object_unref (recipe->view);
  g_free (recipe);
}

static gboolean
build_once (AdwBin *bin, const Recipe *recipe)
{
  if (adw_bin_get_child (bin))
    return FALSE;
  adw_bin_set_child (bin, recipe->build (recipe->view));
  return TRUE;
}

gboolean
zoe_lazy_page_prepare (GtkWidget *bin)
{
  Recipe *recipe = g_object_get_data (G_OBJECT (bin), "recipe");

  if (recipe->is_laid_out)
    return FALSE;
  if (!build_once (ADW_BIN (bin), recipe)) {
    zoe_widget_prepare (bin);
    recipe->is_laid_out = TRUE;
  }
  return TRUE;
}

void
zoe_lazy_page_add (GtkStack *stack, const char *name, const char *title, ZoePageBuilder build, ZoeView *view)
{
  GtkWidget *bin = adw_bin_new ();
  Recipe *recipe = g_new (Recipe, 1);

  *recipe = (Recipe){ build, g_object_ref (view) };
  g_object_set_data_full (G_OBJECT (bin), "recipe", recipe, recipe_free);
  g_signal_connect_after (bin, "map", G_CALLBACK (build_once), recipe);
  gtk_stack_add_titled (stack, bin, name, title);
}
