#include "fed.c"
