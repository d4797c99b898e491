/* A program marked with every macro of Tracy.hpp. It builds against Tracy's own headers too. */
#include <tracy/Tracy.hpp>

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <shared_mutex>
#include <string>
#include <thread>

struct World {
  void
  Update ()
  {
    ZoneScoped;
    ZoneText ("one two", 3);
    ZoneName ("Cave!", 4);
    ZoneValue (7);
    ZoneColor (tracy::Color::Red);
    {
      ZoneScopedN ("N");

      ZoneTextF ("%d", 1);
      ZoneNameF ("%s", "f");
      if (ZoneIsActive) {
        ZoneScopedNC ("Blue", tracy::Color::SteelBlue);
      }
    }
  }
};

static void
scoped ()
{
  {
    ZoneScopedC (1);
  }
  {
    ZoneScopedS (4);
  }
  {
    ZoneScopedCS (1, 4);
  }
  {
    ZoneScopedNS ("NS", 4);
  }
  {
    ZoneScopedNCS ("NCS", 1, 4);
  }
}

static void
named ()
{
  ZoneNamedN (outer, "Outer", true);
  ZoneNamedN (inactive, "Inactive", false);
  {
    ZoneNamed (zone, ZoneIsActiveV (outer) && !ZoneIsActiveV (inactive));
  }
  {
    ZoneNamedC (zone, 1, true);
  }
  {
    ZoneNamedS (zone, 4, true);
  }
  {
    ZoneNamedCS (zone, 1, 4, true);
  }
  {
    ZoneNamedNC (zone, "NC", 1, true);
  }
  {
    ZoneNamedNS (zone, "NS", 4, true);
  }
  {
    ZoneNamedNCS (zone, "NCS", 1, 4, true);
  }
  {
    ZoneTransient (zone, true);
  }
  {
    ZoneTransientS (zone, 4, true);
  }
  for (int i = 0; i < 2; i++) {
    std::string name = "T" + std::to_string (i);
    ZoneTransientN (zone, name.c_str (), true);
  }
  {
    ZoneTransientNS (zone, "TNS", 4, true);
  }
#ifdef TRACY_ENABLE
  {
    ZoneTransientNC (zone, "TNC", 1, true);
  }

  static constexpr tracy::SourceLocationData place{ "Wrapped", TracyFunction, TracyFile, TracyLine, 0 };
  {
    tracy::ScopedZone zone (&place);
  }
  {
    tracy::ScopedZone zone (1, "a.lua", 5, "f", 1, "Script!", 6, 0, true);
  }
  TracyNoop;
#endif
  ZoneTextV (outer, "a", 1);
  ZoneTextVF (outer, "%c", 'b');
  ZoneNameV (outer, "c", 1);
  ZoneNameVF (outer, "%c", 'd');
  ZoneValueV (outer, 5);
  ZoneColorV (outer, 1);
  ZoneTextV (inactive, "lost", 4);
}

static void
memory ()
{
  ZoneScopedN ("Memory");
  [[maybe_unused]] static char blocks[8];

  TracyAlloc (blocks, 1);
  TracyAllocN (blocks + 1, 2, "pool");
  TracyAllocS (blocks + 2, 4, 4);
  TracyAllocNS (blocks + 3, 8, 4, "pool");
  TracySecureAlloc (blocks + 4, 16);
  TracySecureAllocN (blocks + 5, 32, "pool");
  TracySecureAllocS (blocks + 6, 64, 4);
  TracySecureAllocNS (blocks + 7, 128, 4, "pool");
  TracyFree (blocks);
  TracyFreeN (blocks + 1, "pool");
  TracyFreeS (blocks + 2, 4);
  TracyFreeNS (blocks + 3, 4, "pool");
  TracySecureFree (blocks + 4);
  TracySecureFreeN (blocks + 5, "pool");
  TracySecureFreeS (blocks + 6, 4);
  TracySecureFreeNS (blocks + 7, 4, "pool");
  TracyFree (nullptr);
  TracyMemoryDiscard ("pool");
  TracyMemoryDiscardS ("pool", 4);
  TracySecureMemoryDiscard ("pool");
  TracySecureMemoryDiscardS ("pool", 4);
}

/* Neither can be tried, so every acquisition is a wait. */
struct Gate {
  void
  lock ()
  {
  }
  void
  unlock ()
  {
  }
};
struct SharedGate : Gate {
  void
  lock_shared ()
  {
  }
  void
  unlock_shared ()
  {
  }
};

static void
locks ()
{
  TracyLockable (Gate, gate);
  TracyLockableN (Gate, described, "Described");
  TracySharedLockableN (SharedGate, shared, "Shared");
  TracyLockable (std::mutex, mutex);
  TracySharedLockable (std::shared_mutex, table);

  {
    std::lock_guard<LockableBase (Gate)> guard (gate);
    LockMark (gate);
  }
  {
    std::lock_guard<LockableBase (Gate)> guard (described);
  }
  LockableName (described, "Renamed!", 7);
  {
    std::lock_guard<LockableBase (Gate)> guard (described);
  }
  {
    std::shared_lock<SharedLockableBase (SharedGate)> guard (shared);
  }
  {
    std::shared_lock<SharedLockableBase (std::shared_mutex)> guard (table);
  }

  std::unique_lock<LockableBase (std::mutex)> guard (mutex);
  std::condition_variable_any ().wait_for (guard, std::chrono::seconds (0));
}

static void
events ()
{
  TracyMessage ("0!", 1);
  TracyMessageC ("1!", 1, 0xff);
  TracyMessageS ("2!", 1, 4);
  TracyMessageCS ("3!", 1, 0xff, 4);
  TracyMessageL ("4");
  TracyMessageLC ("5", 0xff);
  TracyMessageLS ("6", 4);
  TracyMessageLCS ("7", 0xff, 4);
  TracyPlotConfig ("Heap", tracy::PlotFormatType::Memory, true, true, 0);
  TracyPlot ("Heap", int64_t (1));
  TracyPlot ("Heap", 2.0f);
  TracyPlot ("Heap", 3.0);
  TracyAppInfo ("Build 12!", 8);
  TracySetProgramName ("Game");
  TracyParameterRegister ([] (void *, uint32_t, int32_t) {}, nullptr);
  TracyParameterSetup (0, "Shadows", true, 1);
  TracySourceCallbackRegister (nullptr, nullptr);
  for (int i = 0; i < 3; i++) {
    FrameMark;
    FrameMarkNamed ("Physics");
    FrameMarkStart ("Audio");
    FrameMarkEnd ("Audio");
  }

  [[maybe_unused]] static const char pixels[64] = {};
  FrameImage (pixels, 4, 4, 0, false);
}

static void
fibers ()
{
  tracy::SetThreadNameWithHint ("Worker", 1);
  TracyFiberEnter ("Job");
  {
    ZoneScopedN ("Step");
    TracyFiberLeave;
    TracyFiberEnterHint ("Job", 1);
  }
  TracyFiberLeave;
}

int
main ()
{
  tracy::SetThreadName ("Main");
  World ().Update ();
  scoped ();
  named ();
  memory ();
  locks ();
  events ();
  std::thread (fibers).join ();
  return TracyIsStarted == TracyIsConnected ? 0 : 1;
}
