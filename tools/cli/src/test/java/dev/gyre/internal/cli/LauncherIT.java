package dev.gyre.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.internal.testbed.Commands;
import dev.gyre.internal.testbed.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Runs the launcher in a tree of its own, where a script stands in for Maven and "builds" the real jar by a copy. */
@EnabledOnOs(OS.LINUX)
class LauncherIT {
    private static final Path PROJECT = Path.of(System.getProperty("gyre.root"));

    @RegisterExtension
    final Processes processes = new Processes();

    @TempDir
    Path temp;

    private Path source;
    private Path maven;

    @BeforeEach
    void makeTree() throws IOException {
        Path root = temp.resolve("source tree");
        for (String directory : List.of("ros2/src/main", "tools/cli/target")) {
            Files.createDirectories(root.resolve(directory));
        }
        for (String file : List.of("gyre", "tools/build", "tools/find-jdk", "pom.xml")) {
            Files.copy(PROJECT.resolve(file), root.resolve(file), StandardCopyOption.COPY_ATTRIBUTES);
        }
        source = Files.createFile(root.resolve("ros2/src/main/Source.java"));
        Path bin = Files.createDirectory(temp.resolve("bin"));
        Files.createSymbolicLink(bin.resolve("gyre"), Path.of("../source tree/gyre"));
        maven = Files.writeString(bin.resolve("mvn"), """
                #!/bin/sh
                echo Maven speaking
                sleep 1
                cp -r '%1$s/lib' '%1$s/gyre-cli.jar' '%2$s'
                """.formatted(
                        PROJECT.resolve("tools/cli/target"), root.resolve("tools/cli/target")));
        assertThat(maven.toFile().setExecutable(true)).isTrue();
    }

    @Test
    void buildsOnceForTwoAtOnceAndAgainWhenASourceIsNewer() throws IOException {
        Program first = launch("bin/gyre --version");
        Program second = launch("bin/gyre --version");

        assertThat(first.awaitSuccess().output()).matches("gyre \\d\\S+\n");
        assertThat(second.awaitSuccess().output()).isEqualTo(first.output());
        assertThat(first.errors() + second.errors()).containsOnlyOnce("Maven speaking");

        Files.setLastModifiedTime(source, FileTime.from(Instant.now()));
        assertThat(launch("bin/gyre --version").awaitSuccess().errors()).contains("Maven speaking");
    }

    @Test
    void aFailedBuildIsStatusOne() throws IOException {
        Files.writeString(maven, "#!/bin/sh\nexit 7\n");
        Program program = launch("bin/gyre --version");

        assertThat(program.awaitExit()).isEqualTo(1);
        assertThat(program.errors()).contains("the build failed");
    }

    @Test
    void sigintReachesTheToolEvenInABackgroundJob() {
        Program pong = launch("env --ignore-signal=INT bin/gyre perf pong --json --duration 300 --localhost --domain "
                + processes.domain());

        pong.awaitAtLeast("second", 1).signal("INT");

        assertThat(pong.summary().path("event").asText()).isEqualTo("summary");
        assertThat(pong.errors()).doesNotContain("WARNING");
    }

    @Test
    void everyCommandStartsFromAnArchiveThatIsMadeOnceAndMayBeDamaged() throws IOException {
        String shapes = "bin/gyre shapes -S -t Square --num-iterations 1 --localhost -d " + processes.domain();
        assertThat(launch(shapes).awaitSuccess().output())
                .isEqualTo("Create topic: Square\nCreate reader for topic: Square\nDone.\n");
        Path archive;
        try (var archives = Files.newDirectoryStream(temp.resolve("source tree/tools/cli/target"), "*.jsa")) {
            archive = archives.iterator().next();
        }
        Object made = Files.getAttribute(archive, "unix:ino");

        launch("_JAVA_OPTIONS=-Xlog:class+load:file=classes.log bin/gyre --version")
                .awaitSuccess();
        assertThat(temp.resolve("classes.log"))
                .content()
                .contains("dev.gyre.internal.cli.Main source: shared objects file");
        assertThat(Files.getAttribute(archive, "unix:ino")).isEqualTo(made);

        byte[] half = Arrays.copyOf(Files.readAllBytes(archive), (int) Files.size(archive) / 2);
        Files.delete(archive);
        Files.write(archive, half);
        Program version = launch("bin/gyre --version").awaitSuccess();
        assertThat(version.output()).matches("gyre \\d\\S+\n");
        assertThat(version.errors()).isEmpty();
    }

    private Program launch(String words) {
        var builder = new ProcessBuilder(Commands.withWords(List.of("env"), words)).directory(temp.toFile());
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().put("PATH", maven.getParent() + ":" + System.getenv("PATH"));
        return processes.start(builder);
    }
}
