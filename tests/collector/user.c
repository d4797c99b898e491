#include "every-call.h"

#include <stdio.h>

int
main (void)
{
  printf ("%d\n", every_call ());
  return 0;
}
