package cherryo;

import java.io.BufferedOutputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.jar.JarFile;

/** Runs a student's program again and again. Its arguments are a class path, a class or `-jar`, and the program's own. */
public final class Runner {
    private Runner() {}

    /** Loads the student's rewritten classes. Each run has its own loader, so that static fields start afresh. */
    private static final class Loader extends ClassLoader {
        private static final Map<String, byte[]> REWRITTEN = new HashMap<>();
        private final URLClassLoader files;

        Loader(URLClassLoader files) {
            super(Runner.class.getClassLoader());
            this.files = files;
        }

        @Override
        protected URL findResource(String name) {
            return files.findResource(name);
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (!REWRITTEN.containsKey(name)) {
                REWRITTEN.put(name, read(name));
            }
            byte[] file = REWRITTEN.get(name);
            return defineClass(name, file, 0, file.length);
        }

        private byte[] read(String name) throws ClassNotFoundException {
            try (InputStream in = files.getResourceAsStream(name.replace('.', '/') + ".class")) {
                if (in == null) {
                    throw new ClassNotFoundException(name);
                }
                return Rewriter.rewrite(in.readAllBytes());
            } catch (IOException cause) {
                throw new ClassNotFoundException(name, cause);
            }
        }
    }

    /** Standard input, which announces a read that would wait. Closing it leaves the terminal open for the next run. */
    private static final class Keyboard extends InputStream {
        private static final FileInputStream TERMINAL = new FileInputStream(FileDescriptor.in);
        private boolean isClosed;

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
        }

        @Override
        public int read(byte[] buffer, int start, int length) throws IOException {
            if (available() == 0) {
                Channel.ask(Channel.INPUT, 0, 0, 0);
            }
            return TERMINAL.read(buffer, start, length);
        }

        @Override
        public int available() throws IOException {
            if (isClosed) {
                throw new IOException("Stream closed");
            }
            return TERMINAL.available();
        }

        @Override
        public void close() {
            isClosed = true;
        }
    }

    /** Standard output. Closing it leaves the terminal open for the next run. */
    private static final class Screen extends BufferedOutputStream {
        private static final FileOutputStream TERMINAL = new FileOutputStream(FileDescriptor.out);

        Screen() {
            super(TERMINAL);
        }

        @Override
        public void close() throws IOException {
            flush();
        }
    }

    public static void main(String[] arguments) throws IOException {
        String[] paths = arguments[0].split(File.pathSeparator);
        URL[] urls = new URL[paths.length];
        for (int index = 0; index < paths.length; index++) {
            urls[index] = new File(paths[index]).toURI().toURL();
        }
        URLClassLoader files = new URLClassLoader(urls, null);
        String mainClass = arguments[1].equals("-jar") ? mainClassOf(arguments[0]) : arguments[1];
        Channel.open();
        while (true) {
            Hooks.clockShift = -1000 * Channel.awaitRun();
            System.setIn(new Keyboard());
            System.setOut(new PrintStream(new Screen(), true, "UTF-8"));
            run(new Loader(files), mainClass, Arrays.copyOfRange(arguments, 2, arguments.length));
        }
    }

    private static String mainClassOf(String jar) throws IOException {
        try (JarFile file = new JarFile(jar)) {
            return file.getManifest().getMainAttributes().getValue("Main-Class");
        }
    }

    private static void run(Loader loader, String mainClass, String[] arguments) {
        try {
            Method main = loader.loadClass(mainClass).getMethod("main", String[].class);
            main.setAccessible(true);
            main.invoke(null, (Object) arguments);
        } catch (InvocationTargetException thrown) {
            report(thrown.getCause());
        } catch (ReflectiveOperationException | LinkageError | Channel.EndOfRun thrown) {
            report(thrown);
        }
    }

    /** Prints what a virtual machine would, without the frames that are ours. */
    private static void report(Throwable thrown) {
        if (thrown instanceof Channel.EndOfRun) {
            return;
        }
        System.out.flush();
        System.err.println("Exception in thread \"main\" " + thrown);
        for (StackTraceElement frame : thrown.getStackTrace()) {
            if (frame.getClassName().contains(".reflect.")) {
                break;
            }
            System.err.println("\tat " + frame);
        }
        Channel.endRun(1);
    }
}
