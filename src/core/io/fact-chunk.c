#include "io/fact-chunk.h"

ZoeChunk *
zoe_fact_chunk_new (guint32 process, ZoeFactKind kind, const char *key, const char *value)
{
  ZoeFactEntry fact = { kind, zoe_bytes (key, strlen (key)), zoe_bytes (value, strlen (value)) };
  ZoeChunk *chunk = g_malloc (sizeof *chunk + zoe_fact_size (&fact));
  guint8 *payload = (guint8 *) (chunk + 1);

  *chunk = (ZoeChunk){ { .kind = ZOE_CHUNK_FACTS, .process = process, .first = 1 }, payload };
  zoe_chunk_seal (&chunk->header, payload, (gsize) (zoe_fact_put (payload, &fact) - payload));
  return chunk;
}
