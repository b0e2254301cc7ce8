package dev.gyre.internal.cli.top;

import dev.gyre.internal.cli.common.CommandFailure;
import dev.gyre.internal.cli.common.Stty;
import dev.gyre.internal.cli.common.Terminal;
import java.io.IOException;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The terminal, taken over until the close. */
final class Screen implements AutoCloseable {
    private static final String ENTER_ALTERNATE = "\033[?1049h";
    private static final String LEAVE_ALTERNATE = "\033[?1049l";
    private static final String HOME = "\033[H";
    private static final String CLEAR_LINE = "\033[K";
    private static final String CLEAR_BELOW = "\033[J";
    private static final String UP = "\033[A";

    /** A name in wide characters must not push the lines after it down. */
    private static final String WRAP_OFF = "\033[?7l";

    private static final String WRAP_ON = "\033[?7h";

    /** A serial line says that it has no rows. */
    private static final Pattern SIZE = Pattern.compile("([1-9]\\d*) ([1-9]\\d*)");

    private final String settings = stty("-g");
    private int height = 24;
    private int width = 80;
    private volatile boolean wantsToQuit;

    /** The key q unparks the thread that makes it. */
    Screen() {
        stty("-icanon", "-echo");
        Terminal.println(ENTER_ALTERNATE);
        Thread drawing = Thread.currentThread();
        Thread.ofPlatform().name("gyre-keys").daemon().start(() -> {
            awaitQuit();
            wantsToQuit = true;
            LockSupport.unpark(drawing);
        });
    }

    boolean wantsToQuit() {
        return wantsToQuit;
    }

    /** The last row stays empty, for the cursor. */
    void draw(Frame frame) {
        Matcher size = SIZE.matcher(stty("size"));
        if (size.matches()) {
            height = Integer.parseInt(size.group(1));
            width = Integer.parseInt(size.group(2));
        }
        var text = new StringBuilder(HOME + WRAP_OFF);
        TextFrames.fitted(frame, width, height - 1)
                .forEach(line -> text.append(CLEAR_LINE).append(line).append('\n'));
        Terminal.println(text + CLEAR_BELOW + WRAP_ON + UP);
    }

    @Override
    public void close() {
        stty(settings);
        Terminal.println(LEAVE_ALTERNATE + UP);
    }

    private static void awaitQuit() {
        try {
            int key;
            do {
                key = System.in.read();
            } while (key >= 0 && key != 'q' && key != 'Q');
        } catch (IOException _) {
            // The terminal has gone.
        }
    }

    private static String stty(String... arguments) {
        try {
            return Stty.run(arguments);
        } catch (IOException e) {
            throw CommandFailure.notDone("cannot run stty, which drawing needs: use --count, or a pipe");
        }
    }
}
