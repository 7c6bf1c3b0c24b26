package allele.runtime;

import java.io.File;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.net.InetSocketAddress;
import java.nio.file.StandardOpenOption;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntConsumer;

/**
 * Has the JDK's own classes tell {@link Usage} of each file, port and child process. This is the one file that knows
 * their insides. It was tested with OpenJDK 17 and 25.
 */
public final class Agent implements ClassFileTransformer {
  private static final String PROVIDERS =
      "sun/nio/fs/AbstractFileSystemProvider sun/nio/fs/UnixFileSystemProvider sun/nio/fs/WindowsFileSystemProvider";
  private static final String PATH = "(Ljava/nio/file/Path;";

  /** Classes; the starts of their methods' names and descriptors; the method here to call; the locals to pass it. */
  private static final String[][] HOOKS = {
    {"java/io/FileInputStream", "open(", "read", "a1"},
    {"java/io/FileOutputStream", "open(", "write", "a1"},
    {"java/io/RandomAccessFile", "open(", "openRandom", "a1 i2"},
    {"java/io/File", "exists( isFile( length(", "read", "a0"},
    {"java/io/File", "list() normalizedList(", "list", "a0"},
    {"java/io/File", "delete( createNewFile( mkdir( renameTo(", "write", "a0"},
    {"java/io/File", "createTempFile(Ljava/lang/String;Ljava/lang/String;L", "write", "a2"},
    {PROVIDERS, "newByteChannel( newFileChannel( newAsynchronousFileChannel(", "open", "a1 a2"},
    {PROVIDERS, "checkAccess( exists( isRegularFile( readAttributes( readAttributesIfExists(", "read", "a1"},
    {PROVIDERS, "newDirectoryStream(", "list", "a1"},
    {PROVIDERS, "createDirectory( createSymbolicLink( createLink( implDelete(", "write", "a1"},
    {PROVIDERS, "copy" + PATH, "copy", "a1 a2"},
    {PROVIDERS, "move" + PATH, "move", "a1 a2"},
    {"java/net/ServerSocket java/net/DatagramSocket", "bind(", "bind", "a1"},
    {"sun/nio/ch/ServerSocketChannelImpl sun/nio/ch/AsynchronousServerSocketChannelImpl", "bind(", "bind", "a1"},
    {"java/net/Socket sun/nio/ch/SocketChannelImpl", "connect( blockingConnect(", "connect", "a1"},
    {"java/lang/ProcessBuilder", "start()", "start", "a0"},
    {"java/lang/Runtime", "exit(", "exit", "i1"},
  };

  private static final Map<String, List<String[]>> BY_CLASS = new HashMap<>();
  /** Where the system class loader has found classes. */
  private static final Set<String> SYSTEM_SOURCES = java.util.concurrent.ConcurrentHashMap.newKeySet();

  private static Instrumentation instrumentation;
  private static volatile IntConsumer exitListener;

  private Agent() {}

  public static Instrumentation instrumentation() {
    return instrumentation;
  }

  /** The listener hears of each call to {@code System.exit}, and can prevent it by throwing. */
  public static void onExit(IntConsumer listener) {
    exitListener = listener;
  }

  public static void premain(String argument, Instrumentation instrumentation) throws UnmodifiableClassException {
    Agent.instrumentation = instrumentation;
    for (String[] hook : HOOKS) {
      for (String owner : hook[0].split(" ")) {
        if (!BY_CLASS.containsKey(owner)) BY_CLASS.put(owner, new ArrayList<String[]>());
        BY_CLASS.get(owner).add(hook);
      }
    }
    // What a hook needs must be loaded before it is in place.
    read(".");
    new Hooks(null);
    instrumentation.addTransformer(new Agent(), true);
    List<Class<?>> loaded = new ArrayList<>();
    for (Class<?> type : instrumentation.getAllLoadedClasses()) {
      if (BY_CLASS.containsKey(type.getName().replace('.', '/'))) loaded.add(type);
    }
    instrumentation.retransformClasses(loaded.toArray(new Class<?>[0]));
  }

  /** Whether the system class loader, which no reset replaces, has loaded a class from this entry of the class path. */
  public static boolean isHeldBySystem(String url) {
    return SYSTEM_SOURCES.contains(url);
  }

  @Override
  public byte[] transform(ClassLoader loader, String name, Class<?> before, ProtectionDomain domain, byte[] bytes) {
    if (loader == null) {
      List<String[]> hooks = BY_CLASS.get(name);
      return hooks == null ? null : new ClassFile(bytes).patched(new Hooks(hooks));
    }
    if (loader == ClassLoader.getSystemClassLoader() && domain != null && domain.getCodeSource() != null) {
      SYSTEM_SOURCES.add(String.valueOf(domain.getCodeSource().getLocation()));
    }
    return null;
  }

  private static final class Hooks implements ClassFile.Patch {
    private final List<String[]> hooks;

    Hooks(List<String[]> hooks) {
      this.hooks = hooks;
    }

    @Override
    public byte[] before(ClassFile file, String name, String descriptor) {
      for (String[] hook : hooks) {
        for (String start : hook[1].split(" ")) if (name.concat(descriptor).startsWith(start)) return call(file, hook);
      }
      return null;
    }

    private static byte[] call(ClassFile file, String[] hook) {
      String[] locals = hook[3].split(" ");
      byte[] code = new byte[locals.length + 3];
      StringBuilder descriptor = new StringBuilder("(");
      for (int index = 0; index < locals.length; index++) {
        boolean isInt = locals[index].charAt(0) == 'i';
        code[index] = (byte) ((isInt ? 0x1a : 0x2a) + locals[index].charAt(1) - '0');
        descriptor.append(isInt ? "I" : "Ljava/lang/Object;");
      }
      byte[] call = file.call("allele/runtime/Agent", hook[2], descriptor.append(")V").toString());
      System.arraycopy(call, 0, code, locals.length, 3);
      return code;
    }
  }

  private static String absolute(Object file) {
    String path = new File(String.valueOf(file)).getAbsolutePath();
    boolean isPlain = !path.contains(File.separator.concat(".")) || path.indexOf(0) >= 0;
    return isPlain ? path : new File(path).toPath().normalize().toString();
  }

  public static void read(Object file) {
    Usage.read(absolute(file));
  }

  public static void list(Object folder) {
    Usage.listed(absolute(folder));
  }

  public static void write(Object file) {
    if (file != null) Usage.writing(absolute(file).concat(File.separator));
  }

  public static void openRandom(Object file, int mode) {
    read(file);
    if ((mode & 1) == 0) write(file);
  }

  public static void open(Object file, Object options) {
    Set<?> chosen = (Set<?>) options;
    if (chosen.contains(StandardOpenOption.WRITE) || chosen.contains(StandardOpenOption.APPEND)) write(file);
    else read(file);
  }

  public static void copy(Object from, Object to) {
    read(from);
    write(to);
  }

  public static void move(Object from, Object to) {
    write(from);
    write(to);
  }

  public static void bind(Object address) {
    Usage.binding(address instanceof InetSocketAddress ? ((InetSocketAddress) address).getPort() : 0);
  }

  public static void connect(Object to) {
    if (to instanceof InetSocketAddress) Usage.connecting(((InetSocketAddress) to).getAddress(), ((InetSocketAddress) to).getPort());
  }

  public static void exit(int status) {
    if (exitListener != null) exitListener.accept(status);
  }

  public static void start(Object builder) {
    Usage.starting((ProcessBuilder) builder);
  }
}
