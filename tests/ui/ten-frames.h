/* A window on a capture whose every time is known. Frames are 10 ms. In each, Poll takes 0.5 ms and then
 * Update 6 ms. Inside that, Cull takes 1 ms in the first five, and 3 ms in the rest. "Tick" marks every
 * other frame. */
#pragma once

#include "driver.h"
#include "ui/settings.h"

#define START ((gint64) 1000000000)

typedef struct {
  char *path;
  ZoeWindow *window;
  ZoeView *view;
} Fixture;

void ten_frames_add_test (const char *name, void (*test) (Fixture *fixture, gconstpointer data));

/* The last five frames. */
void ten_frames_select_second_half (Fixture *fixture);
