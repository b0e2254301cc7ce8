package dev.gyre.internal.typegen.ros;

import dev.gyre.internal.typegen.model.Definition;
import dev.gyre.internal.typegen.model.Limits;
import dev.gyre.internal.typegen.model.Location;
import dev.gyre.internal.typegen.model.Name;
import dev.gyre.internal.typegen.model.SourceText;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.antlr.v4.runtime.CharStream;

/** Finds the text of a message, a service or an action by its name. */
public final class RosFiles {
    private final Map<Name, List<Path>> given = new LinkedHashMap<>();
    private final Map<Name, Path> included = new HashMap<>();
    private final Map<Name, RosSource> bundled = new HashMap<>();
    private final RosPackages packages;
    private final Library library;

    public RosFiles(List<Path> includeDirectories, Library library) {
        this.packages = new RosPackages(includeDirectories);
        this.library = library;
    }

    /** Adds a .msg, .srv or .action file to those that are to be read. */
    public void add(Path file) {
        if (RosBundle.isIn(file)) {
            put(addBundle(SourceText.read(file)), file);
            return;
        }
        String fileName = file.getFileName().toString();
        String stem = fileName.substring(0, fileName.lastIndexOf('.'));
        String kind = fileName.substring(stem.length() + 1).toLowerCase(Locale.ROOT);
        Location at = Location.startOf(file);
        if (!RosReader.IDENTIFIER.matcher(Limits.checkName(stem, at)).matches()) {
            throw at.error("'" + stem + "' is not a ROS type name: use letters and digits");
        }
        put(new Name(List.of(packages.add(file, kind), kind), stem), file);
    }

    /** Adds the messages of a {@link RosBundle}, and returns the name of the first. */
    public Name addBundle(CharStream text) {
        Map<Name, String> messages = RosBundle.split(text);
        messages.forEach((name, body) -> {
            String place =
                    "%s (%s/%s)".formatted(text.getSourceName(), name.modules().get(0), name.simple());
            RosSource source = new RosSource(SourceText.of(body, place), false, Optional.empty());
            RosSource earlier = bundled.putIfAbsent(name, source);
            if (earlier != null && !SourceText.original(earlier.text()).strip().equals(body.strip())) {
                throw Location.startOf(place)
                        .error("the type is also defined in " + earlier.text().getSourceName());
            }
        });
        return messages.keySet().iterator().next();
    }

    /** Adds an IDL file that {@link #isInItsPackage}. */
    public void add(Path file, Name declared) {
        packages.add(file, declared.modules().get(1));
        put(declared, file);
    }

    private void put(Name name, Path file) {
        given.computeIfAbsent(name, unused -> new ArrayList<>()).add(file);
    }

    /** Adds an IDL file that is read only if a type needs it, and no package has that name. */
    public void addIncluded(Path file, Name declared) {
        if (isInItsPackage(file, declared)) {
            packages.add(file, declared.modules().get(1));
        }
        included.putIfAbsent(declared, file);
    }

    /** Whether an IDL file lies in the ROS package that its outer module names. */
    public boolean isInItsPackage(Path file, Name declared) {
        return packages.ownerOfIdl(file, declared.modules().get(1))
                .equals(Optional.of(declared.modules().get(0)));
    }

    /** Whether this is one of the copies that a ROS installation keeps beside each original. */
    public static boolean isDerived(Path file) {
        String name = String.valueOf(file.getFileName());
        String stem = name.replaceFirst("(\\.idl|_Request\\.msg|_Response\\.msg)$", "");
        return !stem.equals(name)
                && RosReader.KINDS.stream().anyMatch(kind -> Files.exists(file.resolveSibling(stem + "." + kind)));
    }

    /** The names of the files that were added, each with the first of its files. */
    Map<Name, Path> given() {
        Map<Name, Path> first = new LinkedHashMap<>();
        given.forEach((name, files) -> first.put(name, files.get(0)));
        return first;
    }

    boolean isGiven(Name name) {
        return given.containsKey(name);
    }

    Optional<Definition> inLibrary(Name name) {
        return library.find(name);
    }

    /** Looks in bundles, the files given, their packages, the include path, beside their packages, the library, and in Gyre. */
    public Optional<RosSource> find(Name name) {
        String owner = name.modules().get(0);
        String kind = name.modules().get(1);
        List<Path> files = given.getOrDefault(name, List.of());
        if (bundled.containsKey(name) && files.stream().allMatch(RosBundle::isIn)) {
            RosSource source = bundled.get(name);
            source.text().seek(0);
            return Optional.of(source);
        }
        return RosPackages.theOnly(files)
                .or(() -> packages.find(owner, kind, name.simple()))
                .or(() -> Optional.ofNullable(included.get(name)))
                .map(RosSource::of)
                .or(() -> library.find(name).map(RosSource::of))
                .or(() -> builtIn(name, owner + "/" + name.simple() + "." + kind));
    }

    private static Optional<RosSource> builtIn(Name name, String resource) {
        try (InputStream text = RosFiles.class.getResourceAsStream(resource)) {
            return text == null
                    ? Optional.empty()
                    : Optional.of(
                            new RosSource(SourceText.read(text, Library.fileOf(name, false)), false, Optional.empty()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
