/* Runs the functions in this folder's Python files, each in a fresh interpreter. */
#pragma once

#include "support.h"

#define PYTHON (g_getenv ("TEST_PYTHON"))

/* A scenario whose whole result is the outline of one track. */
typedef struct {
  const char *name;
  const char *track;
  const char *outline;
} OutlineCase;

/* The scenario is "MODULE.FUNCTION". With no path, nothing records. */
TestChild *scenario_start (const char *scenario, const char *path);

/* The scenario must succeed, and leave a capture with no stray, unfinished or dropped zone. */
ZoeCapture *scenario_record (const char *scenario);

void add_outline_cases (const OutlineCase *cases, gsize count);
