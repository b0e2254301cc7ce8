package dev.gyre.interop.sharedmemory;

import dev.gyre.internal.testbed.Network;
import dev.gyre.internal.testbed.Program;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;

/**
 * The command that starts a node. Its classes are copied to where any user can read them, and archived by a trial run,
 * which makes each start much cheaper.
 */
final class NodeImage {
    private static final List<String> COMMAND = build();

    private NodeImage() {}

    static List<String> command() {
        return COMMAND;
    }

    private static List<String> build() {
        try {
            Path directory = Files.createTempDirectory("gyre-node");
            directory.toFile().deleteOnExit();
            String classPath = copyClassPath(directory);
            Path archive = directory.resolve("node.jsa");
            archive.toFile().deleteOnExit();
            rehearse(java(classPath, "-XX:ArchiveClassesAtExit=" + archive));
            Program.run(List.of("chmod", "-R", "a+rX", directory.toString()));
            return java(classPath, "-XX:SharedArchiveFile=" + archive);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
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

    private static void rehearse(List<String> command) {
        try (var network = new Network()) {
            var node = new Node(new Container(network).start(command)).open();
            try {
                for (Flow flow : Flow.values()) {
                    Habit habit = flow.isLossless() ? Habit.HANDING_OVER : Habit.SLEEPING;
                    node.reader(flow, habit).writer(flow).write(flow, Flow.DEPTH, 100_000);
                    node.awaitCaughtUp(flow, node);
                    node.writerPaths(flow);
                }
                node.startTraffic(1).stopTraffic().closeParticipant().exit();
            } catch (RuntimeException | AssertionError e) {
                throw new IllegalStateException("The trial run failed: " + node.process.log(), e);
            } finally {
                node.process.kill();
            }
        }
    }

    private static List<String> java(String classPath, String archiveFlag) {
        return List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                archiveFlag,
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-Xmx128m",
                "-XX:-UsePerfData", // A killed JVM would leave its file behind.
                "-XX:+ErrorFileToStderr",
                "-XX:+DisplayVMOutputToStderr",
                "-Xlog:disable",
                "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED",
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                classPath,
                NodeMain.class.getName());
    }
}
