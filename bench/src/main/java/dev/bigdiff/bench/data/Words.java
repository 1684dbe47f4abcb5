package dev.bigdiff.bench.data;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A list of words to draw from, encoded once. */
public final class Words {
  public static final Words FIRST_NAMES = new Words(
      "Amelia Benjamin Charlotte Dmitri Eleanor Farid Gabriela Hiroshi Ingrid"
          + " Jonathan Katarina Leonardo Margaret Nikolai Olivia Priyanka Quentin Rosalind Sebastian Tatiana");
  public static final Words LAST_NAMES = new Words(
      "Anderson Bergstrom Castellano Dubois Eriksson Fernandez Gallagher Hoffmann"
          + " Ivanova Johansson Kowalski Lindqvist Martinez Nakamura Okonkwo Petrov Richardson Schneider Thompson");
  public static final Words CITIES = new Words(
      "Amsterdam Barcelona Copenhagen Edinburgh Frankfurt Johannesburg Melbourne"
          + " Philadelphia Singapore Stockholm Vancouver Wellington Zürich Kraków Reykjavík Москва 東京");

  private final byte[][] words;

  public Words(String separatedBySpaces) {
    words = Arrays.stream(separatedBySpaces.split(" "))
        .map(word -> word.getBytes(StandardCharsets.UTF_8))
        .toArray(byte[][]::new);
  }

  /** The word that these random bits choose. The caller must not change it. */
  public byte[] pick(long bits) {
    return words[Dice.below(bits, words.length)];
  }
}
