package dev.gyre.internal.typegen.ros;

import dev.gyre.internal.typegen.model.Limits;
import dev.gyre.internal.typegen.model.Location;
import dev.gyre.internal.typegen.model.Name;
import dev.gyre.internal.typegen.model.SourceText;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.CharStream;

/**
 * Several messages in one text, as {@code gyre type} prints them. Each follows a line {@code MSG: pkg/Name}, and a line
 * of {@code =} comes between two. It is the form that rosbag2 stores, but that the first is named too.
 */
public final class RosBundle {
    public static final String SEPARATOR = "\n" + "=".repeat(80) + "\n";

    private static final String HEADING = "MSG: ";
    private static final Pattern BETWEEN = Pattern.compile("\\n={80}\\h*+\\n");
    private static final Pattern NAME =
            Pattern.compile(HEADING + "([A-Za-z]\\w*+)/(?:msg/)?([A-Za-z]\\w*+)\\h*+(?:\\n|\\z)");

    private RosBundle() {}

    /** The line that comes before a message. */
    public static String heading(String name) {
        return HEADING + name + "\n";
    }

    public static boolean isBundle(String text) {
        return text.startsWith(HEADING) || text.startsWith("\uFEFF" + HEADING);
    }

    /** It reads only the start of the file. One that cannot be read is reported when it is needed. */
    static boolean isIn(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return isBundle(new String(in.readNBytes(2 * HEADING.length()), StandardCharsets.UTF_8));
        } catch (IOException e) {
            return false;
        }
    }

    /** The messages in their order. */
    static Map<Name, String> split(CharStream text) {
        Map<Name, String> messages = new LinkedHashMap<>();
        int line = 1;
        for (String section : BETWEEN.split(SourceText.original(text), -1)) {
            Location at = new Location(text.getSourceName(), line, 1);
            Matcher heading = NAME.matcher(section);
            if (!heading.lookingAt()) {
                throw at.error("expected a line such as 'MSG: std_msgs/Header'");
            }
            Name name = new Name(
                    List.of(Limits.checkName(heading.group(1), at), "msg"), Limits.checkName(heading.group(2), at));
            if (messages.put(name, section.substring(heading.end())) != null) {
                throw at.error(name + " is defined twice");
            }
            line += (int) section.chars().filter(c -> c == '\n').count() + 2;
        }
        return messages;
    }
}
