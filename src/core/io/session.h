/* One capture on its way into a store, from files or from a running program. It remembers where the
 * chunks are on disk, to bring back zones that left memory and to save them.
 *
 * The calls that take a GCancellable block, so a window makes them from a thread. Only one load, connect or
 * receive may run at a time; a save may run beside them. Snapshots are published as data arrives. */
#pragma once

#include "io/error.h"
#include "store/frame-store.h"

#include <gio/gio.h>

#define ZOE_TYPE_SESSION (zoe_session_get_type ())
G_DECLARE_FINAL_TYPE (ZoeSession, zoe_session, ZOE, SESSION, GObject)

ZoeSession *zoe_session_new (void);
ZoeFrameStore *zoe_session_get_store (ZoeSession *self);

/* For a new session. Each path is a capture or a Chrome trace, plain or gzipped, or "-" for standard input.
 * Several share one time axis, and the parts of a rotated recording are one process. A file that is cut or
 * damaged loads as far as it can, and notices say so. */
gboolean zoe_session_load (ZoeSession *self, const char *path, GCancellable *cancellable, GError **error);
gboolean zoe_session_load_files (ZoeSession *self, const char *const *paths, GCancellable *cancellable,
                                 GError **error);

/* How far a load is, from 0 to 1, or negative while it reads a pipe. Any thread may ask. */
double zoe_session_get_progress (ZoeSession *self);

/* Before the first connection. The stream is then spooled into that empty file, which is left in place. */
void zoe_session_set_spool_path (ZoeSession *self, const char *path);

/* The most bytes of a stream to keep on disk. Any thread may set it, at any time. At the cap, receiving ends
 * with ZOE_ERROR_LIMIT and a notice, which a saved capture has too. Raise it and connect again to resume. */
#define ZOE_DEFAULT_SPOOL_CAP ((guint64) 16 << 30)
void zoe_session_set_spool_cap (ZoeSession *self, guint64 bytes);

/* The address is [TOKEN@][HOST:]PORT or [TOKEN@]HOST; a local program's token is found for it. On a session
 * that has been connected before, it resumes with no zone twice, or fails with ZOE_ERROR_OTHER_PROGRAM. */
gboolean zoe_session_connect (ZoeSession *self, const char *address, GCancellable *cancellable,
                              GError **error);

/* Runs until the program ends, which is success; until the connection is lost (ZOE_ERROR_CUT), as when the
 * program crashes; or until cancelled. It then disconnects. The store keeps all that came. */
gboolean zoe_session_receive (ZoeSession *self, GCancellable *cancellable, GError **error);

/* Asks the connected program to set one of its ZOE_FACT_SWITCH or ZOE_FACT_CATEGORY facts. The change shows
 * in a later snapshot. It never blocks, and any thread may call it. */
gboolean zoe_session_set_switch (ZoeSession *self, ZoeFactKind kind, const char *name, gboolean on,
                                 GError **error);

/* Replaces the note on exactly that range, or removes it if the text is empty. Any thread may call it. */
void zoe_session_set_note (ZoeSession *self, ZoeSpan range, const char *text);

/* Writes everything loaded or received so far as a capture file, replacing `path` atomically. */
gboolean zoe_session_save (ZoeSession *self, const char *path, GCancellable *cancellable, GError **error);

/* Fails with ZOE_ERROR_OWN_INPUT if `path` is a file that was loaded. Exports ask this first. */
gboolean zoe_session_check_output (ZoeSession *self, const char *path, GError **error);
