#include "fuzz.h"

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  fuzz_open_file (fuzz_hold_file (data, size));
  return 0;
}
