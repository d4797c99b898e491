/* The birds' calls. Mixing them is steady work, in proportion to the voices, to try `compare` on. */
#pragma once

#define AUDIO_VOICES 100
#define AUDIO_MOST_VOICES 10000

/* Mixes the sound of one step, which is never played, and returns its peak. */
float audio_mix (unsigned long long step, unsigned voices);
