/* The notes that a user has changed since a capture was loaded or began. Any thread may use them. */
#pragma once

#include "io/capture-writer.h"
#include "store/capture.h"

typedef struct _ZoeNotes ZoeNotes;

ZoeNotes *zoe_notes_new (void);
void zoe_notes_free (ZoeNotes *notes);

/* Replaces the note on exactly that range. An empty text removes it. */
void zoe_notes_set (ZoeNotes *notes, ZoeSpan range, const char *text);

/* Takes over the reference, and gives a capture that has the changes. */
ZoeCapture *zoe_notes_apply (ZoeNotes *notes, ZoeCapture *capture);

/* Adds the changes to a file of that capture, after its other chunks. */
gboolean zoe_notes_write (ZoeNotes *notes, const ZoeCapture *capture, ZoeCaptureWriter *writer,
                          GError **error);
