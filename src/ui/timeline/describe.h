/* Things in a few words, for tooltips, the details pane and screen readers. It is all plain text. */
#pragma once

#include "render/scene.h"

/* A field that does not apply is NULL. */
typedef struct {
  char *title;
  const char *kind;    /* unless it is an ordinary zone */
  const char *caption; /* of the figure */
  char *figure;        /* its duration or value */
} ZoeGist;

/* `in_full` keeps long texts and every digit. */
ZoeGist zoe_describe_pick (const ZoeCapture *capture, const ZoePick *pick, gboolean in_full);
void zoe_gist_clear (ZoeGist *gist);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (ZoeGist, zoe_gist_clear)

/* A few lines each. */
char *zoe_summarize_pick (const ZoeCapture *capture, const ZoePick *pick);
char *zoe_summarize_frame (const ZoeCapture *capture, gsize frame, gint64 budget);
char *zoe_summarize_band (const ZoeCapture *capture, const ZoeBand *band);

/* A user's text on one line, cut to that many characters. */
char *zoe_abridge (const char *text, int most);
char *zoe_format_count (guint64 count);
