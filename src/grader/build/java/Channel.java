package cherryo;

import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Sends requests to cherryo through two named pipes, whose protocol `program/control.rs` describes. */
final class Channel {
    static final long READY = 0;
    static final long DRAW = 1;
    static final long INPUT = 2;

    /** Ends a run. It is not an Exception, so that a student's `catch (Exception e)` lets it through. */
    static final class EndOfRun extends Error {
        private static final long serialVersionUID = 1;

        EndOfRun() {
            super(null, null, false, false);
        }
    }

    private static FileOutputStream requests;
    private static FileInputStream replies;

    /** Whether the run has been told to end, and with what exit status. */
    private static boolean hasEnded;
    private static int status;

    private Channel() {}

    static void open() throws IOException {
        requests = new FileOutputStream(System.getenv("CHERRYO_REQUESTS"));
        replies = new FileInputStream(System.getenv("CHERRYO_REPLIES"));
    }

    /** Reports how the last run ended, waits for the next, and returns how many seconds to put the date back. */
    static long awaitRun() {
        long waitStatus = (status & 0xff) << 8;
        hasEnded = false;
        status = 0;
        return ask(READY, waitStatus, 0, 0);
    }

    static EndOfRun endRun(int exitStatus) {
        if (!hasEnded) {
            hasEnded = true;
            status = exitStatus;
        }
        return new EndOfRun();
    }

    static synchronized long ask(long what, long first, long second, long third) {
        System.out.flush();
        // The program has caught EndOfRun and carried on, so only halting the virtual machine will stop it.
        if (hasEnded) {
            Runtime.getRuntime().halt(status);
        }
        ByteBuffer request = ByteBuffer.allocate(4 * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        ByteBuffer reply = ByteBuffer.allocate(2 * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        try {
            requests.write(request.putLong(what).putLong(first).putLong(second).putLong(third).array());
            if (replies.read(reply.array()) < 0) {
                Runtime.getRuntime().halt(0);
            }
        } catch (IOException cause) {
            throw new UncheckedIOException(cause);
        }
        if (reply.getLong() == 0) {
            throw endRun(0);
        }
        return reply.getLong();
    }
}
