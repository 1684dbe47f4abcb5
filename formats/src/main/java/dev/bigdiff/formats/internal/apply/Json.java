package dev.bigdiff.formats.internal.apply;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import dev.bigdiff.base.BigDiffException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A value of a small JSON document. One of the wrong kind is an {@link IllegalArgumentException}. */
record Json(String name, @Nullable Object value) {
  /** What a name or value takes, with room for what is made of it. */
  private static final int TOKEN_BYTES = 128;

  static Json read(Path file) throws IOException {
    StreamReadConstraints constraints = StreamReadConstraints.builder()
        .maxTokenCount(Runtime.getRuntime().maxMemory() / TOKEN_BYTES)
        .build();
    try (JsonParser parser = JsonFactory.builder()
        .streamReadConstraints(constraints)
        .build()
        .createParser(Files.newInputStream(file))) {
      parser.nextToken();
      return read("the document", parser);
    } catch (StreamConstraintsException e) {
      throw new BigDiffException(
          file + " is too large or too deep to hold; unless it is damaged, raise --memory", e);
    }
  }

  private static Json read(String name, JsonParser parser) throws IOException {
    if (parser.hasToken(JsonToken.START_OBJECT)) {
      Map<String, Json> members = new HashMap<>();
      for (String member = parser.nextFieldName();
          member != null;
          member = parser.nextFieldName()) {
        parser.nextToken();
        members.put(member, read(member, parser));
      }
      return new Json(name, members);
    }
    if (parser.hasToken(JsonToken.START_ARRAY)) {
      List<Json> items = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        items.add(read(name, parser));
      }
      return new Json(name, items);
    }
    return new Json(name, parser.hasToken(JsonToken.VALUE_NULL) ? null : parser.getText());
  }

  /** A member, which may be absent, as may this. */
  Json get(String member) {
    return value instanceof Map<?, ?> members && members.get(member) instanceof Json found
        ? found
        : new Json(member, null);
  }

  boolean exists() {
    return value != null;
  }

  boolean isTrue() {
    return "true".equals(value);
  }

  String text() {
    if (value instanceof String text) {
      return text;
    }
    throw new IllegalArgumentException("it has no value for " + name);
  }

  @Nullable
  String textOrNull() {
    return exists() ? text() : null;
  }

  long number() {
    return Long.parseLong(text());
  }

  <E extends Enum<E>> E constant(Class<E> type) {
    return Enum.valueOf(type, text().toUpperCase(Locale.ROOT));
  }

  /** None if it is absent. */
  List<Json> items() {
    return value instanceof List<?> items
        ? items.stream().map(Json.class::cast).toList()
        : List.of();
  }

  Map<String, String> textMembers() {
    Map<String, String> texts = new HashMap<>();
    if (value instanceof Map<?, ?> members) {
      for (Object member : members.values()) {
        if (member instanceof Json json && json.value instanceof String text) {
          texts.put(json.name, text);
        }
      }
    }
    return texts;
  }

  List<String> texts() {
    return items().stream().map(Json::text).toList();
  }
}
