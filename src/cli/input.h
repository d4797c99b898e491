/* The files that a command reads. */
#pragma once

#include "io/session.h"

typedef struct {
  ZoeSession *session;
  ZoeCapture *capture; /* with the frames that were asked for */
  gboolean is_drawn;   /* set before opening, by a command that paints the timeline */
} Input;

/* Parses a command's options along with those that concern its input, and returns the arguments that are not
 * options, or NULL after saying why. */
GStrv parse_input_options (char **arguments, const char *usage, const char *summary,
                           const GOptionEntry *entries);

/* Loads the files onto one time axis, and checks that `output`, if given, is none of them. FALSE after saying
 * why. */
gboolean input_open (Input *input, GStrv paths, const char *output);
void input_clear (Input *input);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Input, input_clear)
