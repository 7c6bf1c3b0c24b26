package allele.clojure;

import clojure.lang.Keyword;
import clojure.lang.LineNumberingPushbackReader;
import clojure.lang.LispReader;
import clojure.lang.RT;
import java.io.IOException;
import java.io.Reader;

/** A step that is the first form in a stretch of text. */
final class Text extends Step {
  private static final Object NO_FORM = new Object();
  private static final Object CONDITIONALS = RT.map(Keyword.intern("read-cond"), Keyword.intern("allow"));

  final String text;
  /** Where the form ends, once it has been read. */
  int end;
  /** Whether there turned out to be none. */
  boolean isEmpty;

  private final int start;
  private final int limit;
  private final int firstLine;
  private final boolean isPortable;

  Text(String text, int start, int limit, int firstLine, boolean isPortable) {
    super(firstLine);
    this.text = text;
    this.start = start;
    this.limit = limit;
    this.firstLine = firstLine;
    this.isPortable = isPortable;
  }

  @Override
  Object read() {
    end = start;
    Lines reader = new Lines();
    reader.setLineNumber(firstLine);
    Object form = LispReader.read(reader, false, NO_FORM, false, isPortable ? CONDITIONALS : null);
    if (reader.isAhead) end--;
    isEmpty = form == NO_FORM;
    return isEmpty ? null : form;
  }

  /** Gives one character at a time, so that no buffer hides how far the reader has come. */
  private final class Characters extends Reader {
    @Override
    public int read(char[] buffer, int offset, int length) {
      if (end == limit) return -1;
      buffer[offset] = text.charAt(end++);
      return 1;
    }

    @Override
    public void close() {}
  }

  private final class Lines extends LineNumberingPushbackReader {
    boolean isAhead;

    Lines() {
      super(new Characters(), 2);
    }

    @Override
    public int read() throws IOException {
      isAhead = false;
      return super.read();
    }

    @Override
    public void unread(int character) throws IOException {
      isAhead = true;
      super.unread(character);
    }
  }
}
