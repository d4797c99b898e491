#include "collector/encoding/repeats.h"

#include <string.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

typedef struct {
  ZoeClockLine line;
  uint64_t begin_base; /* the line's first word, with the tag of a begin */
  const uint64_t *words;
  size_t most; /* these two count zones */
  size_t count;
  uint64_t time; /* of the last end, from the line's start */
  uint8_t *begins;
  uint8_t *ends;
} Repeats;

/* Rotating leaves the ticks alone if the tag is the expected one, and gives a huge number if it is not. */
static inline uint64_t
offset_if_tagged (uint64_t word, uint64_t first_word_and_tag)
{
  uint64_t difference = word - first_word_and_tag;
  return difference >> ZOE_TAG_BITS | difference << (64 - ZOE_TAG_BITS);
}

static inline void
take_singly (Repeats *run)
{
  for (; run->count < run->most; run->count++) {
    const uint64_t *zone = run->words + 2 * run->count;
    uint64_t began = offset_if_tagged (zone[0], run->begin_base);
    uint64_t ended = offset_if_tagged (zone[1], run->begin_base + 1);

    __builtin_prefetch (zone + ZOE_PREFETCH_WORDS);
    if (began >= run->line.ticks || ended >= run->line.ticks)
      break;
    began = (uint64_t) (zoe_clock_line_ns (&run->line, began) - run->line.first_ns);
    ended = (uint64_t) (zoe_clock_line_ns (&run->line, ended) - run->line.first_ns);
    if (((began - run->time) | (ended - began)) >= ZOE_CODE_TWO_BYTES)
      break;
    run->begins[run->count] = (uint8_t) (began - run->time);
    run->ends[run->count] = (uint8_t) (ended - began);
    run->time = ended;
  }
}

#ifdef __SSE2__

#define OFFSET_BITS 31 /* so that no time wraps in a 32-bit lane */

/* The times of two zones' four words. `strays` gains bits for another tag, or for ticks that do not fit. */
static inline __m128i
convert_two_zones (const uint64_t *words, __m128i bases, __m128i scale, __m128i *strays)
{
  __m128i first = _mm_sub_epi64 (_mm_loadu_si128 ((const void *) words), bases);
  __m128i second = _mm_sub_epi64 (_mm_loadu_si128 ((const void *) (words + 2)), bases);

  *strays = _mm_or_si128 (*strays, _mm_or_si128 (first, second));
  first = _mm_mul_epu32 (_mm_srli_epi64 (first, ZOE_TAG_BITS), scale);
  second = _mm_mul_epu32 (_mm_srli_epi64 (second, ZOE_TAG_BITS), scale);
  return _mm_castps_si128 (
      _mm_shuffle_ps (_mm_castsi128_ps (first), _mm_castsi128_ps (second), _MM_SHUFFLE (3, 1, 3, 1)));
}

/* Each lane less the one before it, which for the first is the last of `earlier`. */
static inline __m128i
find_steps (__m128i earlier, __m128i times)
{
  return _mm_sub_epi32 (times, _mm_or_si128 (_mm_srli_si128 (earlier, 12), _mm_slli_si128 (times, 4)));
}

/* Stops at the first four that are not all repeats. It needs a tick to be shorter than a nanosecond. */
static inline void
take_by_fours (Repeats *run)
{
  if (run->line.scale > UINT32_MAX || run->time >> OFFSET_BITS != 0)
    return;

  const __m128i bases = _mm_set_epi64x ((int64_t) (run->begin_base + 1), (int64_t) run->begin_base);
  const __m128i scale = _mm_set1_epi64x ((int64_t) run->line.scale);
  const __m128i offsets = _mm_set1_epi64x ((((int64_t) 1 << OFFSET_BITS) - 1) << ZOE_TAG_BITS);
  const __m128i codes = _mm_set1_epi32 (ZOE_CODE_TWO_BYTES - 1), zero = _mm_setzero_si128 ();
  __m128i last = _mm_set1_epi32 ((int) run->time);

  for (; run->most - run->count >= 4; run->count += 4) {
    const uint64_t *zones = run->words + 2 * run->count;
    __m128i strays = zero;
    __m128i early = convert_two_zones (zones, bases, scale, &strays);
    __m128i late = convert_two_zones (zones + 4, bases, scale, &strays);
    __m128i early_steps = find_steps (last, early), late_steps = find_steps (early, late);

    __builtin_prefetch (zones + ZOE_PREFETCH_WORDS);
    strays = _mm_or_si128 (_mm_andnot_si128 (offsets, strays),
                           _mm_andnot_si128 (codes, _mm_or_si128 (early_steps, late_steps)));
    if (_mm_movemask_epi8 (_mm_cmpeq_epi8 (strays, zero)) != 0xffff ||
        zoe_clock_line_offset (&run->line, zones[7]) >= run->line.ticks)
      break;

    /* Each 32-bit lane becomes a zone, with its begin's code in the low half and its end's in the high. */
    __m128i pairs = _mm_packs_epi32 (early_steps, late_steps);
    __m128i planes = _mm_packs_epi32 (_mm_and_si128 (pairs, codes), _mm_srli_epi32 (pairs, 16));
    uint8_t bytes[8];

    _mm_storel_epi64 ((void *) bytes, _mm_packus_epi16 (planes, planes));
    memcpy (run->begins + run->count, bytes, 4);
    memcpy (run->ends + run->count, bytes + 4, 4);
    last = late;
  }
  run->time = (uint32_t) _mm_cvtsi128_si32 (_mm_srli_si128 (last, 12));
}

#endif

const uint64_t *
zoe_repeats_pack (ZoePacker *packer, const ZoeClockLine *line, uint32_t site, const uint64_t *words,
                  const uint64_t *end)
{
  Repeats run = { .line = *line,
                  .begin_base = line->first_word + 2 * (uint64_t) site,
                  .words = words,
                  .most = (size_t) (end - words) / 2,
                  .time = (uint64_t) (packer->cursor.time - line->first_ns),
                  .begins = packer->cursor.begin,
                  .ends = packer->cursor.end };

#ifdef __SSE2__
  take_by_fours (&run);
#endif
  take_singly (&run);
  zoe_packer_add_repeats (packer, site, run.count, run.line.first_ns + (int64_t) run.time);
  return words + 2 * run.count;
}
