#include "io/import/import.h"

#include "io/import/refusal.h"

gboolean
zoe_import_trace (ZoeImport *import, GError **error)
{
  return zoe_check_looks_like_json (import->source, error) &&
         zoe_refuse (import->source, "it has no capture’s header", error);
}
