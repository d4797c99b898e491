#include "ui/lazy-page.h"

typedef struct {
  ZoePageBuilder build;
  ZoeView *view;
} Recipe;

static void
recipe_free (gpointer data, GClosure *closure)
{
  Recipe *recipe = data;
  g_object_unref (recipe->view);
  g_free (recipe);
}

static void
on_mapped (AdwBin *bin, const Recipe *recipe)
{
  if (!adw_bin_get_child (bin))
    adw_bin_set_child (bin, recipe->build (recipe->view));
}

GtkStackPage *
zoe_lazy_page_add (GtkStack *stack, const char *name, const char *title, ZoePageBuilder build, ZoeView *view)
{
  GtkWidget *bin = adw_bin_new ();
  Recipe *recipe = g_new (Recipe, 1);
  *recipe = (Recipe){ build, g_object_ref (view) };
  g_signal_connect_data (bin, "map", G_CALLBACK (on_mapped), recipe, recipe_free, G_CONNECT_AFTER);
  return gtk_stack_add_titled (stack, bin, name, title);
}
