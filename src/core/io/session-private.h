#pragma once

#include "io/connection.h"
#include "io/loader.h"
#include "io/notes.h"
#include "io/session.h"

struct _ZoeSession {
  GObject parent_instance;
  ZoeFrameStore *store;
  ZoeChunkFile *file; /* atomic, and set once: the file that was loaded, or the spool */
  gboolean is_flawed; /* atomic: the file was cut or damaged */
  gint progress;      /* atomic */
  GArray *inputs;
  ZoeCapture *preview; /* while a large file loads */
  char *spool_path;
  guint64 spool_cap; /* atomic */
  ZoeChunk *halt;    /* the notice that says why the spool takes no more, or NULL */
  ZoeNotes *notes;
  GRecMutex
      publishing; /* so that an older snapshot never replaces a newer. "changed" may be emitted inside */
  ZoeLoader *loader;
  GMutex lock; /* for the inputs and the halt, for changing the connection, and for sending on it */
  ZoeConnection *connection;
  ZoeHello position;
  gint64 next_publication;
};

/* Takes over the reference. */
void zoe_session_publish (ZoeSession *self, ZoeCapture *capture);

/* After the loader has taken `chunk`. `period` is in microseconds. */
void zoe_session_publish_if_due (ZoeSession *self, ZoeLoader *loader, const ZoeChunk *chunk, gint64 period);
