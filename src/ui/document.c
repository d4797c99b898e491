#include "store/text.h"
#include "ui/document-private.h"

#include <glib/gi18n.h>

G_DEFINE_FINAL_TYPE (ZoeDocument, zoe_document, G_TYPE_OBJECT)

ZoeSession *
zoe_document_get_session (ZoeDocument *self)
{
  return self->session;
}

ZoeCapture *
zoe_document_dup_capture (ZoeDocument *self)
{
  return zoe_frame_store_dup_capture (zoe_session_get_store (self->session));
}

ZoeDocumentState
zoe_document_get_state (ZoeDocument *self)
{
  return self->state;
}

const char *const *
zoe_document_get_paths (ZoeDocument *self)
{
  return (const char *const *) self->paths;
}

ZoeTarget *
zoe_document_get_target (ZoeDocument *self)
{
  return self->target;
}

const char *
zoe_document_get_problem (ZoeDocument *self)
{
  return self->problem;
}

static char *
name_files (GStrv paths)
{
  guint others = g_strv_length (paths) - 1;
  g_autofree char *first =
      g_str_equal (paths[0], "-") ? g_strdup (_ ("Standard Input")) : g_filename_display_basename (paths[0]);
  if (others == 0)
    return g_steal_pointer (&first);
  return g_strdup_printf (ngettext ("%s and %u more", "%s and %u more", others), first, others);
}

char *
zoe_document_dup_name (ZoeDocument *self)
{
  if (self->paths && !self->is_recovered)
    return name_files (self->paths);

  g_autoptr (ZoeCapture) capture = zoe_document_dup_capture (self);
  const char *name = capture->n_processes > 0 ? capture->processes[0].name
                     : self->target           ? zoe_target_get_name (self->target)
                                              : _ ("Unsaved Capture");
  return zoe_printable (name ? name : _ ("Program"));
}

void
zoe_document_set_note (ZoeDocument *self, const ZoeSpan *span, const char *text)
{
  zoe_session_set_note (self->session, *span, text);
  self->edits++;
  g_signal_emit_by_name (self, "changed");
}

ZoeRevision
zoe_document_get_revision (ZoeDocument *self)
{
  g_autoptr (ZoeCapture) capture = zoe_document_dup_capture (self);
  const ZoeTotals *totals = &capture->totals;
  return (ZoeRevision){ totals->zones + totals->async_zones + totals->markers + totals->messages +
                            totals->flows + totals->node_events + totals->counter_samples + capture->n_frames,
                        self->edits };
}

gboolean
zoe_document_is_unsaved (ZoeDocument *self)
{
  /* While it is live, more may have arrived than the newest snapshot shows. */
  if (self->state == ZOE_DOCUMENT_LIVE || self->edits > self->saved.edits)
    return TRUE;
  return (self->target || self->is_recovered) && zoe_document_get_revision (self).events > self->saved.events;
}

void
zoe_document_mark_saved (ZoeDocument *self, ZoeRevision revision)
{
  self->saved =
      (ZoeRevision){ MAX (self->saved.events, revision.events), MAX (self->saved.edits, revision.edits) };
  g_signal_emit_by_name (self, "changed");
}

ZoeDocument *
zoe_document_new_for_files (const char *const *paths)
{
  ZoeDocument *self = g_object_new (ZOE_TYPE_DOCUMENT, NULL);
  self->paths = g_strdupv ((GStrv) paths);
  self->is_recovered = !paths[1] && zoe_spool_is_at (paths[0]);
  self->state = ZOE_DOCUMENT_FILE;
  return self;
}

ZoeDocument *
zoe_document_new_for_file (const char *path)
{
  return zoe_document_new_for_files ((const char *[]){ path, NULL });
}

ZoeDocument *
zoe_document_new_for_target (ZoeTarget *target)
{
  ZoeDocument *self = g_object_new (ZOE_TYPE_DOCUMENT, NULL);
  self->target = target;
  self->state = ZOE_DOCUMENT_DISCONNECTED;
  return self;
}

static void
zoe_document_finalize (GObject *object)
{
  ZoeDocument *self = ZOE_DOCUMENT (object);
  g_object_unref (self->session);
  g_clear_pointer (&self->target, zoe_target_free);
  g_clear_pointer (&self->spool, zoe_spool_free);
  g_clear_object (&self->process);
  g_clear_object (&self->work);
  g_mutex_clear (&self->opening);
  g_strfreev (self->paths);
  g_free (self->problem);
  G_OBJECT_CLASS (zoe_document_parent_class)->finalize (object);
}

static void
zoe_document_class_init (ZoeDocumentClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = zoe_document_finalize;
  g_signal_new ("changed", ZOE_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
zoe_document_init (ZoeDocument *self)
{
  self->session = zoe_session_new ();
  g_mutex_init (&self->opening);
}
