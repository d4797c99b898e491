/* The facts that say how far to trust a capture's times: the CPU, the clock, and what a zone costs. */
#pragma once

/* On the service thread. The first call takes about a third of a millisecond, and later ones do nothing. */
void zoe_machine_describe (void);
