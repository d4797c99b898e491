/* Starting a program so that it listens for us. */
#pragma once

#include "ui/document.h"

/* The command is split as a shell would, but nothing in it is expanded. Leading NAME=VALUE words set
 * variables. `folder` may be empty. The program outlives the document. */
ZoeDocument *zoe_launch_command (const char *command, const char *folder, GError **error);

/* An absolute path as text, for the program of a command or for its folder. */
char *zoe_launch_spell_path (const char *path);

/* It has no window to close, so it ends with the document. */
ZoeDocument *zoe_launch_demo (GError **error);
