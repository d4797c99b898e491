#include "ui/paned.h"

static void
place_divider (GtkPaned *paned, GParamSpec *pspec, const double *share)
{
  int size =
      gtk_widget_get_size (GTK_WIDGET (paned), gtk_orientable_get_orientation (GTK_ORIENTABLE (paned)));
  int position = (int) ((1 - *share) * size);

  g_signal_handlers_disconnect_by_func (paned, place_divider, (gpointer) share);
  gtk_paned_set_position (paned, position);
}

static void
free_share (gpointer share, GClosure *closure)
{
  g_free (share);
}

void
zoe_paned_divide (GtkPaned *paned, double share)
{
  g_signal_connect_data (paned, "notify::max-position", G_CALLBACK (place_divider),
                         g_memdup2 (&share, sizeof share), free_share, 0);
}
