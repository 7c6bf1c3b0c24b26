package allele.runtime;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** What a trial does to the world outside the JVM: files, ports and child processes. The agent reports to it. */
public final class Usage {
  private static final String COPY = Variables.get(Variables.COPY) + File.separator;
  /** Ports from here up are handed out by the system, so two workers do not meet on one. */
  private static final int FIRST_EPHEMERAL_PORT = 32768;

  private static final Set<String> REFUSED = Collections.synchronizedSet(new TreeSet<String>());
  private static final Set<String> KNOWN = new HashSet<>();
  private static final Map<String, List<String>> INPUTS = new LinkedHashMap<>();
  private static final List<File> CHILDREN_NOTES = new ArrayList<>();

  private static volatile Trial trial;
  private static String unit;
  private static volatile boolean wrote;
  private static volatile boolean spawned;
  private static volatile boolean reachedOut;
  private static volatile boolean ranUnswitched;

  /** Set from the first made-up call until the next trial: such a call could name any file, program or address. */
  private static volatile boolean isSealed;

  private static volatile boolean wasBreached;

  private Usage() {}

  static void seal() {
    isSealed = true;
  }

  static void unseal() {
    isSealed = wasBreached = false;
  }

  /** Says whether anything has been refused since the last time. */
  static boolean takeBreach() {
    boolean was = wasBreached;
    wasBreached = false;
    return was;
  }

  private static void checkSeal() {
    if (!isSealed) return;
    wasBreached = true;
    throw new SecurityException("Allele lets no call of its own making reach outside the process.");
  }

  static synchronized void begin(Trial next) {
    if (unit != null && !unit.equals(next.unit)) KNOWN.clear();
    unit = next.unit;
    REFUSED.clear();
    CHILDREN_NOTES.clear();
    wrote = spawned = reachedOut = ranUnswitched = false;
    trial = next;
  }

  static void end() {
    trial = null;
  }

  static boolean wasRefused() {
    return !REFUSED.isEmpty();
  }

  static List<String> refused() {
    return new ArrayList<>(REFUSED);
  }

  /** Notes a source file whose code the tests have loaded. */
  public static void loaded(String file) {
    note("loaded", file);
  }

  static void read(String file) {
    if (isTakenIn(file)) note("read", file);
  }

  static void listed(String folder) {
    if (isTakenIn(folder + File.separator)) note("listed", folder);
  }

  /** Class loaders look for every class in every folder. */
  private static boolean isTakenIn(String file) {
    return trial != null && file.startsWith(COPY) && !file.endsWith(".class");
  }

  private static synchronized void note(String kind, String file) {
    if (!KNOWN.add(kind + file)) return;
    if (INPUTS.isEmpty()) for (String each : new String[] {"loaded", "read", "listed"}) INPUTS.put(each, new ArrayList<String>());
    INPUTS.get(kind).add(file);
  }

  static void writing(String file) {
    checkSeal();
    if (!file.startsWith(COPY)) return;
    need("files");
    wrote = true;
  }

  static void binding(int port) {
    checkSeal();
    reachedOut = true;
    if (port != 0) need("network");
  }

  static void connecting(InetAddress address, int port) {
    checkSeal();
    reachedOut = true;
    if (port < FIRST_EPHEMERAL_PORT || (address != null && !address.isLoopbackAddress())) need("network");
  }

  private static void need(String resource) {
    Trial now = trial;
    if (now == null || now.may.contains(resource)) return;
    REFUSED.add(resource);
    throw new SecurityException("Allele will run this test again, with " + resource + " of its own.");
  }

  /** The child gets the trial's mutants, and a file for its notes. Nothing else that it does can be seen. */
  static synchronized void starting(ProcessBuilder builder) {
    checkSeal();
    if (trial == null) return;
    need("files");
    wrote = spawned = reachedOut = true;
    File notes = new File(Variables.get(Variables.NOTES) + "-" + Variables.get(Variables.WORKER) + "-" + System.nanoTime());
    CHILDREN_NOTES.add(notes);
    Map<String, String> environment = builder.environment();
    environment.put(Variables.SLOTS, Variables.get(Variables.SLOTS));
    environment.put(Variables.MUTANTS, Json.write(trial.on).replace("[", "").replace("]", ""));
    environment.put(Variables.NOTES, notes.getPath());
  }

  static synchronized void readChildrenNotes() {
    for (File notes : CHILDREN_NOTES) {
      if (!notes.exists()) continue;
      try {
        Path taken = Files.move(notes.toPath(), new File(notes + ".read").toPath());
        for (String line : Files.readAllLines(taken)) {
          if (line.matches("\\d+")) Meter.RUNNING.add(Integer.parseInt(line));
          ranUnswitched |= line.equals("unswitched");
        }
        Files.delete(taken);
      } catch (IOException error) {
        throw new UncheckedIOException(error);
      }
    }
  }

  static synchronized void describe(Map<String, Object> result, boolean sawOtherThreads) {
    result.put("racy", sawOtherThreads || reachedOut);
    result.put("wrote", wrote);
    result.put("spawned", spawned);
    if (ranUnswitched) result.put("ranUnswitched", true);
    if (!INPUTS.isEmpty()) result.put("inputs", new LinkedHashMap<>(INPUTS));
    INPUTS.clear();
  }
}
