package dev.bigdiff.text;

import java.util.List;

/**
 * How applying a patch went.
 *
 * @param files those that changed, or would have; within a folder, by their relative paths
 * @param notes one for each hunk that failed, or did not apply exactly as written
 */
public record PatchResult(List<String> files, List<Note> notes) {
  /**
   * What became of one hunk.
   *
   * @param hunk its number within the file, from 1; 0 if the note is about the whole file
   * @param offset how many lines further down it applied than the patch said
   * @param fuzz how many lines of context at each end had to be left out
   * @param message the note in words, without the file's name
   */
  public record Note(String file, int hunk, boolean failed, int offset, int fuzz, String message) {
    @Override
    public String toString() {
      return file + ": " + message;
    }
  }

  public PatchResult {
    files = List.copyOf(files);
    notes = List.copyOf(notes);
  }

  /** Whether every hunk applied. If not, nothing was written. */
  public boolean applied() {
    return failures().isEmpty();
  }

  public List<Note> failures() {
    return notes.stream().filter(Note::failed).toList();
  }
}
