#include "audio.h"

#include <math.h>
#include <zoetrope.h>

#define SAMPLES 800 /* of a step, at 48 kHz */
#define OVERSAMPLING 3

float
audio_mix (unsigned long long step, unsigned voices)
{
  ZOE_ZONE_IN ("Audio", "Mix audio");
  float mix[SAMPLES] = { 0 }, peak = 0;

  for (unsigned voice = 0; voice < voices; voice++) {
    float pitch = 0.05F + 0.001F * (float) ((voice + step) % 100), position = 1, velocity = 0;

    for (int i = 0; i < SAMPLES * OVERSAMPLING; i++) {
      velocity -= pitch * position;
      position += pitch * velocity;
      mix[i / OVERSAMPLING] += position;
    }
  }
  for (int i = 0; i < SAMPLES; i++)
    peak = fmaxf (peak, fabsf (mix[i]) / (float) (voices * OVERSAMPLING));
  return peak;
}
