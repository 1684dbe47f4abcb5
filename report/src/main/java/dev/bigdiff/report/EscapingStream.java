package dev.bigdiff.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bigdiff.base.LosslessText;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Passes lines of UTF-8 on to a terminal, through {@link TerminalText#escape}. */
public final class EscapingStream extends OutputStream {
  private static final int LONGEST_HELD = 64 << 10;

  private final OutputStream out;
  private final ByteArrayOutputStream held = new ByteArrayOutputStream();

  public EscapingStream(OutputStream out) {
    this.out = out;
  }

  @Override
  public void write(int value) throws IOException {
    boolean startsCharacter = (value & 0xC0) != 0x80;
    if (value == '\n' || (held.size() >= LONGEST_HELD && startsCharacter)) {
      flush();
    }
    (value == '\n' ? out : held).write(value);
  }

  @Override
  public void flush() throws IOException {
    out.write(TerminalText.escape(LosslessText.decode(held.toByteArray(), 0, held.size()))
        .getBytes(UTF_8));
    held.reset();
  }
}
