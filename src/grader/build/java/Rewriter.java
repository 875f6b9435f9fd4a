package cherryo;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/**
 * Points a class file at {@link Dice} and {@link Hooks}.
 *
 * <p>Code names every class and method through the file's constant pool, so only that has to change.
 */
final class Rewriter {
    private static final int TEXT = 1;
    private static final int CLASS = 7;
    private static final int METHOD = 10;

    /** The length of each other kind of constant, by its tag. A constant of 8 bytes takes two places in the pool. */
    private static final int[] LENGTHS = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

    private static final String TIME_UNIT = "java/util/concurrent/TimeUnit";
    private static final List<String> GENERATORS = Arrays.asList(
            "java/util/Random", "java/util/SplittableRandom", "java/util/concurrent/ThreadLocalRandom",
            "java/security/SecureRandom");
    private static final List<String> HOOKED = Arrays.asList(
            "java/lang/Math.random", "java/lang/StrictMath.random", "java/util/Collections.shuffle",
            "java/lang/Thread.sleep", "java/lang/System.currentTimeMillis", "java/lang/System.exit");

    private final DataInputStream in;
    private final long header;
    private final int[] tags;
    private final String[] texts;
    private final ByteBuffer[] bodies;

    private Rewriter(byte[] file) throws IOException {
        in = new DataInputStream(new ByteArrayInputStream(file));
        header = in.readLong();
        tags = new int[in.readUnsignedShort()];
        texts = new String[tags.length];
        bodies = new ByteBuffer[tags.length];
        for (int index = 1; index < tags.length; index++) {
            tags[index] = in.readUnsignedByte();
            if (tags[index] == TEXT) {
                texts[index] = in.readUTF();
                continue;
            }
            bodies[index] = ByteBuffer.allocate(LENGTHS[tags[index]]);
            in.readFully(bodies[index].array());
            if (LENGTHS[tags[index]] == Long.BYTES) {
                index++;
            }
        }
    }

    static byte[] rewrite(byte[] file) throws IOException {
        Rewriter rewriter = new Rewriter(file);
        rewriter.redirectMethods();
        for (String generator : GENERATORS) {
            rewriter.renameClass(generator, "cherryo/Dice");
        }
        return rewriter.write();
    }

    /** The two constants that name {@link Hooks} are added at the end of the pool. */
    private void redirectMethods() {
        for (int index = 1; index < tags.length; index++) {
            if (tags[index] != METHOD) {
                continue;
            }
            String method = nameAt(bodies[index].getChar(0)) + "." + nameAt(bodies[index].getChar(2));
            if (HOOKED.contains(method)) {
                bodies[index].putChar(0, (char) (tags.length + 1));
            } else if (method.equals(TIME_UNIT + ".sleep")) {
                renameClass(TIME_UNIT, "cherryo/Hooks$Unit");
            }
        }
    }

    /** Returns the name in a Class or NameAndType constant. Both start with the pool index of a name. */
    private String nameAt(int index) {
        return texts[bodies[index].getChar(0)];
    }

    private void renameClass(String from, String to) {
        for (int index = 1; index < tags.length; index++) {
            if (tags[index] == TEXT) {
                texts[index] = texts[index].equals(from) ? to : texts[index].replace("L" + from + ";", "L" + to + ";");
            }
        }
    }

    private byte[] write() throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(file);
        out.writeLong(header);
        out.writeShort(tags.length + 2);
        for (int index = 1; index < tags.length; index++) {
            if (tags[index] == TEXT) {
                out.writeByte(TEXT);
                out.writeUTF(texts[index]);
            } else if (bodies[index] != null) {
                out.writeByte(tags[index]);
                out.write(bodies[index].array());
            }
        }
        out.writeByte(TEXT);
        out.writeUTF("cherryo/Hooks");
        out.writeByte(CLASS);
        out.writeShort(tags.length);
        out.write(in.readAllBytes());
        return file.toByteArray();
    }
}
