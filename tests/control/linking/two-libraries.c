/* Linked to two libraries, each of which holds a copy of the collector. */
void run_first (void);
void run_second (void);

int
main (void)
{
  run_first ();
  run_second ();
  return 0;
}
