package allele.runtime;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Puts calls at the start and the end of a compiled class's methods. Chapter 4 of the JVM specification is the map. */
public final class ClassFile {
  /** Gives the instructions to add to a method, or null for none. They must leave the stack as it was. */
  public interface Patch {
    byte[] before(ClassFile file, String name, String descriptor);

    /** Goes ahead of a {@code return} that is the method's last instruction. */
    default byte[] after(ClassFile file, String name) {
      return null;
    }
  }

  private static final int RETURN = 0xb1;
  /** No patch pushes more than this. */
  private static final int STACK = 3;

  private final byte[] bytes;
  private final ByteBuffer in;
  private final int[] constants;
  private final int poolEnd;
  private final Out added = new Out();
  private int constantCount;

  /** The flags of the method that a patch is being asked about. */
  public int access;

  public ClassFile(byte[] bytes) {
    this.bytes = bytes;
    in = ByteBuffer.wrap(bytes);
    skip(8);
    constantCount = u2();
    constants = new int[constantCount];
    for (int index = 1; index < constants.length; index++) {
      constants[index] = in.position();
      int tag = in.get();
      if (tag == 1) skip(u2());
      else if (tag == 5 || tag == 6) {
        skip(8);
        index++;
      } else skip(tag == 15 ? 3 : tag == 7 || tag == 8 || tag == 16 || tag == 19 || tag == 20 ? 2 : 4);
    }
    poolEnd = in.position();
  }

  /** The instruction that calls a static method. */
  public byte[] call(String owner, String name, String descriptor) {
    int type = constant(7, text(owner));
    int method = constant(10, type, constant(12, text(name), text(descriptor)));
    return new byte[] {(byte) 0xb8, (byte) (method >> 8), (byte) method};
  }

  private int text(String ascii) {
    added.write(1);
    added.u2(ascii.length());
    added.all(ascii.getBytes(StandardCharsets.US_ASCII));
    return constantCount++;
  }

  private int constant(int tag, int... parts) {
    added.write(tag);
    for (int part : parts) added.u2(part);
    return constantCount++;
  }

  private String textAt(int index) {
    return new String(bytes, constants[index] + 3, in.getShort(constants[index] + 1) & 0xffff, StandardCharsets.UTF_8);
  }

  /** Gives the very bytes that it was made of if the patch changes nothing. */
  public byte[] patched(Patch patch) {
    skip(6);
    skip(2 * u2());
    for (int fields = u2(); fields > 0; fields--) {
      skip(6);
      for (int attributes = u2(); attributes > 0; attributes--) skip(in.getInt(in.position() + 2) + 6);
    }
    Out rest = new Out();
    int copied = poolEnd;
    for (int methods = u2(); methods > 0; methods--) {
      access = u2();
      String name = textAt(u2());
      String descriptor = textAt(u2());
      for (int attributes = u2(); attributes > 0; attributes--) {
        byte[] before = textAt(u2()).equals("Code") ? patch.before(this, name, descriptor) : null;
        int start = in.position();
        int end = in.getInt() + in.position();
        if (before != null) {
          rest.write(bytes, copied, start - copied);
          rest.sized(code(before, patch.after(this, name)));
          copied = end;
        }
        skip(end - in.position());
      }
    }
    if (copied == poolEnd) return bytes;
    Out whole = new Out();
    whole.write(bytes, 0, 8);
    whole.u2(constantCount);
    whole.write(bytes, 10, poolEnd - 10);
    whole.all(added.toByteArray());
    whole.all(rest.toByteArray());
    whole.write(bytes, copied, bytes.length - copied);
    return whole.toByteArray();
  }

  private Out code(byte[] before, byte[] after) {
    // A switch instruction is aligned to four bytes.
    int shift = (before.length + 3) & ~3;
    Out out = new Out();
    out.u2(Math.max(u2(), STACK));
    out.u2(u2());
    int length = in.getInt();
    boolean hasEnd = after != null && (bytes[in.position() + length - 1] & 0xff) == RETURN;
    Out body = new Out();
    body.all(java.util.Arrays.copyOf(before, shift));
    body.write(bytes, in.position(), hasEnd ? length - 1 : length);
    if (hasEnd) {
      body.all(after);
      body.write(RETURN);
    }
    skip(length);
    out.sized(body);
    for (int handlers = copy(out, 0); handlers > 0; handlers--) for (int part = 0; part < 4; part++) copy(out, part < 3 ? shift : 0);

    // The other attributes only serve debuggers.
    List<Out> kept = new ArrayList<>();
    for (int attributes = u2(); attributes > 0; attributes--) {
      int name = u2();
      int end = in.getInt() + in.position();
      Out content = textAt(name).equals("StackMapTable") ? frames(shift) : textAt(name).equals("LineNumberTable") ? lines(shift) : null;
      skip(end - in.position());
      if (content == null) continue;
      Out attribute = new Out();
      attribute.u2(name);
      attribute.sized(content);
      kept.add(attribute);
    }
    out.u2(kept.size());
    for (Out attribute : kept) out.all(attribute.toByteArray());
    return out;
  }

  private Out lines(int shift) {
    Out out = new Out();
    for (int count = copy(out, 0); count > 0; count--) {
      copy(out, shift);
      copy(out, 0);
    }
    return out;
  }

  /** Only the first frame's offset is absolute. Short forms are written as long ones, which hold any offset. */
  private Out frames(int shift) {
    Out out = new Out();
    for (int index = 0, count = copy(out, 0); index < count; index++) {
      int kind = in.get() & 0xff;
      int offset = (kind < 128 ? kind % 64 : u2()) + (index == 0 ? shift : 0);
      if (kind < 128) kind = kind < 64 ? 251 : 247;
      out.write(kind);
      out.u2(offset);
      if (kind == 255) for (int list = 0; list < 2; list++) types(out, copy(out, 0), shift);
      else types(out, kind == 247 ? 1 : kind - 251, shift);
    }
    return out;
  }

  private void types(Out out, int count, int shift) {
    for (; count > 0; count--) {
      int tag = in.get();
      out.write(tag);
      if (tag >= 7) copy(out, tag == 8 ? shift : 0);
    }
  }

  private int copy(Out out, int plus) {
    int value = u2();
    out.u2(value + plus);
    return value;
  }

  private int u2() {
    return in.getShort() & 0xffff;
  }

  private void skip(int count) {
    ((java.nio.Buffer) in).position(in.position() + count);
  }

  private static final class Out extends ByteArrayOutputStream {
    void u2(int value) {
      write(value >> 8);
      write(value);
    }

    void all(byte[] more) {
      write(more, 0, more.length);
    }

    void sized(Out content) {
      u2(content.size() >> 16);
      u2(content.size());
      all(content.toByteArray());
    }
  }
}
