package dev.bigdiff.core.internal.sets;

import dev.bigdiff.base.BigDiffException;
import dev.bigdiff.base.internal.ByteBuilder;
import dev.bigdiff.base.internal.Bytes;
import dev.bigdiff.base.internal.Hex;
import dev.bigdiff.core.internal.value.Canonical;
import dev.bigdiff.core.sets.IdKind;
import dev.bigdiff.core.spi.LineBatch;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/** Makes the key of one id at a time, as {@link KeyScheme} lays down. One thread owns it. */
final class KeyMaker {
  private static final long LOW_BITS = ~Bytes.HIGH_BITS;

  private final KeyScheme scheme;
  private final boolean exact;
  private final boolean ignoreCase;
  private final long cases;
  private final ByteBuilder lowered = new ByteBuilder();
  private final ByteBuilder hex = new ByteBuilder();
  private final Map<IdKind, MessageDigest> digesters = new EnumMap<>(IdKind.class);

  KeyMaker(SetJob job) {
    scheme = job.keys();
    exact = job.rules().exact;
    ignoreCase = job.rules().ignoreCase;
    cases = exact ? Hex.LOWER_CASE : Hex.EITHER_CASE;
  }

  /** Returns false unless the text is a digest of the kind that is packed. */
  boolean tryPack(byte[] data, int from, int length, long[] keys, int at) {
    if (length != scheme.digits()
        || length == 0
        || !Hex.pack(data, from, length, cases, keys, at)) {
      return false;
    }
    scheme.mix(keys, at);
    return true;
  }

  /** Returns false unless every line is such a digest and nothing else. */
  boolean tryPackAll(LineBatch batch, long[] keys) {
    int from = batch.ids()[0];
    if (!batch.even()
        || batch.ids()[1] - from != scheme.digits()
        || !Hex.packAll(
            batch.data(),
            from,
            batch.starts()[1] - from,
            batch.size(),
            scheme.digits(),
            cases,
            keys)) {
      return false;
    }
    scheme.mixAll(keys, batch.size());
    return true;
  }

  void make(IdText id, long[] keys, int at) {
    if (tryPack(id.data(), id.from(), id.length(), keys, at)) {
      return;
    }
    if (exact) {
      hash(id.data(), id.from(), id.length(), keys, at);
      return;
    }
    long capitals = lower(id);
    hash(lowered.array(), 0, lowered.length(), keys, at);
    if (capitals != 0 && !ignoreCase && !id.isDigest()) {
      keys[at + 1] ^= capitals >>> Integer.SIZE;
    }
  }

  /** The key of the id's digest, or of the id itself if it is such a digest already. */
  void makeOfDigest(IdText id, IdKind kind, long[] keys, int at) {
    if (id.fits(kind)) {
      make(id, keys, at);
      return;
    }
    MessageDigest digester = digesters.computeIfAbsent(kind, KeyMaker::digester);
    if (ignoreCase) {
      lower(id);
      digester.update(lowered.array(), 0, lowered.length());
    } else {
      digester.update(id.data(), id.from(), id.length());
    }
    hex.clear();
    byte[] digits = hex.reserve(kind.digits());
    int length = 0;
    for (byte value : digester.digest()) {
      digits[length++] = (byte) HexFormat.of().toHighHexDigit(value);
      digits[length++] = (byte) HexFormat.of().toLowHexDigit(value);
    }
    if (!tryPack(digits, 0, length, keys, at)) {
      hash(digits, 0, length, keys, at);
    }
  }

  /** A key that no other has, for a record without an id. */
  void makeUnmatchable(long[] keys, int at) {
    for (int word = 0; word < scheme.words(); word++) {
      keys[at + word] = ThreadLocalRandom.current().nextLong();
    }
  }

  private static MessageDigest digester(IdKind kind) {
    try {
      return MessageDigest.getInstance(kind.name().replace("SHA", "SHA-"));
    } catch (NoSuchAlgorithmException e) {
      throw new BigDiffException("this Java cannot make " + kind.plural() + "; use another JDK", e);
    }
  }

  private void hash(byte[] data, int from, int length, long[] keys, int at) {
    scheme.hasher().hash(data, from, length, keys, at);
    for (int word = 2; word < scheme.words(); word++) {
      keys[at + word] = 0;
    }
  }

  /** Puts the id in lower case in {@link #lowered}, and returns a hash of its capitals, or 0 for none. */
  private long lower(IdText id) {
    byte[] data = id.data();
    int from = id.from();
    int length = id.length();
    lowered.clear();
    byte[] target = lowered.reserve(length);
    long all = 0;
    long pattern = 0;
    for (int at = 0; at < length; at += Long.BYTES) {
      long word = Bytes.getLong(data, from + at)
          & (-1L >>> (Byte.SIZE * Math.max(0, at + Long.BYTES - length)));
      long low = word & LOW_BITS;
      long capitals = (low + Bytes.EACH_BYTE * (0x80 - 'A'))
          & ~(low + Bytes.EACH_BYTE * (0x7F - 'Z'))
          & Bytes.HIGH_BITS;
      Bytes.putLong(target, at, word | capitals >>> 2);
      all |= word;
      pattern = KeyScheme.fold(pattern ^ capitals >>> 7) * (scheme.seed() | 1);
    }
    if ((all & Bytes.HIGH_BITS) != 0) {
      return lowerBeyondAscii(data, from, length);
    }
    lowered.setLength(length);
    return pattern;
  }

  private long lowerBeyondAscii(byte[] data, int from, int length) {
    Canonical.appendCaseless(data, from, from + length, lowered);
    return Arrays.equals(data, from, from + length, lowered.array(), 0, lowered.length())
        ? 0
        : scheme.hasher().high().hashBytesToLong(data, from, length);
  }
}
