#pragma once

#include <glib.h>

/* Every error from this layer has a plain-text message that names the file or address, and the cause. */
#define ZOE_ERROR (zoe_error_quark ())
GQuark zoe_error_quark (void);

typedef enum {
  ZOE_ERROR_NOT_ZOETROPE,
  ZOE_ERROR_NEWER_FORMAT,
  ZOE_ERROR_CUT, /* the file or the connection ended before the capture did */
  ZOE_ERROR_DAMAGED,
  ZOE_ERROR_ADDRESS,
  ZOE_ERROR_TOKEN,
  ZOE_ERROR_BUSY,
  ZOE_ERROR_OTHER_PROGRAM, /* a reconnection reached a different run */
  ZOE_ERROR_OWN_INPUT,
  ZOE_ERROR_LIMIT, /* past one of those in docs/limits.md */
} ZoeError;

/* Sets "Cannot ACTION “PATH”: CAUSE", and returns FALSE. */
gboolean zoe_fail_with_errno (GError **error, const char *action, const char *path);
