/* Ids for rows, which depend on names alone and so are the same in every capture. */
#pragma once

#include "store/track.h"

static inline guint64
zoe_id_mix (guint64 id, guint64 value)
{
  id = ((id << 23 | id >> 41) + value + 1) * 0x9e3779b97f4a7c15;
  return id ^ id >> 29;
}

/* The text may be NULL. */
static inline guint64
zoe_id_mix_text (guint64 id, const char *text)
{
  for (const char *at = text; at != NULL && *at != '\0'; at++)
    id = zoe_id_mix (id, (guchar) *at);
  return zoe_id_mix (id, text != NULL ? 0x100 : 0x200);
}
