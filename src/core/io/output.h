/* A file that replaces its path atomically, once it is whole. */
#pragma once

#include <gio/gio.h>

typedef struct _ZoeOutput ZoeOutput;

ZoeOutput *zoe_output_create (const char *path, GError **error);
gboolean zoe_output_write (ZoeOutput *output, gconstpointer bytes, gsize size, GError **error);
gboolean zoe_output_commit (ZoeOutput *output, GError **error);

/* From now on, what is written stays beside the path unless it is committed, even after a kill. Returns its
 * name there, or NULL if there is no such file. */
char *zoe_output_keep_draft (ZoeOutput *output);

/* Without a commit, the path and its folder are left as they were. */
void zoe_output_free (ZoeOutput *output);

/* All of the above, for text that is already in memory. */
gboolean zoe_output_save_text (const char *path, const char *text, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ZoeOutput, zoe_output_free)
