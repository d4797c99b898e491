/* A program marked with every macro of TracyC.h. */
#include <tracy/TracyC.h>

static void
zones (void)
{
  TracyCZoneN (outer, "Outer", 1);
  TracyCZoneN (inactive, "Inactive", 0);
  TracyCZone (a, 1);
  TracyCZoneC (b, 0x4682b4, 1);
  TracyCZoneNC (c, "NC", 1, 1);
  TracyCZoneEnd (c);
  TracyCZoneEnd (b);
  TracyCZoneEnd (a);
  TracyCZoneS (d, 4, 1);
  TracyCZoneCS (e, 1, 4, 1);
  TracyCZoneNS (f, "NS", 4, 1);
  TracyCZoneNCS (g, "NCS", 1, 4, 1);
  TracyCZoneEnd (g);
  TracyCZoneEnd (f);
  TracyCZoneEnd (e);
  TracyCZoneEnd (d);
  TracyCZoneEnd (inactive);
#ifdef TRACY_ENABLE
  static const struct ___tracy_source_location_data place = { "Wrapped", TracyFunction, TracyFile, TracyLine,
                                                              0 };
  TracyCZoneEnd (___tracy_emit_zone_begin (&place, 1));
  TracyCZoneEnd (___tracy_emit_zone_begin_alloc (___tracy_alloc_srcloc (1, "a.lua", 5, "Script!", 6, 0), 1));
#endif
  TracyCZoneText (outer, "one two", 3);
  TracyCZoneName (outer, "Cave!", 4);
  TracyCZoneValue (outer, 7);
  TracyCZoneColor (outer, 1);
  TracyCZoneEnd (outer);
}

static void
memory (void)
{
  __attribute__ ((unused)) static char blocks[8];

  TracyCZoneN (zone, "Memory", 1);
  TracyCAlloc (blocks, 1);
  TracyCAllocN (blocks + 1, 2, "pool");
  TracyCAllocS (blocks + 2, 4, 4);
  TracyCAllocNS (blocks + 3, 8, 4, "pool");
  TracyCSecureAlloc (blocks + 4, 16);
  TracyCSecureAllocN (blocks + 5, 32, "pool");
  TracyCSecureAllocS (blocks + 6, 64, 4);
  TracyCSecureAllocNS (blocks + 7, 128, 4, "pool");
  TracyCFree (blocks);
  TracyCFreeN (blocks + 1, "pool");
  TracyCFreeS (blocks + 2, 4);
  TracyCFreeNS (blocks + 3, 4, "pool");
  TracyCSecureFree (blocks + 4);
  TracyCSecureFreeN (blocks + 5, "pool");
  TracyCSecureFreeS (blocks + 6, 4);
  TracyCSecureFreeNS (blocks + 7, 4, "pool");
  TracyCMemoryDiscard ("pool");
  TracyCMemoryDiscardS ("pool", 4);
  TracyCSecureMemoryDiscard ("pool");
  TracyCSecureMemoryDiscardS ("pool", 4);
  TracyCZoneEnd (zone);
}

static void
locks (void)
{
  __attribute__ ((unused)) TracyCLockCtx gate;

  TracyCLockAnnounce (gate);
  TracyCLockBeforeLock (gate);
  TracyCLockAfterLock (gate);
  TracyCLockMark (gate);
  TracyCLockAfterUnlock (gate);
  TracyCLockAfterTryLock (gate, 1);
  TracyCLockAfterUnlock (gate);
  TracyCLockCustomName (gate, "Renamed!", 7);
  TracyCLockBeforeLock (gate);
  TracyCLockAfterLock (gate);
  TracyCLockAfterUnlock (gate);
  TracyCLockTerminate (gate);
}

static void
events (void)
{
  __attribute__ ((unused)) static const char pixels[64];

  TracyCMessage ("0!", 1);
  TracyCMessageC ("1!", 1, 0xff);
  TracyCMessageS ("2!", 1, 4);
  TracyCMessageCS ("3!", 1, 0xff, 4);
  TracyCMessageL ("4");
  TracyCMessageLC ("5", 0xff);
  TracyCMessageLS ("6", 4);
  TracyCMessageLCS ("7", 0xff, 4);
  TracyCPlotConfig ("Heap", TracyPlotFormatMemory, 1, 1, 0);
  TracyCPlotI ("Heap", 1);
  TracyCPlotF ("Heap", 2);
  TracyCPlot ("Heap", 3);
  TracyCAppInfo ("Build 12!", 8);
  for (int i = 0; i < 3; i++) {
    TracyCFrameMark;
    TracyCFrameMarkNamed ("Physics");
    TracyCFrameMarkStart ("Audio");
    TracyCFrameMarkEnd ("Audio");
  }
  TracyCFrameImage (pixels, 4, 4, 0, 0);
}

static void
fibers (void)
{
  TracyCFiberEnter ("Job");
  TracyCZoneN (zone, "Step", 1);
  TracyCFiberLeave;
  TracyCFiberEnter ("Job");
  TracyCZoneEnd (zone);
  TracyCFiberLeave;
}

int
main (void)
{
  TracyCSetThreadName ("Main");
  zones ();
  memory ();
  locks ();
  events ();
  fibers ();
  if (TracyCBeginSamplingProfiling ()) {
    TracyCEndSamplingProfiling ();
  }

  int is_started = TracyCIsStarted, is_connected = TracyCIsConnected;
  return is_started != is_connected;
}
