#include "io/flight/outlet.h"

void
zoe_outlet_pass_on (ZoeOutlet *outlet, const ZoeChunk *chunk)
{
  if (outlet->error == NULL)
    outlet->reading->emit (outlet->reading->data, chunk, &outlet->error);
}

void
zoe_outlet_add (ZoeOutlet *outlet, ZoeChunkHeader header, gconstpointer payload, gsize size)
{
  header.process = outlet->process;
  zoe_chunk_seal (&header, payload, size);
  zoe_outlet_pass_on (outlet, &(ZoeChunk){ header, payload });
}

void
zoe_outlet_add_fact (ZoeOutlet *outlet, ZoeFactKind kind, const char *key, const char *value)
{
  ZoeFactEntry fact = { (guint8) kind, zoe_bytes (key, strlen (key)), zoe_bytes (value, strlen (value)) };
  g_autofree guint8 *payload = g_malloc (zoe_fact_size (&fact));

  zoe_outlet_add (outlet, (ZoeChunkHeader){ .kind = ZOE_CHUNK_FACTS }, payload,
                  (gsize) (zoe_fact_put (payload, &fact) - payload));
}
