/* One table for all that a trace names by text. An entry is found by a domain and two texts, and never moves.
 */
#pragma once

#include "io/import/json.h"

typedef struct {
  guint64 domain;
  guint32 hash;
  guint32 number; /* in order of creation, from 1 */
  guint32 sizes[2];
  union { /* the user's, and zero at first */
    gpointer item;
    struct {
      guint32 site;
      guint32 site_owner;
    };
  };
  char text[]; /* both, each with a zero byte after it */
} ZoeName;

typedef struct {
  ZoeName **slots;
  gsize mask;
  guint32 count;
  guint64 seed;
  GPtrArray *blocks;
  char *spare;
  gsize spare_size;
} ZoeNames;

void zoe_names_init (ZoeNames *names);
void zoe_names_clear (ZoeNames *names);

/* Adds it if it is new. */
ZoeName *zoe_names_get (ZoeNames *names, guint64 domain, ZoeText first, ZoeText second);

/* Zeroed memory that lasts as long as the table. */
gpointer zoe_names_allocate (ZoeNames *names, gsize size);

/* It is followed by padding. */
static inline ZoeText
zoe_name_text (const ZoeName *name)
{
  return (ZoeText){ name->text, name->sizes[0] };
}
