package dev.bigdiff.formats.internal.xlsx;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import dev.bigdiff.base.BigDiffException;
import dev.bigdiff.base.internal.Workers;
import dev.bigdiff.core.spi.ReadLimits;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashSet;
import java.util.Set;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/**
 * A cursor over a part's elements, in bounded memory. Names are matched without their namespaces, in
 * which alone strict and ordinary workbooks differ.
 */
final class Xml implements AutoCloseable {
  private static final int DEEPEST = 100;
  private static final int BUFFER_BYTES = 64 << 10;

  /** The parser keeps every name that it meets. One element in so many is enough to notice a flood. */
  private static final int NAMES_CHECKED_EVERY = 61;

  private static final int MOST_NAMES = 2000;

  private final InputStream input;
  private final XMLStreamReader reader;
  private final String source;
  private final ReadLimits limits;
  private final Set<String> names = new HashSet<>();
  private int untilNamesAreChecked;
  private int depth;

  /** What the parser has taken since its last event. It holds a whole tag or text in memory. */
  private long pendingBytes;

  Xml(InputStream bytes, String source, ReadLimits limits) throws XMLStreamException {
    this.source = source;
    this.limits = limits;
    input = new BufferedInputStream(bytes, BUFFER_BYTES) {
      @Override
      public synchronized int read(byte[] target, int from, int length) throws IOException {
        Workers.checkRunning();
        checkSize(pendingBytes);
        pendingBytes += length;
        return super.read(target, from, length);
      }
    };
    reader = new InputFactoryImpl().createXMLStreamReader(input);
  }

  int depth() {
    return depth;
  }

  /** Moves to the next element at any level inside the one at {@code outer}, or to that one's end. */
  boolean nextInside(int outer) throws XMLStreamException {
    while (reader.hasNext()) {
      if (advance() == XMLStreamConstants.START_ELEMENT) {
        return true;
      }
      if (depth < outer) {
        break;
      }
    }
    return false;
  }

  /** Moves to the next element of this name anywhere. At the end, the checksum has been verified. */
  boolean find(String name) throws XMLStreamException {
    while (nextInside(0)) {
      if (is(name)) {
        return true;
      }
    }
    return false;
  }

  boolean is(String name) {
    return name().equals(name);
  }

  String name() {
    return reader.getLocalName();
  }

  @Nullable
  String attribute(String name) {
    for (int i = 0; i < reader.getAttributeCount(); i++) {
      if (reader.getAttributeLocalName(i).equals(name)) {
        return reader.getAttributeValue(i);
      }
    }
    return null;
  }

  String attribute(String name, String otherwise) {
    String value = attribute(name);
    return value == null ? otherwise : value;
  }

  boolean flag(String name) {
    String value = attribute(name, "");
    return value.equals("1") || value.equals("true");
  }

  /** Appends the element's text, and moves to its end. */
  void appendText(StringBuilder text) throws XMLStreamException {
    for (int outer = depth; depth >= outer; ) {
      int event = advance();
      if (event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA) {
        text.append(reader.getTextCharacters(), reader.getTextStart(), reader.getTextLength());
        checkSize(text.length());
      }
    }
  }

  void skipElement() throws XMLStreamException {
    for (int outer = depth; depth >= outer; ) {
      advance();
    }
  }

  private int advance() throws XMLStreamException {
    pendingBytes = 0;
    int event = reader.next();
    if (event == XMLStreamConstants.START_ELEMENT) {
      if (++depth > DEEPEST || (--untilNamesAreChecked < 0 && hasTooManyNames())) {
        throw new XMLStreamException("elements nest too deep, or are of too many kinds");
      }
    } else if (event == XMLStreamConstants.END_ELEMENT) {
      depth--;
    } else if (event == XMLStreamConstants.DTD) {
      throw new BigDiffException(
          source + " declares XML entities, as no spreadsheet program does; save it again in one");
    }
    return event;
  }

  private boolean hasTooManyNames() {
    untilNamesAreChecked = NAMES_CHECKED_EVERY;
    names.add(name());
    for (int i = 0; i < reader.getAttributeCount(); i++) {
      names.add(reader.getAttributeLocalName(i));
    }
    return names.size() > MOST_NAMES;
  }

  private void checkSize(long bytes) {
    if (bytes > limits.recordBytes()) {
      throw new BigDiffException(source + ": " + limits.tooLarge());
    }
  }

  @Override
  public void close() throws IOException {
    input.close();
  }
}
