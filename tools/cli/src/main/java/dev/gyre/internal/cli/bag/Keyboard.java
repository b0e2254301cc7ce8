package dev.gyre.internal.cli.bag;

import dev.gyre.internal.cli.common.Stty;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;

/** The keys that steer playing, from a terminal or from a script's pipe. */
final class Keyboard implements AutoCloseable {
    static final String HELP = "space pauses and resumes, s or the right arrow steps, q quits";

    enum Key {
        PAUSE,
        STEP,
        QUIT,
        END_OF_INPUT
    }

    private static final int ESCAPE = 0x1B;
    private static final long POLL_MILLIS = 10;

    private final BlockingQueue<Key> keys = new ArrayBlockingQueue<>(64);

    /** What the terminal is to be set back to. It is empty if no terminal is read. */
    private final String settings;

    private final Thread reader = Thread.ofPlatform().name("gyre-keys").daemon().unstarted(this::read);

    private Keyboard(String settings) {
        this.settings = settings;
    }

    static Keyboard none() {
        return new Keyboard("");
    }

    /** @param readsPipe whether input that is not a terminal is read too, which may be meant for the caller's script */
    static Keyboard open(boolean readsPipe) {
        var keyboard = new Keyboard(isInBackground() ? "" : stty("-g"));
        if (keyboard.isTerminal()) {
            stty("-icanon", "-echo");
        }
        if (keyboard.isTerminal() || readsPipe) {
            keyboard.reader.start();
        }
        return keyboard;
    }

    boolean isTerminal() {
        return !settings.isEmpty();
    }

    Optional<Key> poll() {
        return Optional.ofNullable(keys.poll());
    }

    @Override
    public void close() {
        reader.interrupt();
        if (isTerminal() && !isInBackground()) {
            stty(settings);
        }
    }

    private void read() {
        try {
            for (int key = next(); key >= 0; key = next()) {
                // The right arrow is ESC [ C, or ESC O C.
                boolean isArrow = key == ESCAPE && "[O".indexOf(next()) >= 0 && next() == 'C';
                switch (isArrow ? 's' : Character.toLowerCase(key)) {
                    case ' ' -> keys.put(Key.PAUSE);
                    case 's' -> keys.put(Key.STEP);
                    case 'q' -> keys.put(Key.QUIT);
                    default -> {}
                }
            }
            keys.put(Key.END_OF_INPUT);
        } catch (IOException | InterruptedException _) {
            var _ = keys.offer(Key.END_OF_INPUT);
        }
    }

    /** It never blocks in a read of the terminal, since the user may move the command to the background meanwhile. */
    private int next() throws IOException, InterruptedException {
        while (isTerminal() && (System.in.available() == 0 || isInBackground())) {
            Thread.sleep(POLL_MILLIS);
        }
        return System.in.read();
    }

    /** The system stops a background job that reads or sets its terminal. Where Linux cannot say, it may be one. */
    private static boolean isInBackground() {
        try {
            String status = Files.readString(Path.of("/proc/self/stat"), StandardCharsets.ISO_8859_1);
            // After the name come the state, parent, process group, session, terminal and the terminal's group.
            String[] fields = status.substring(status.lastIndexOf(')') + 2).split(" ", -1);
            return !fields[5].equals("-1") && !fields[5].equals(fields[2]);
        } catch (IOException _) {
            return true;
        }
    }

    /** Without stty, it plays with no keys. */
    private static String stty(String... arguments) {
        try {
            return Stty.run(arguments);
        } catch (IOException _) {
            return "";
        }
    }
}
