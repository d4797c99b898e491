/* Capture files taken apart and put together, and loopback ports that the test itself holds. */
#pragma once

#include "support.h"
#include "wire/chunk.h"

/* Two frames of 10 ms on two threads and a GPU queue. test-sample.c lists all of it. */
const char *sample_path (void);

typedef struct {
  gsize offset;
  gsize end;
  ZoeChunkHeader header;
} Chunk;

GByteArray *read_bytes (const char *path);
char *write_bytes (const char *name, const GByteArray *bytes);
GArray *list_chunks (const GByteArray *file);
void append_sealed (GByteArray *file, ZoeChunkHeader header, gconstpointer payload, gsize size);
GBytes *gzip (gconstpointer bytes, gsize size);

/* The sample, with another major version in its header. */
char *write_newer_sample (guint16 major);

/* A socket bound to a free loopback port. Until it listens, connections to it are refused. */
GSocket *bind_loopback (char **port);

/* Connects to a loopback port, and sends these bytes, or as many as the other end takes before it hangs up.
 */
GSocketConnection *connect_loopback (guint16 port, gconstpointer bytes, gsize size);

void assert_same_contents (const ZoeCapture *capture, const ZoeCapture *expected);
