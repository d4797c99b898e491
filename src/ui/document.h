/* The capture that a window shows: where it comes from, and whether it has been saved. Its blocking work
 * runs on threads. "changed" is emitted when its state changes. */
#pragma once

#include "io/session.h"

typedef enum {
  ZOE_DOCUMENT_FILE,
  ZOE_DOCUMENT_LIVE,
  ZOE_DOCUMENT_ENDED,
  ZOE_DOCUMENT_LOST,
  ZOE_DOCUMENT_DISCONNECTED,
} ZoeDocumentState;

#define ZOE_TYPE_DOCUMENT (zoe_document_get_type ())
G_DECLARE_FINAL_TYPE (ZoeDocument, zoe_document, ZOE, DOCUMENT, GObject)

ZoeDocument *zoe_document_new_for_file (const char *path);
ZoeDocument *zoe_document_new_for_address (const char *address);

/* Loads the file, or connects and then receives until the program ends. Call it again to reconnect. */
void zoe_document_open_async (ZoeDocument *self, GCancellable *cancellable, GAsyncReadyCallback callback,
                              gpointer user_data);
gboolean zoe_document_open_finish (ZoeDocument *self, GAsyncResult *result, GError **error);

/* A live document keeps itself alive until this is called or the connection ends. */
void zoe_document_disconnect (ZoeDocument *self);

ZoeSession *zoe_document_get_session (ZoeDocument *self);
ZoeDocumentState zoe_document_get_state (ZoeDocument *self);

/* Why the connection was lost. */
const char *zoe_document_get_problem (ZoeDocument *self);

/* The name of the file or the program, or else the address without its token. */
char *zoe_document_dup_name (ZoeDocument *self);

/* Whether closing it would lose anything. */
gboolean zoe_document_is_unsaved (ZoeDocument *self);
void zoe_document_mark_saved (ZoeDocument *self, const ZoeCapture *saved);
