#include "ui/preview.h"

#include "ui/settings.h"
#include "ui/timeline/timeline.h"

#define PATIENCE_MS 200 /* a file that loads sooner is not worth a second timeline */

typedef struct {
  GtkBox *box;
  ZoeFrameStore *store;
  guint timeout;
} Preview;

static gboolean
show_frames (gpointer data)
{
  Preview *self = data;
  g_autoptr (ZoeCapture) capture = zoe_frame_store_dup_capture (self->store);
  if (capture->n_frames == 0)
    return G_SOURCE_CONTINUE;

  g_autoptr (ZoeView) view = zoe_view_new ();
  ZoeTimeline *timeline =
      g_object_new (ZOE_TYPE_TIMELINE, "vexpand", TRUE, "can-target", FALSE, "can-focus", FALSE, NULL);
  g_settings_bind (zoe_settings_get (), "frame-budget", view, "budget-ms", G_SETTINGS_BIND_GET);
  zoe_timeline_set_view (timeline, view);
  zoe_view_set_store (view, self->store);
  gtk_box_prepend (self->box, GTK_WIDGET (timeline));
  self->timeout = 0;
  return G_SOURCE_REMOVE;
}

static void
free_preview (gpointer data)
{
  Preview *self = data;
  g_clear_handle_id (&self->timeout, g_source_remove);
  g_object_unref (self->store);
  g_free (self);
}

GtkWidget *
zoe_preview_new (ZoeFrameStore *store, GtkWidget *progress)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  Preview *self = g_new (Preview, 1);

  *self = (Preview){ GTK_BOX (box), g_object_ref (store), g_timeout_add (PATIENCE_MS, show_frames, self) };
  g_object_set_data_full (G_OBJECT (box), "preview", self, free_preview);
  gtk_widget_set_vexpand (progress, TRUE);
  gtk_box_append (GTK_BOX (box), progress);
  return box;
}
