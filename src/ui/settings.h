/* The preferences and what the app remembers. The schema in data/ lists the keys. */
#pragma once

#include <gtk/gtk.h>

/* Borrowed, and for the main thread. It works from the build folder and under any prefix. */
GSettings *zoe_settings_get (void);

/* For a key that lists byte strings, newest first. Remembering moves an entry to the front. */
GStrv zoe_settings_dup_list (const char *key);
void zoe_settings_remember (const char *key, const char *entry);
void zoe_settings_forget (const char *key, const char *entry);

/* A path from the folder of the running executable. */
char *zoe_path_from_program (const char *relative);

/* In Flatpak, where the host's programs and files are out of reach. */
gboolean zoe_is_sandboxed (void);

/* Builds the widget "root" of a resource, and binds each control whose id is a key to that key. The caller
 * owns a reference. */
GtkWidget *zoe_settings_build_form (const char *resource);
