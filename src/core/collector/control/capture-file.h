/* A capture that the service thread writes from the history. After an error it says why, and is closed. */
#pragma once

#include "collector/control/descriptor.h"
#include "collector/control/feed.h"
#include "collector/control/seam.h"
#include "wire/index.h"

#include <limits.h>

typedef struct {
  ZoeDescriptor descriptor; /* the caller sets these two before each beginning */
  char path[PATH_MAX];

  ZoeFeed feed;
  ZoeFileSeam seam;
  ZoeIndex index;
  uint64_t written;
  uint64_t history_written;
} ZoeCaptureFile;

/* These return whether the file is still open. */

bool zoe_capture_file_begin (ZoeCaptureFile *file, ZoeHistoryStart start);

/* As the next part of the one that has just ended. */
bool zoe_capture_file_go_on (ZoeCaptureFile *file);

/* Writes all that the history has. */
bool zoe_capture_file_pump (ZoeCaptureFile *file);

/* After a pass and a pump. It leaves the file open. `goes_on` says that the program has not ended. */
bool zoe_capture_file_end (ZoeCaptureFile *file, bool goes_on);
