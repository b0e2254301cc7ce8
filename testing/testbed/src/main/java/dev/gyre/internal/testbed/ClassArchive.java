package dev.gyre.internal.testbed;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.spi.ToolProvider;

/** Makes other JVMs start cheaply, from a copy of this one's class path and an archive of what a trial run loads. */
public final class ClassArchive {
    private ClassArchive() {}

    /**
     * Gives the trial the options that its JVM needs, and returns those for later JVMs. Any user can read the files,
     * which last as long as this JVM.
     */
    public static List<String> record(Consumer<List<String>> trial) {
        try {
            Path directory = Files.createTempDirectory("gyre-classes");
            directory.toFile().deleteOnExit();
            String classPath = copyClassPath(directory);
            Path archive = directory.resolve("classes.jsa");
            archive.toFile().deleteOnExit();
            trial.accept(options("-XX:ArchiveClassesAtExit=" + archive, classPath));
            Program.run(List.of("chmod", "-R", "a+rX", directory.toString()));
            return options("-XX:SharedArchiveFile=" + archive, classPath);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The JVM would report on standard output that {@code --add-opens} keeps it from using the archived modules. */
    private static List<String> options(String archiveOption, String classPath) {
        return List.of(archiveOption, "-Xlog:cds*=off", "-cp", classPath);
    }

    /** Directories become jars, because the JVM archives no others. */
    private static String copyClassPath(Path directory) throws IOException {
        List<String> jars = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            Path jar = directory.resolve(jars.size() + ".jar");
            if (Files.isRegularFile(Path.of(entry))) {
                Files.copy(Path.of(entry), jar, StandardCopyOption.COPY_ATTRIBUTES);
            } else if (!entry.isEmpty() && Files.isDirectory(Path.of(entry))) {
                ToolProvider.findFirst("jar")
                        .orElseThrow()
                        .run(System.out, System.err, "c0f", jar.toString(), "-C", entry, ".");
            } else {
                continue;
            }
            jar.toFile().deleteOnExit();
            jars.add(jar.toString());
        }
        return String.join(File.pathSeparator, jars);
    }
}
