/* Turns an event's arguments into details, whose keys are sites of its process. */
#pragma once

#include "io/import/staging.h"

/* Packs details into the trace's room for them. */
typedef struct {
  ZoeStaging *trace;
  guint8 *out;
  gboolean has_lost;
} ZoePacking;

static inline ZoePacking
zoe_packing_start (ZoeStaging *trace)
{
  return (ZoePacking){ trace, trace->details };
}

/* One that does not fit is left out. */
static inline void
zoe_packing_add (ZoePacking *packing, const ZoeDetail *detail)
{
  if (G_LIKELY (zoe_detail_size (detail) <=
                (gsize) (packing->trace->details + ZOE_MAX_DETAILS - packing->out)))
    packing->out = zoe_detail_put (packing->out, detail);
  else
    packing->has_lost = TRUE;
}

static inline ZoeBytes
zoe_packing_finish (const ZoePacking *packing, guint64 line)
{
  if (G_UNLIKELY (packing->has_lost))
    zoe_note_repair (packing->trace, ZOE_REPAIR_LONG_ARGUMENTS, line);
  return (ZoeBytes){ packing->trace->details, packing->out };
}

/* The detail that a value is, with no key yet. */
ZoeDetail zoe_argument_read (ZoeJson *json, const ZoeValue *value);

guint32 zoe_process_get_key (ZoeStaging *trace, ZoeStagedProcess *process, ZoeString key);

/* Its `args`, the members that the format does not define, and what would otherwise be lost of its times. */
guint32 zoe_stash_arguments (ZoeStaging *trace, const ZoeRawEvent *event, ZoePlace *place,
                             ZoeStagedProcess *process, ZoeStash *stash);

/* A ticket for the arguments of both, with keys of the first's process. The second's values win. */
guint32 zoe_merge_arguments (ZoeStaging *trace, ZoeStash *stash, guint32 first,
                             ZoeStagedProcess *first_process, guint32 second,
                             const ZoeStagedProcess *second_process);
