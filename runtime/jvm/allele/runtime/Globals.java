package allele.runtime;

import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Locale;
import java.util.Properties;
import java.util.TimeZone;

/** The JVM's own settings that tests can change, as they were before the first trial. */
final class Globals {
  private final Properties properties = (Properties) System.getProperties().clone();
  private final Locale locale = Locale.getDefault();
  private final Locale display = Locale.getDefault(Locale.Category.DISPLAY);
  private final Locale format = Locale.getDefault(Locale.Category.FORMAT);
  private final InputStream in = System.in;

  /** Nobody reads what the tests print. */
  void resetStreams() {
    System.setIn(in);
    System.setOut(new PrintStream(new Nowhere()));
    System.setErr(new PrintStream(new Nowhere()));
  }

  void restore() {
    System.setProperties((Properties) properties.clone());
    Locale.setDefault(locale);
    Locale.setDefault(Locale.Category.DISPLAY, display);
    Locale.setDefault(Locale.Category.FORMAT, format);
    TimeZone.setDefault(null);
    Thread.setDefaultUncaughtExceptionHandler(null);
  }

  private static final class Nowhere extends OutputStream {
    @Override
    public void write(int value) {}

    @Override
    public void write(byte[] bytes, int from, int length) {}
  }
}
