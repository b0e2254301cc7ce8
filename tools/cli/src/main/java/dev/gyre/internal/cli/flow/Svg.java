package dev.gyre.internal.cli.flow;

import com.google.errorprone.annotations.FormatMethod;
import dev.gyre.internal.cli.common.Terminal;
import java.util.Locale;

/** An SVG document in the making. It paints its own background, so that it reads the same on a dark page. */
final class Svg {
    private final StringBuilder out = new StringBuilder();

    Svg(int width, int height, String title) {
        add(
                "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %d %d'"
                        + " font-family='sans-serif' font-size='12' fill='#1f2328'>",
                width, height, width, height);
        add("<title>%s</title>", escaped(title));
        add("<rect width='%d' height='%d' fill='#fff'/>", width, height);
    }

    /** The text can be anything. The attributes are markup. */
    void text(double x, double y, String attributes, String text) {
        add("<text x='%.1f' y='%.1f' %s>%s</text>", x, y, attributes, escaped(text));
    }

    void path(String attributes, CharSequence steps) {
        if (!steps.isEmpty()) {
            add("<path fill='none' %s d='%s'/>", attributes, steps);
        }
    }

    String end() {
        return out + "</svg>\n";
    }

    /** A step of a path, such as {@code M} or {@code L}. */
    static String step(char command, double x, double y) {
        return String.format(Locale.ROOT, "%c%.1f %.1f", command, x, y);
    }

    static String line(double fromX, double fromY, double toX, double toY) {
        return step('M', fromX, fromY) + step('L', toX, toY);
    }

    @FormatMethod
    private void add(String format, Object... arguments) {
        out.append(String.format(Locale.ROOT, format, arguments)).append('\n');
    }

    /** XML has no way to write a control code, U+FFFE or U+FFFF. */
    private static String escaped(String text) {
        return Terminal.printable(text)
                .replaceAll("[\\x{fffe}\\x{ffff}]", "\ufffd")
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;");
    }
}
