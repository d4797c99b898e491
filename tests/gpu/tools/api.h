/* A GPU API as the two tools drive it: through a track named "GPU", and through its own timestamps. */
#pragma once

#include <glib.h>

#define API_STAMPS 2048

typedef struct {
  const char *name;
  const char *(*open) (void); /* returns the device's name, or NULL if there is none */
  void (*close) (void);

  void (*start) (void); /* before a frame's commands */
  void (*work) (void);
  void (*submit) (void);
  void (*wait) (void);

  void (*begin_zone) (void);
  void (*end_zone) (void);
  void (*collect) (void);

  void (*write_stamp) (guint index);
  void (*read_stamps) (guint count,
                       double *ns); /* of those written, on any one axis. They may then be reused */
} Api;

extern const Api api_gl, api_vulkan, api_cuda;

/* Opens the API of that name, and says which device it has. NULL after saying why not. */
const Api *api_open (const char *name);
