#include "fuzz.h"

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  g_autoptr (GBytes) input = g_bytes_new_static (data, size);

  fuzz_open_file (fuzz_hold_file (data, size), input);
  return 0;
}
