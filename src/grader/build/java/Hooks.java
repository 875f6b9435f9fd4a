package cherryo;

import java.util.Collections;
import java.util.List;

/** Stands in for the static methods that draw, wait, read the clock or exit. */
public final class Hooks {
    /** Sleeps of up to this many milliseconds are taken to be pauses for effect, and are skipped. */
    private static final long LONGEST_SKIPPED_SLEEP = 60_000;

    /** How many milliseconds the clock is ahead of the real one. */
    static long clockShift;

    /** Stands in for `TimeUnit`, in a class that sleeps with it. */
    public enum Unit {
        MILLISECONDS(1),
        SECONDS(1000);

        private final long milliseconds;

        Unit(long milliseconds) {
            this.milliseconds = milliseconds;
        }

        public void sleep(long count) throws InterruptedException {
            Hooks.sleep(count * milliseconds);
        }
    }

    private Hooks() {}

    public static double random() {
        return Dice.current().nextDouble();
    }

    public static void shuffle(List<?> list) {
        Collections.shuffle(list, Dice.current());
    }

    public static void shuffle(List<?> list, Dice dice) {
        Collections.shuffle(list, dice);
    }

    public static void sleep(long milliseconds) throws InterruptedException {
        if (milliseconds > LONGEST_SKIPPED_SLEEP) {
            Thread.sleep(milliseconds);
        } else {
            clockShift += milliseconds;
        }
    }

    /** Each reading is later than the last, as it would be with a person at the keyboard. */
    public static long currentTimeMillis() {
        return System.currentTimeMillis() + ++clockShift;
    }

    public static void exit(int status) {
        throw Channel.endRun(status);
    }
}
