package cherryo;

import java.util.Random;

/** Stands in for `Random`, `ThreadLocalRandom` and `SecureRandom`, and takes each number from cherryo. */
public class Dice extends Random {
    private static final long serialVersionUID = 1;

    /** Enough stack frames to distinguish a roll from other uses of a method that wraps `nextInt`. */
    private static final int FRAMES = 12;
    private static final long DOUBLE_COUNT = 1L << 53;
    private static final Dice SHARED = new Dice();

    public Dice() {}

    public Dice(long seed) {
        super(seed);
    }

    public static Dice current() {
        return SHARED;
    }

    private long below(long count) {
        if (count <= 0) {
            throw new IllegalArgumentException("bound must be positive");
        }
        long ownValue = (long) super.next(31) << 31 | super.next(31);
        return Channel.ask(Channel.DRAW, callSite(), count, ownValue);
    }

    /** Hashes the call stack, without reflection's frames, which change once a method has been called often. */
    private static long callSite() {
        StackTraceElement[] frames = new Throwable().getStackTrace();
        long site = 0;
        for (int depth = 0; depth < Math.min(FRAMES, frames.length); depth++) {
            if (frames[depth].getClassName().contains(".reflect.")) {
                break;
            }
            site = site * 1000003 + frames[depth].getMethodName().hashCode() * 31L + frames[depth].getLineNumber();
        }
        return site;
    }

    @Override
    protected int next(int bits) {
        return (int) below(1L << bits);
    }

    @Override
    public int nextInt(int bound) {
        return (int) below(bound);
    }

    public int nextInt(int origin, int bound) {
        return (int) (origin + below((long) bound - origin));
    }

    @Override
    public double nextDouble() {
        return (double) below(DOUBLE_COUNT) / DOUBLE_COUNT;
    }
}
