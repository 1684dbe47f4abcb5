package dev.bigdiff.formats.internal.input;

import dev.bigdiff.core.spi.LineTable;
import java.nio.file.Path;
import java.util.List;

/** What every table of lines takes straight from its {@link Input}. */
public abstract class InputLines implements LineTable {
  protected final String location;
  protected final Input input;

  protected InputLines(String location, Input input) {
    this.location = location;
    this.input = input;
  }

  @Override
  public String name() {
    return location.equals("-") ? input.parts().get(0).name() : location;
  }

  @Override
  public long totalBytes() {
    return input.storedBytes();
  }

  @Override
  public long scannedBytes() {
    return input.scannedBytes();
  }

  @Override
  public List<Path> files() {
    return input.files();
  }

  @Override
  public void verifyUnchanged() {
    input.verifyUnchanged();
  }

  @Override
  public void close() {
    input.close();
  }
}
