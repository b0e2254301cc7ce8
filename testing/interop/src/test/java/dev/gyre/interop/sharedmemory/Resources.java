package dev.gyre.interop.sharedmemory;

import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a process has open, and what it has mapped from {@code /dev/shm}, as {@code /proc} names them. */
record Resources(List<String> descriptors, List<String> mappings) {
    private static final Pattern SHARED_FILE = Pattern.compile("(?<=/dev/shm/)[^\\s.]++(?!\\.metrics|\\.wake)");

    static Resources of(Node node) {
        Path process = Path.of("/proc", Long.toString(node.process.pid()));
        try {
            List<String> mappings = Files.readAllLines(process.resolve("maps")).stream()
                    .filter(SHARED_FILE.asPredicate())
                    .toList();
            return new Resources(descriptors(process), mappings);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The writers' files that are open or mapped, deleted ones too. */
    Set<String> sharedFiles() {
        return Stream.concat(descriptors.stream(), mappings.stream())
                .flatMap(line -> SHARED_FILE.matcher(line).results())
                .map(MatchResult::group)
                .collect(toSet());
    }

    private static List<String> descriptors(Path process) throws IOException {
        List<String> targets = new ArrayList<>();
        try (Stream<Path> links = Files.list(process.resolve("fd"))) {
            for (Path link : links.toList()) {
                try {
                    targets.add(Files.readSymbolicLink(link).toString());
                } catch (NoSuchFileException _) {
                    // It was closed meanwhile.
                }
            }
        }
        return targets;
    }
}
