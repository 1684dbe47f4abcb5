package dev.bigdiff.core.sets;

/** What the ids of a list look like. */
public enum IdKind {
  MD5(32, "MD5 digests"),
  SHA1(40, "SHA-1 digests"),
  SHA256(64, "SHA-256 digests"),
  SHA512(128, "SHA-512 digests"),
  /** Digits, with or without the punctuation of a phone number. */
  NUMBER(0, "numbers"),
  EMAIL(0, "e-mail addresses"),
  /** Anything. Every line fits it. */
  ANY(0, "text");

  private final int digits;
  private final String plural;

  IdKind(int digits, String plural) {
    this.digits = digits;
    this.plural = plural;
  }

  public boolean isDigest() {
    return digits > 0;
  }

  /** The hexadecimal digits in a digest of this kind, or 0. */
  public int digits() {
    return digits;
  }

  /** Such as "MD5 digests". */
  public String plural() {
    return plural;
  }
}
