package dev.bigdiff.bench.sets;

import dev.bigdiff.bench.data.Dice;
import dev.bigdiff.bench.data.Permutation;
import dev.bigdiff.bench.data.TextBuffer;
import dev.bigdiff.bench.data.Words;

/** A kind of id. No two numbers are spelled alike. */
enum Spelling {
  /** Looks like MD5: 32 hexadecimal digits, well mixed. */
  DIGEST {
    @Override
    void write(long number, TextBuffer out) {
      long high = Dice.roll(SEED, number);
      long low = Dice.roll(high, 0);
      out.hex(high >>> 32, 8).hex(high, 8).hex(low >>> 32, 8).hex(low, 8);
    }
  },

  /** Up to ten digits, with wide gaps between the numbers in use. */
  NUMERIC {
    @Override
    void write(long number, TextBuffer out) {
      out.number(number < TEN_DIGITS ? SCATTERED.at(number) : number);
    }
  },

  EMAIL {
    @Override
    void write(long number, TextBuffer out) {
      long seed = Dice.roll(SEED, number);
      out.add(Words.FIRST_NAMES.pick(seed)).add('.').add(Words.LAST_NAMES.pick(Dice.roll(seed, 0)));
      out.number(number).add('@').add(DOMAINS.pick(Dice.roll(seed, 1)));
    }
  };

  private static final long SEED = 606;
  private static final long TEN_DIGITS = 1L << 33;
  private static final Permutation SCATTERED = new Permutation(TEN_DIGITS, SEED);
  private static final Words DOMAINS = new Words("example.com example.org mail.example.net");

  abstract void write(long number, TextBuffer out);
}
