/* A capture in a window: where it comes from, and whether it has been saved. Its blocking work runs on
 * threads. "changed" is emitted when its state changes. */
#pragma once

#include "ui/target.h"

typedef enum {
  ZOE_DOCUMENT_FILE,
  ZOE_DOCUMENT_LIVE,
  ZOE_DOCUMENT_ENDED,
  ZOE_DOCUMENT_LOST,
  ZOE_DOCUMENT_DISCONNECTED,
} ZoeDocumentState;

/* How much it held at some moment. */
typedef struct {
  guint64 events;
  guint edits;
} ZoeRevision;

#define ZOE_TYPE_DOCUMENT (zoe_document_get_type ())
G_DECLARE_FINAL_TYPE (ZoeDocument, zoe_document, ZOE, DOCUMENT, GObject)

ZoeDocument *zoe_document_new_for_file (const char *path);
ZoeDocument *zoe_document_new_for_files (const char *const *paths);

/* Takes the target. */
ZoeDocument *zoe_document_new_for_target (ZoeTarget *target);

/* Opening fails if the process ends first. If it is ours, closing the document ends it. */
void zoe_document_set_process (ZoeDocument *self, GSubprocess *process, gboolean is_ours);

/* Loads the files, or connects and then receives until the program ends. Call it again to reconnect. */
void zoe_document_open_async (ZoeDocument *self, GCancellable *cancellable, GAsyncReadyCallback callback,
                              gpointer user_data);
gboolean zoe_document_open_finish (ZoeDocument *self, GAsyncResult *result, GError **error);

/* A live document keeps itself alive until one of these is called or the connection ends. Closing also gives
 * up the chance to recover it. */
void zoe_document_disconnect (ZoeDocument *self);
void zoe_document_close (ZoeDocument *self);

ZoeSession *zoe_document_get_session (ZoeDocument *self);
ZoeCapture *zoe_document_dup_capture (ZoeDocument *self);
ZoeDocumentState zoe_document_get_state (ZoeDocument *self);

/* One of these is NULL. */
const char *const *zoe_document_get_paths (ZoeDocument *self);
ZoeTarget *zoe_document_get_target (ZoeDocument *self);

/* Why the connection was lost. */
const char *zoe_document_get_problem (ZoeDocument *self);

/* The name of the file or the program, or else the address without its token. */
char *zoe_document_dup_name (ZoeDocument *self);

/* An empty text removes the note. */
void zoe_document_set_note (ZoeDocument *self, const ZoeSpan *span, const char *text);

/* Whether closing it would lose anything. */
gboolean zoe_document_is_unsaved (ZoeDocument *self);
ZoeRevision zoe_document_get_revision (ZoeDocument *self);
void zoe_document_mark_saved (ZoeDocument *self, ZoeRevision revision);
