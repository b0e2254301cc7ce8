package dev.gyre.internal.typegen.ros;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.internal.typegen.model.Definition;
import dev.gyre.internal.typegen.model.Name;
import dev.gyre.internal.typegen.model.SourceException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The ROS messages that jars already have classes for. A jar keeps each definition under {@code META-INF/gyre/ros}, and
 * beside them an index with lines such as {@code std_msgs/msg/Header=dev.gyre.ros2.std_msgs.msg.Header}.
 */
public final class Library {
    public static final Library EMPTY = new Library(name -> Optional.empty());

    /** The definitions in this program's own jars, services and actions too. Each is read when it is asked for. */
    public static final Library CLASS_PATH = new Library(Library::resource);

    private static final String FOLDER = "META-INF/gyre/ros";
    private static final String INDEX = "classes.properties";
    private static final Pattern ENTRY = Pattern.compile("(\\w+)/msg/(\\w+)=(\\S+\\.[^\\s.]+)");

    private final Function<Name, Optional<Definition>> definitions;

    private Library(Function<Name, Optional<Definition>> definitions) {
        this.definitions = definitions;
    }

    /** Reads jars and directories of classes. The first that has a message supplies it. */
    public static Library of(List<Path> classPath) {
        Map<Name, Definition> messages = new HashMap<>();
        for (Path entry : classPath) {
            try {
                if (Files.isDirectory(entry)) {
                    add(entry.resolve(FOLDER), entry, messages);
                } else {
                    try (FileSystem jar = FileSystems.newFileSystem(entry)) {
                        add(jar.getPath(FOLDER), entry, messages);
                    }
                }
            } catch (IOException | ProviderNotFoundException e) {
                throw new SourceException(entry + ": cannot be read as a jar or a directory of classes: " + e);
            }
        }
        return new Library(name -> Optional.ofNullable(messages.get(name)));
    }

    private static void add(Path folder, Path origin, Map<Name, Definition> messages) throws IOException {
        if (!Files.exists(folder.resolve(INDEX))) {
            return;
        }
        for (String line : Files.readAllLines(folder.resolve(INDEX))) {
            Matcher entry = ENTRY.matcher(line);
            if (!entry.matches()) {
                throw new SourceException(origin + ": " + INDEX + " has the malformed line '" + line + "'");
            }
            Name name = new Name(List.of(entry.group(1), "msg"), entry.group(2));
            boolean isIdl = !Files.exists(folder.resolve(fileOf(name, false)))
                    && Files.exists(folder.resolve(fileOf(name, true)));
            String text = Files.readString(folder.resolve(fileOf(name, isIdl)));
            messages.putIfAbsent(name, new Definition(name, text, isIdl, Optional.of(entry.group(3))));
        }
    }

    private static Optional<Definition> resource(Name name) {
        return resource(name, false).or(() -> resource(name, true));
    }

    private static Optional<Definition> resource(Name name, boolean isIdl) {
        try (InputStream file = Library.class.getResourceAsStream("/" + FOLDER + "/" + fileOf(name, isIdl))) {
            return file == null
                    ? Optional.empty()
                    : Optional.of(
                            new Definition(name, new String(file.readAllBytes(), UTF_8), isIdl, Optional.empty()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Optional<Definition> find(Name name) {
        return definitions.apply(name);
    }

    /**
     * Writes the resources that make a jar a library, and returns the files.
     *
     * @param classes the class that was generated for each type
     */
    public static List<Path> write(List<Definition> definitions, Map<Name, String> classes, Path directory)
            throws IOException {
        List<Path> files = new ArrayList<>();
        StringBuilder index = new StringBuilder();
        for (Definition definition : definitions) {
            Name name = definition.name();
            if (definition.readyMadeClass().isEmpty()) {
                files.add(write(directory, fileOf(name, definition.isIdl()), definition.text()));
                if (name.modules().get(1).equals("msg")) {
                    index.append(String.join("/", name.path()) + "=" + classes.get(name) + "\n");
                }
            }
        }
        if (!files.isEmpty()) {
            files.add(write(directory, INDEX, index.toString()));
        }
        return files;
    }

    private static Path write(Path directory, String name, String text) throws IOException {
        Path file = directory.resolve(FOLDER).resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text, UTF_8);
    }

    static String fileOf(Name name, boolean isIdl) {
        return String.join("/", name.path()) + "."
                + (isIdl ? "idl" : name.modules().get(1));
    }
}
