#include "fuzz.h"

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  g_autoptr (GBytes) sealed = fuzz_seal_chunks (data, size);

  fuzz_open_file (fuzz_hold_file (g_bytes_get_data (sealed, NULL), size), sealed);
  return 0;
}
