/* What the fuzz targets share. Each defines the entry point, which libFuzzer or replay.c calls. */
#pragma once

#include "io/session.h"

int LLVMFuzzerTestOneInput (const guint8 *data, gsize size);

/* A chunk runs from one sync word to the next. Each gets the size and checksums that make it sound, so that
 * mutations reach the decoder. */
GBytes *fuzz_seal_chunks (const guint8 *data, gsize size);

/* The path of a file in memory. It has these bytes until the next call. */
const char *fuzz_hold_file (gconstpointer data, gsize size);

/* Loads a file, and uses it if it loads. */
void fuzz_open_file (const char *path, GBytes *input);

/* Some of the reports, analyses, exports and pictures. All would be slow, so the input picks. */
void fuzz_use_session (ZoeSession *session, GBytes *input);

/* Aborts unless the error says something. */
void fuzz_check_error (const GError *error);
