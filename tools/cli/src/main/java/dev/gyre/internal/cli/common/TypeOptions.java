package dev.gyre.internal.cli.common;

import dev.gyre.cdr.ServiceType;
import dev.gyre.internal.dynamic.KnownType;
import dev.gyre.internal.dynamic.TypeCatalog;
import dev.gyre.internal.typegen.model.Aggregate.Extensibility;
import dev.gyre.internal.typegen.model.SourceException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option of every command that needs to know types. A mistake in the user's files is bad input. */
public final class TypeOptions {
    /** What to tell a user whose type is not known. */
    public static final String CURE = "give its .idl file or ROS package with --types PATH";

    @Option(
            names = "--types",
            paramLabel = "PATH",
            description =
                    "An .idl file, a ROS package, or a directory of them, for peers that cannot tell their types. Repeatable.")
    private List<Path> paths = new ArrayList<>();

    @Option(
            names = {"-x", "--default-extensibility"},
            paramLabel = "KIND",
            completionCandidates = Extensibilities.class,
            description = "What the IDL types of --types are that have no annotation: final, appendable or mutable.")
    private @Nullable String defaultExtensibility;

    private @Nullable TypeCatalog catalog;

    /** What the Tab key offers. */
    public static final class Extensibilities implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return List.of("final", "appendable", "mutable").iterator();
        }
    }

    public TypeOptions() {}

    /** The first call checks the paths, so make it before joining a domain. */
    public TypeCatalog catalog() {
        if (catalog == null) {
            catalog = reading(() -> TypeCatalog.of(
                    paths, defaultExtensibility().map(Extensibility::parse).orElse(Extensibility.UNSPECIFIED)));
        }
        return catalog;
    }

    /** The paths, once they have been checked. */
    public List<Path> paths() {
        catalog();
        return List.copyOf(paths);
    }

    public Optional<String> defaultExtensibility() {
        return Optional.ofNullable(defaultExtensibility);
    }

    public Optional<KnownType> find(String name) {
        return reading(() -> catalog().find(name));
    }

    public CommandFailure unknown(String name) {
        return CommandFailure.badInput(
                "the type '%s' is unknown: check its name, or %s%s".formatted(name, CURE, unread()));
    }

    public Optional<ServiceType<Map<String, Object>, Map<String, Object>>> findService(String name) {
        return reading(() -> catalog().findService(name));
    }

    public CommandFailure unknownService(String name) {
        return CommandFailure.badInput(
                "the service type '%s' is unknown: write it as pkg/srv/Name, or give its ROS package with --types PATH%s"
                        .formatted(name, unread()));
    }

    private String unread() {
        List<String> mistakes = catalog().mistakes();
        return mistakes.isEmpty()
                ? ""
                : ". It may be in a file that could not be read (1 of %d): %s"
                        .formatted(mistakes.size(), mistakes.getFirst());
    }

    private static <T> T reading(Supplier<T> files) {
        try {
            return files.get();
        } catch (SourceException e) {
            throw CommandFailure.badInput(String.valueOf(e.getMessage()));
        }
    }
}
