package dev.bigdiff.core.internal.value;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bigdiff.base.internal.ByteBuilder;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Numbers and times with a few characters changed, against {@link BigDecimal} and {@code java.time}. */
class ScannersFuzzTest {
  private static final int TRIALS = 30_000 * Integer.getInteger("bigdiff.rounds", 1);

  private final Random random = new Random(12);

  private String damaged(String text, String noise) {
    StringBuilder changed = new StringBuilder(text);
    for (int edits = random.nextInt(3); edits > 0 && changed.length() > 1; edits--) {
      int at = random.nextInt(changed.length());
      int from = random.nextInt(noise.length());
      changed.replace(at, at + random.nextInt(2), noise.substring(from, from + random.nextInt(2)));
    }
    return changed.toString();
  }

  private static byte[] canonical(String number) {
    ByteBuilder out = new ByteBuilder();
    Numbers.append(number.getBytes(ISO_8859_1), 0, number.length(), out);
    return out.toArray();
  }

  @Test
  void aNumberIsWhatBigDecimalTakesItFor() {
    BigDecimal previous = BigDecimal.ZERO;
    for (int trial = 0; trial < TRIALS; trial++) {
      BigDecimal sound =
          BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(24) - 4);
      String text = damaged(sound.toString(), "0019..-+eE :/");
      BigDecimal expected;
      try {
        expected = new BigDecimal(text);
      } catch (NumberFormatException e) {
        assertThat(Decimal.of(text)).as(text).isNull();
        assertThat(canonical(text)).as(text).isEmpty();
        continue;
      }
      if (Math.abs(expected.scale()) <= 1000) {
        assertThat(Decimal.of(text)).as(text).isEqualByComparingTo(expected);
        assertThat(canonical(text)).as(text).isEqualTo(canonical(expected.toPlainString()));
        assertThat(Integer.signum(
                Arrays.compareUnsigned(canonical(text), canonical(previous.toString()))))
            .as("%s against %s", text, previous)
            .isEqualTo(expected.compareTo(previous));
        previous = expected;
      } else {
        Decimal.of(text);
      }
    }
  }

  private OffsetDateTime anyTime() {
    return Instant.ofEpochSecond(
            random.nextLong(-60_000_000_000L, 250_000_000_000L), random.nextInt(1000) * 1_000_000L)
        .atOffset(ZoneOffset.ofTotalSeconds((random.nextInt(97) - 48) * 900));
  }

  /** The scanner takes more spellings, but none of those of full length that name no time. */
  @Test
  void aTimeIsWhatJavaTimeTakesItFor() {
    TimeScanner scanner = new TimeScanner();
    for (int trial = 0; trial < TRIALS; trial++) {
      String text = damaged(anyTime().toString(), "0123569-+:.,TZ amp/\377");
      boolean read = scanner.readYearFirst(text.getBytes(ISO_8859_1), 0, text.length());
      try {
        Instant expected = OffsetDateTime.parse(text).toInstant();
        if (text.matches("\\d{4}-[^.]*(\\.\\d+[^.]*)?")) {
          assertThat(read).as(text).isTrue();
          assertThat(Instant.ofEpochSecond(scanner.seconds, scanner.nanos))
              .as(text)
              .isEqualTo(expected);
        }
      } catch (DateTimeException e) {
        assertThat(read
                && text.matches(
                    "\\d{4}-\\d\\d-\\d\\dT[\\d:]{8}(\\.\\d{1,9})?(Z|[-+](0\\d|1[0-7]):\\d\\d)"))
            .as(text)
            .isFalse();
      }
    }
  }

  @Test
  void aLayoutReadsWhatJavaTimeWritesAndSurvivesTheRest() {
    TimeScanner scanner = new TimeScanner();
    for (String pattern : List.of(
        "dd/MM/yyyy HH:mm:ss.SSS",
        "EEE, d MMMM yyyy h:mm:ss.SSS a",
        "yyyyMMddHHmmssSSS",
        "MMM d yyyy HH.mm.ss,SSS")) {
      DateLayout layout = DateLayout.of(pattern);
      DateTimeFormatter formatter = DateTimeFormatter.ofPattern(pattern, Locale.US);
      for (int trial = 0; trial < TRIALS / 10; trial++) {
        LocalDateTime time = anyTime().toLocalDateTime();
        String text = formatter.format(time);
        assertThat(scanner.read(layout, text.getBytes(ISO_8859_1), 0, text.length()))
            .as(text)
            .isTrue();
        assertThat(LocalDateTime.ofEpochSecond(scanner.seconds, scanner.nanos, ZoneOffset.UTC))
            .isEqualTo(time);

        byte[] other = damaged(text, "0139-+:.,TZ aMUG/\377").getBytes(ISO_8859_1);
        scanner.read(layout, other, 0, other.length);
        scanner.readSpan(other, Math.min(11, other.length), other.length);
      }
    }
  }
}
